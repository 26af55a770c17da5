/* How small a value of each type can be. It belongs to the arena. */
#ifndef AVROLINT_COUNTEREXAMPLE_SIZES_H
#define AVROLINT_COUNTEREXAMPLE_SIZES_H

#include "schema/schema.h"

/* A size counts values, and a fixed's bytes. No value is made that is larger or deeper than this.
 */
enum {
    LARGEST_VALUE = 250000,
    DEEPEST_VALUE = 256
};

struct sizes {
    struct table by_record;
};

struct sizes sizes_measure(struct arena *arena, const struct type *root);

/* More than LARGEST_VALUE if the type has no value within the limits, or none at all. */
size_t smallest_size(const struct sizes *sizes, const struct type *type);

/* The index of the union's branch that has the smallest value. */
size_t smallest_branch(const struct sizes *sizes, const struct type *type);

#endif
