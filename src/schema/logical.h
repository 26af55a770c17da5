/* The logical types of the Avro 1.12 specification. */
#ifndef AVROLINT_SCHEMA_LOGICAL_H
#define AVROLINT_SCHEMA_LOGICAL_H

#include "source/node.h"

struct type;

/* Code compares these by order: the decimals come first, and the dates and times last. */
enum logical_family {
    LOGICAL_DECIMAL,
    LOGICAL_BIG_DECIMAL,
    LOGICAL_UUID,
    LOGICAL_DURATION,
    LOGICAL_ELAPSED, /* not Avro's: Debezium's length of time, as one number */
    LOGICAL_DATE,
    LOGICAL_TIME,
    LOGICAL_TIMESTAMP,
    LOGICAL_LOCAL_TIMESTAMP,
};

struct logical_type {
    const char *name;
    enum logical_family family;
    unsigned kinds;      /* a bit for each type_kind that can carry it */
    int32_t fixed_size;  /* that a fixed must have; 0 for any */
    int64_t per_second;  /* for times and timestamps */
    const char *carrier; /* `kinds` and `fixed_size` in words, for a message */
    const char *java_class;
};

struct logical {
    const struct logical_type *type; /* NULL for none */
    int32_t precision, scale;
};

const struct logical_type *logical_type_named(const char *name);

/* The known name that was probably meant, or NULL. */
const char *logical_name_meant(const char *name);

/* What `name` means on this type, with a decimal's parameters taken from `attributes`. Java ignores
 * a logical type that does not fit; then *flaw, unless `flaw` is NULL, says why. */
struct logical logical_apply(struct arena *arena, const struct type *type, const char *name,
                             const struct node *attributes, const char **flaw);

/* Whether a stored value stands for the same thing under both. */
bool logical_same_meaning(struct logical left, struct logical right);

/* "timestamp-millis", "decimal(9, 2)". */
const char *logical_describe(struct arena *arena, struct logical logical);

#endif
