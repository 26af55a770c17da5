/* The words of Avro IDL. Each may also serve as a name. */
#ifndef AVROLINT_SOURCE_IDL_KEYWORD_H
#define AVROLINT_SOURCE_IDL_KEYWORD_H

#include <stdbool.h>

/* A type that one word names: `int`, or `date`. */
struct type_keyword {
    const char *word;
    const char *primitive;
    const char *logical; /* NULL for the primitive itself */
};

/* These give NULL if there is none. */
const struct type_keyword *type_keyword_named(const char *word);
const struct type_keyword *type_keyword_for(const char *primitive, const char *logical);

bool is_idl_keyword(const char *word);

#endif
