/* What is wrong with a file, as data. Parsers collect problems and carry on; a caller that wants
 * to be lenient ignores them. */
#ifndef AVROLINT_SOURCE_PROBLEM_H
#define AVROLINT_SOURCE_PROBLEM_H

#include "base/vector.h"
#include "source/node.h"

enum problem_kind {
    PROBLEM_JSON, /* a mistake in the syntax, be it JSON's or IDL's */
    PROBLEM_DUPLICATE_KEY,
    PROBLEM_SCHEMA,
    PROBLEM_IGNORED, /* an annotation in a place where it has no effect */
    PROBLEM_IMPORT_ORDER,
};

struct problem {
    enum problem_kind kind;
    struct span span;
    const char *message;

    /* Stored fingerprints hash this, so it must never change. It starts out as the message: to
     * reword a problem, keep the words that it is added with, and then set `message`. */
    const char *code;

    const char *help;
    const char *replacement;   /* for the span, where exactly one repair is right */
    struct span earlier;       /* what it clashes with; empty if nothing */
    const struct field *field; /* that it stands in, or NULL */
};

typedef VECTOR(struct problem *) problem_list;

#endif
