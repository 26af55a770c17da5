/* Whether Avro Java throws when an event lacks a field and the reader needs its default. This is
 * not the verdict of default.h: a released schema may hold a default that the parser rejects, and
 * the decoder can use some of those. */
#ifndef AVROLINT_SCHEMA_DEFAULT_USE_H
#define AVROLINT_SCHEMA_DEFAULT_USE_H

#include "schema/schema.h"

enum default_failure {
    FAILS_NEVER,
    FAILS_WITH_CONVERSIONS, /* in readers that convert logical types */
    FAILS_IN_FAST_READER,   /* which is the usual one in Java 1.12.1 */
    FAILS_ALWAYS,
};

/* Each value that it looks at takes one from *budget. At zero it stops looking. */
enum default_failure default_try(const struct field *field, size_t *budget);

/* Whether the field has a default that at least some readers can use. */
bool has_usable_default(const struct field *field);

/* The decoder takes the first branch of a union that passes this test. An enum, a record or a
 * collection always passes. */
bool decoder_takes(const struct type *branch, const struct node *value);

/* Whether Java can make an object of the logical type, which may be NULL, from a value of a type of
 * that kind. */
bool default_converts(enum type_kind kind, const struct logical_type *logical,
                      const struct node *value);

#endif
