/* What Kafka Connect makes of a schema. It follows AvroData.java of Confluent's converter. */
#include "compare/clients/clients.h"

#include <stdlib.h>

#define CONNECT_PREFIX "org.apache.kafka.connect.data."

/* ---- The meanings of names. */

/* Avro has no logical type for these. Stored fingerprints hash the second name. */
static const struct {
    const char *connect_name;
    struct logical_type type;
} own_meanings[] = {
    {"io.debezium.time.NanoTime",
     {.name = "time-nanos", .family = LOGICAL_TIME, .per_second = 1000000000}},
    {"io.debezium.time.MicroDuration",
     {.name = "duration-micros", .family = LOGICAL_ELAPSED, .per_second = 1000000}},
    {"io.debezium.time.NanoDuration",
     {.name = "duration-nanos", .family = LOGICAL_ELAPSED, .per_second = 1000000000}},
};

static const struct {
    const char *connect_name, *logical_name;
} meanings[] = {
    {CONNECT_PREFIX "Decimal", "decimal"},
    {CONNECT_PREFIX "Date", "date"},
    {CONNECT_PREFIX "Time", "time-millis"},
    {CONNECT_PREFIX "Timestamp", "timestamp-millis"},
    {"io.debezium.time.Date", "date"},
    {"io.debezium.time.Time", "time-millis"},
    {"io.debezium.time.MicroTime", "time-micros"},
    {"io.debezium.time.Timestamp", "timestamp-millis"},
    {"io.debezium.time.MicroTimestamp", "timestamp-micros"},
    {"io.debezium.time.NanoTimestamp", "timestamp-nanos"},
};

/* Connect keeps a decimal's scale as a string, and may give no precision. */
static struct logical decimal_meaning(const struct type *type, struct logical decimal)
{
    enum {
        USUAL_PRECISION = 64,
        LARGEST_SCALE = 1000
    };
    const char *text = node_get_string(node_get(type->json, "connect.parameters"), "scale");
    long scale = text ? strtol(text, NULL, 10) : -1;
    if (scale < 0 || scale > LARGEST_SCALE)
        return (struct logical){0};
    decimal.scale = (int32_t)scale;
    decimal.precision = scale > USUAL_PRECISION ? decimal.scale : USUAL_PRECISION;
    return decimal;
}

struct logical type_meaning(const struct type *type)
{
    if (type->logical.type)
        return type->logical;
    const char *name = node_get_string(type->json, CONNECT_NAME);
    struct logical meaning = {0};
    for (size_t i = 0; name && i < COUNT_OF(own_meanings); i++)
        if (text_equal(name, own_meanings[i].connect_name))
            meaning.type = &own_meanings[i].type;
    for (size_t i = 0; name && i < COUNT_OF(meanings); i++)
        if (text_equal(name, meanings[i].connect_name))
            meaning.type = logical_type_named(meanings[i].logical_name);
    return meaning.type && meaning.type->family == LOGICAL_DECIMAL ? decimal_meaning(type, meaning)
                                                                   : meaning;
}

/* ---- What the converter throws on. */

/* The name of Connect's own type, if the converter makes one of this type's "logicalType". */
static const char *converted_name(const struct type *type)
{
    const struct logical_type *logical =
        logical_type_named(node_get_string(type->json, "logicalType"));
    if (!logical || !(logical->kinds & 1U << type->kind))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (text_equal(logical->name, meanings[i].logical_name) &&
            text_starts_with(meanings[i].connect_name, CONNECT_PREFIX))
            return meanings[i].connect_name;
    return NULL;
}

bool connect_misnames_decimal(const struct type *type)
{
    return type->kind == TYPE_FIXED && converted_name(type) && !node_get(type->json, CONNECT_NAME);
}

static bool is_number(const struct node *value)
{
    return value->kind == NODE_INTEGER || value->kind == NODE_REAL;
}

static bool holds_only_strings(const struct node *object)
{
    FOR_EACH_MEMBER (member, object)
        if (member->kind != NODE_STRING)
            return false;
    return object->kind == NODE_OBJECT;
}

bool connect_refuses_attribute(const struct type *type, const struct node *member)
{
    static const char *const narrow_ints[] = {"int8", "int16", NULL};
    const char *own_name = converted_name(type);
    if (node_has_key(member, CONNECT_NAME))
        return !node_string(member) || (own_name && !text_equal(member->text, own_name));
    if (node_has_key(member, "connect.version"))
        return !is_number(member) || (own_name && strtod(member->text, NULL) != 1);
    if (node_has_key(member, "connect.parameters"))
        return !holds_only_strings(member);
    if (node_has_key(member, "connect.type"))
        return type->kind == TYPE_INT && !node_get(type->json, "logicalType") &&
               node_string(member) && !text_is_among(member->text, narrow_ints);
    return node_has_key(member, "precision") && !is_number(member) &&
           text_equal(own_name, CONNECT_PREFIX "Decimal");
}

/* ---- Defaults. Connect's getters answer with the default of a field's schema for a null. */

const struct node *connect_default_for_null(const struct field *field)
{
    const struct type *type = field->type;
    const struct type *other = only_non_null_branch(type);
    if (!null_branch(type))
        return NULL;

    /* The converter drops the field's default when it takes null and one type for an optional. */
    const struct node *value = NULL;
    if (other)
        value = node_get(type_resolve(other)->json, "connect.default");
    else if (default_fits(field, branch_at(type, 0), field->default_json))
        value = field->default_json;
    return node_is(value, NODE_NULL) ? NULL : value;
}

/* Avro reads text as bytes, but the characters of "18.50" are another decimal altogether. */
static bool is_text_for_decimal(const struct type *one, const struct type *other)
{
    return one->kind == TYPE_STRING && other->logical.type &&
           other->logical.type->family <= LOGICAL_BIG_DECIMAL;
}

bool meanings_differ(const struct type *one, const struct type *other)
{
    struct logical before = type_meaning(one);
    struct logical after = type_meaning(other);
    return (before.type && after.type && !logical_same_meaning(before, after)) ||
           is_text_for_decimal(one, other) || is_text_for_decimal(other, one);
}
