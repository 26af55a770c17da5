#include "schema/schema.h"

enum {
    ON_INT = 1 << TYPE_INT,
    ON_LONG = 1 << TYPE_LONG,
    ON_BYTES = 1 << TYPE_BYTES,
    ON_STRING = 1 << TYPE_STRING,
    ON_FIXED = 1 << TYPE_FIXED,
};
enum {
    MILLIS = 1000,
    MICROS = 1000000,
    NANOS = 1000000000
};

static const struct logical_type logical_types[] = {
    {"decimal", LOGICAL_DECIMAL, ON_BYTES | ON_FIXED, 0, 0, "bytes or a fixed", "BigDecimal"},
    {"big-decimal", LOGICAL_BIG_DECIMAL, ON_BYTES, 0, 0, "bytes", "BigDecimal"},
    {"uuid", LOGICAL_UUID, ON_STRING | ON_FIXED, 16, 0, "a string or a fixed of 16 bytes", "UUID"},
    {"duration", LOGICAL_DURATION, ON_FIXED, 12, 0, "a fixed of 12 bytes", "TimePeriod"},
    {"date", LOGICAL_DATE, ON_INT, 0, 0, "an int", "LocalDate"},
    {"time-millis", LOGICAL_TIME, ON_INT, 0, MILLIS, "an int", "LocalTime"},
    {"time-micros", LOGICAL_TIME, ON_LONG, 0, MICROS, "a long", "LocalTime"},
    {"timestamp-millis", LOGICAL_TIMESTAMP, ON_LONG, 0, MILLIS, "a long", "Instant"},
    {"timestamp-micros", LOGICAL_TIMESTAMP, ON_LONG, 0, MICROS, "a long", "Instant"},
    {"timestamp-nanos", LOGICAL_TIMESTAMP, ON_LONG, 0, NANOS, "a long", "Instant"},
    {"local-timestamp-millis", LOGICAL_LOCAL_TIMESTAMP, ON_LONG, 0, MILLIS, "a long",
     "LocalDateTime"},
    {"local-timestamp-micros", LOGICAL_LOCAL_TIMESTAMP, ON_LONG, 0, MICROS, "a long",
     "LocalDateTime"},
    {"local-timestamp-nanos", LOGICAL_LOCAL_TIMESTAMP, ON_LONG, 0, NANOS, "a long",
     "LocalDateTime"},
};

const struct logical_type *logical_type_named(const char *name)
{
    for (size_t i = 0; name && i < COUNT_OF(logical_types); i++)
        if (text_equal(logical_types[i].name, name))
            return &logical_types[i];
    return NULL;
}

const char *logical_name_meant(const char *name)
{
    struct suggestion suggestion = {.word = name};
    for (size_t i = 0; i < COUNT_OF(logical_types); i++)
        suggestion_offer(&suggestion, logical_types[i].name);
    return suggestion.best;
}

static int64_t most_digits(const struct type *type)
{
    const double digits_per_bit = 0.30102999566398120;
    if (type->kind != TYPE_FIXED)
        return INT32_MAX;
    return (int64_t)(digits_per_bit * (8.0 * type->definition->size - 1));
}

static const char *parse_decimal(struct arena *arena, const struct type *type,
                                 const struct node *attributes, struct logical *decimal)
{
    const struct node *scale = node_get(attributes, "scale");
    if (!node_int(node_get(attributes, "precision"), &decimal->precision) || decimal->precision < 1)
        return "needs a \"precision\": a whole number above 0, without quotes";
    if (scale && (!node_int(scale, &decimal->scale) || decimal->scale < 0))
        return "needs a \"scale\" that is a whole number, without quotes";
    if (decimal->scale > decimal->precision)
        return "needs a \"scale\" no greater than its \"precision\"";
    if (decimal->precision > most_digits(type))
        return arena_printf(arena, "needs a \"precision\" of at most %d to fit in %d bytes",
                            (int)most_digits(type), (int)type->definition->size);
    return NULL;
}

static bool can_carry(const struct type *type, const struct logical_type *logical)
{
    return (logical->kinds & 1U << type->kind) &&
           (type->kind != TYPE_FIXED || logical->fixed_size == 0 ||
            logical->fixed_size == type->definition->size);
}

struct logical logical_apply(struct arena *arena, const struct type *type, const char *name,
                             const struct node *attributes, const char **flaw)
{
    struct logical logical = {.type = logical_type_named(name)};
    const char *why = NULL;
    if (logical.type && !can_carry(type, logical.type))
        why = arena_printf(arena, "needs %s", logical.type->carrier);
    else if (logical.type && logical.type->family == LOGICAL_DECIMAL)
        why = parse_decimal(arena, type, attributes, &logical);
    if (flaw)
        *flaw = why;
    return why ? (struct logical){0} : logical;
}

bool logical_same_meaning(struct logical left, struct logical right)
{
    return left.type == right.type && left.scale == right.scale;
}

const char *logical_describe(struct arena *arena, struct logical logical)
{
    if (logical.type->family != LOGICAL_DECIMAL)
        return logical.type->name;
    return arena_printf(arena, "decimal(%d, %d)", (int)logical.precision, (int)logical.scale);
}
