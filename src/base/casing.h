/* The ways in which words are joined into a name. Only ASCII letters have a case here. */
#ifndef AVROLINT_BASE_CASING_H
#define AVROLINT_BASE_CASING_H

#include "base/arena.h"

#include <stdbool.h>

enum casing {
    CASING_CAMEL,
    CASING_SNAKE,
    CASING_PASCAL,
    CASING_UPPER_SNAKE,
    CASING_COUNT,
};

/* "camelCase", "snake_case", ... */
const char *casing_name(enum casing casing);

/* A name may fit several, as `total` does. Underscores at its start are ignored. */
bool casing_fits(const char *name, enum casing casing);

/* The name's words, which `_`, `-` or a capital separates, joined in that way. */
const char *casing_apply(struct arena *arena, const char *name, enum casing casing);

#endif
