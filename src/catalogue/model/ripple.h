/* Which files have the same text in two environments, and yet draw on a file that has not. `check`
 * finds these by their paths, which environments need not share. */
#ifndef AVROLINT_CATALOGUE_MODEL_RIPPLE_H
#define AVROLINT_CATALOGUE_MODEL_RIPPLE_H

#include "schema/schema.h"

struct twins {
    const struct schema *before, *after;
};

typedef VECTOR(struct twins) twins_list;

/* The set of the paths of such files on the new side, among these and all that they draw on.
 * The list is used up. */
struct table ripple_find(struct arena *arena, twins_list unchanged);

#endif
