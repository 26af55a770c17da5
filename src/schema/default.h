/* Defaults, as Avro Java judges them. */
#ifndef AVROLINT_SCHEMA_DEFAULT_H
#define AVROLINT_SCHEMA_DEFAULT_H

#include "schema/schema.h"

/* ---- What Avro Java makes of a default: first its parser, then its decoder, which is stricter. */

/* A default gets the first of these that applies, so that only one rule speaks of it. */
enum default_flaw {
    DEFAULT_FINE,
    /* The parser rejects these. */
    DEFAULT_WRONG_TYPE,
    DEFAULT_LACKS_FIELD,
    DEFAULT_PREMATURE,
    /* The decoder fails on these, or alters them. */
    DEFAULT_NOT_A_SYMBOL,
    DEFAULT_WRONG_LENGTH,
    DEFAULT_NOT_BYTES,
    DEFAULT_WRONG_BRANCH,
    /* These work, but hardly as meant. */
    DEFAULT_QUOTED_NULL,
    DEFAULT_DECIMAL_AS_TEXT,
    DEFAULT_UNCONVERTIBLE, /* to its logical type, so it works only as a plain value */
    /* These work, and may even be meant. */
    DEFAULT_UNKNOWN_KEY,
    DEFAULT_BYTES_AS_TEXT,
    DEFAULT_TOO_MANY_DIGITS,
    DEFAULT_ODD_YEAR,
    DEFAULT_ROUNDED,
    DEFAULT_LATER_BRANCH,
    DEFAULT_FLAW_COUNT,
};

struct default_verdict {
    enum default_flaw flaw;
    const struct field *field; /* set if there is a flaw */
    const struct node *value;  /* the part of the default that is at fault */
    const struct type *type;   /* and its type */
    const struct field *missing;
    const struct type *branch_taken, *branch_meant;
};

/* Judges `value` as if it were the field's default. NULL is fine. */
struct default_verdict default_judge(const struct field *field, const struct node *value);

/* A default for the type, as JSON, to show as an example; NULL if it has no short one. */
const char *default_example(struct arena *arena, const struct type *type);

/* The number that a float or a double holds for this value. */
double default_real(const struct type *type, const struct node *value);

/* The year of a date or a timestamp; it may be off by one around a new year. */
int64_t default_year(const struct type *type, const struct node *value);

static inline bool default_is_rejected(enum default_flaw flaw)
{
    return flaw >= DEFAULT_WRONG_TYPE && flaw <= DEFAULT_PREMATURE;
}

/* Whether Java 1.12 reads it as its author may have meant. */
static inline bool default_works(enum default_flaw flaw)
{
    return flaw == DEFAULT_FINE || flaw >= DEFAULT_UNKNOWN_KEY;
}

/* ---- Whether Avro Java throws when an event lacks a field and the reader needs its default. This
 * is not the verdict above: a released schema may hold a default that the parser rejects,
 * and the decoder can use some of those. */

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

/* Whether Java can make an object of the logical type, which may be NULL, from a value of a type of
 * that kind. */
bool default_converts(enum type_kind kind, const struct logical_type *logical,
                      const struct node *value);

#endif
