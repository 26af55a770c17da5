#include "schema/default.h"

#include <ctype.h>

bool decoder_takes(const struct type *branch, const struct node *value)
{
    switch (type_resolve(branch)->kind) {
    case TYPE_NULL:
        return value->kind == NODE_NULL;
    case TYPE_BOOLEAN:
        return value->kind == NODE_BOOLEAN;
    case TYPE_INT:
    case TYPE_LONG:
    case TYPE_FLOAT:
    case TYPE_DOUBLE:
        return value->kind == NODE_INTEGER || value->kind == NODE_REAL;
    case TYPE_BYTES:
    case TYPE_STRING:
    case TYPE_FIXED:
        return value->kind == NODE_STRING;
    default:
        return true;
    }
}

/* Java wants five groups of hexadecimal digits, but does not mind how long each is. */
static bool is_uuid(const struct node *value)
{
    enum {
        GROUPS = 5,
        LONGEST = 36
    };
    size_t groups = 1;
    for (size_t i = 0; i < value->length; i++) {
        bool is_separator =
            value->text[i] == '-' && i > 0 && i + 1 < value->length && value->text[i - 1] != '-';
        if (!is_separator && !isxdigit((unsigned char)value->text[i]))
            return false;
        groups += is_separator;
    }
    return groups == GROUPS && value->length <= LONGEST;
}

/* It holds the number's length, the number and a scale, in Avro's binary encoding. That stores a
 * length below 64 as one byte of twice its value; a longer number is given the benefit of the
 * doubt. */
static bool is_big_decimal(const struct node *value)
{
    const size_t first = (unsigned char)value->text[0];
    return first >= 0x80 ||
           (first > 0 && first % 2 == 0 && utf8_count(value->text, value->length) >= first / 2 + 2);
}

bool default_converts(enum type_kind kind, const struct logical_type *logical,
                      const struct node *value)
{
    const int64_t seconds_per_day = 86400;
    int64_t number;
    if (logical && logical->family == LOGICAL_TIME && node_long(value, &number))
        return number >= 0 && number < seconds_per_day * logical->per_second;
    if (!logical || !node_string(value) || kind == TYPE_FIXED)
        return true;
    if (logical->family == LOGICAL_UUID)
        return is_uuid(value);
    if (logical->family == LOGICAL_BIG_DECIMAL)
        return is_big_decimal(value);
    return logical->family != LOGICAL_DECIMAL || value->length > 0;
}

struct typed_value {
    const struct type *type;
    const struct node *value;
};

/* A record's default draws on those of its fields, which may chain or loop, so this keeps a list
 * instead of recursing. */
struct trial {
    struct arena arena;
    VECTOR(struct typed_value) pending;
    struct table fields_tried;
    size_t steps;
};

static void add_default(struct trial *trial, const struct field *field)
{
    /* The parser has already turned a quoted number into a real one. */
    bool is_real = field->type->kind == TYPE_FLOAT || field->type->kind == TYPE_DOUBLE;
    if (!(is_real && node_string(field->default_json)) &&
        table_add_pair(&trial->arena, &trial->fields_tried, field, NULL))
        PUSH(&trial->arena, &trial->pending,
             (struct typed_value){field->type, field->default_json});
}

/* False if a field has neither a value nor a default. */
static bool add_fields(struct trial *trial, const struct type *record, const struct node *value)
{
    struct table given = {0};
    if (value->kind == NODE_OBJECT)
        FOR_EACH_MEMBER (member, value)
            *table_slot(&trial->arena, &given, member->key->text) = (void *)member;
    const field_list *fields = &record->definition->fields;
    trial->steps += fields->count;
    for (size_t i = 0; i < fields->count; i++) {
        const struct field *field = fields->items[i];
        const struct node *member = table_get(&given, field->name);
        if (member)
            PUSH(&trial->arena, &trial->pending, (struct typed_value){field->type, member});
        else if (field->default_json)
            add_default(trial, field);
        else
            return false;
    }
    return true;
}

/* The type itself if it is no union. NULL if no branch takes the value. */
static const struct type *branch_taking(const struct type *type, const struct node *value)
{
    for (size_t i = 0; i < branch_count(type); i++)
        if (decoder_takes(branch_at(type, i), value))
            return type_resolve(branch_at(type, i));
    return NULL;
}

static enum default_failure try_value(struct trial *trial, struct typed_value part)
{
    const struct node *value = part.value;
    const struct type *type = branch_taking(part.type, value);
    trial->steps += branch_count(part.type);
    if (!type)
        return FAILS_ALWAYS;
    if ((type->kind == TYPE_ENUM || type->kind == TYPE_RECORD) && type->definition->is_damaged)
        return FAILS_NEVER;
    if (type->kind == TYPE_ENUM)
        return node_string(value) && enum_symbol(type, value->text) ? FAILS_NEVER : FAILS_ALWAYS;
    if (type->kind == TYPE_RECORD)
        return add_fields(trial, type, value) ? FAILS_NEVER : FAILS_ALWAYS;

    /* A value that has no parts is taken for an empty collection, and an object for an array. */
    if (type->kind == TYPE_MAP && value->kind == NODE_ARRAY && value->first)
        return FAILS_ALWAYS;
    if (type->items)
        FOR_EACH_MEMBER (child, value)
            PUSH(&trial->arena, &trial->pending, (struct typed_value){type->items, child});
    return default_converts(type->kind, type->logical.type, value) ? FAILS_NEVER
                                                                   : FAILS_WITH_CONVERSIONS;
}

/* The fast reader throws on an empty array for a union. A default of [] is a valid one that meets a
 * bug of that version, so only a value that is mistaken for an array counts. */
static bool is_mistaken_for_array(const struct field *field)
{
    const struct type *taken = branch_taking(field->type, field->default_json);
    return field->type->kind == TYPE_UNION && taken && taken->kind == TYPE_ARRAY &&
           field->default_json->kind != NODE_ARRAY && !field->default_json->first;
}

enum default_failure default_try(const struct field *field, size_t *budget)
{
    struct trial trial = {0};
    enum default_failure worst = is_mistaken_for_array(field) ? FAILS_IN_FAST_READER : FAILS_NEVER;
    add_default(&trial, field);
    while (trial.pending.count > 0 && worst != FAILS_ALWAYS && trial.steps < *budget) {
        enum default_failure failure =
            try_value(&trial, trial.pending.items[--trial.pending.count]);
        worst = failure > worst ? failure : worst;
    }
    *budget -= trial.steps < *budget ? trial.steps : *budget;
    arena_free(&trial.arena);
    return worst;
}

bool has_usable_default(const struct field *field)
{
    enum {
        MOST_STEPS = 100000
    };
    size_t budget = MOST_STEPS;
    return field->default_json && default_try(field, &budget) != FAILS_ALWAYS;
}
