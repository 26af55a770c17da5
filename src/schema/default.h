/* What Avro Java makes of a default: first its parser, then its decoder, which is stricter. */
#ifndef AVROLINT_SCHEMA_DEFAULT_H
#define AVROLINT_SCHEMA_DEFAULT_H

#include "schema/schema.h"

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
    DEFAULT_LATER_BRANCH,
};

struct default_verdict {
    enum default_flaw flaw;
    const struct node *value; /* the part of the default that is at fault */
    const struct type *type;  /* and its type */
    const struct field *missing;
    const struct type *branch_taken, *branch_meant;
};

/* Judges `value` as if it were the field's default. NULL is fine. */
struct default_verdict default_judge(const struct field *field, const struct node *value);

/* A default for the type, as JSON, to show as an example; NULL if it has no short one. */
const char *default_example(struct arena *arena, const struct type *type);

static inline bool default_is_rejected(enum default_flaw flaw)
{
    return flaw >= DEFAULT_WRONG_TYPE && flaw <= DEFAULT_PREMATURE;
}

/* Whether Java 1.12 reads it as its author meant. */
static inline bool default_works(enum default_flaw flaw)
{
    return flaw == DEFAULT_FINE || flaw == DEFAULT_LATER_BRANCH;
}

#endif
