/* How two versions of a schema differ, for people to read. Unlike compat/, it lists the harmless
 * changes too, and judges none. */
#ifndef AVROLINT_DIFF_DELTA_H
#define AVROLINT_DIFF_DELTA_H

#include "schema/schema.h"

/* One thing that two versions of a schema say differently. */
struct delta {
    enum {
        DELTA_ADDED,
        DELTA_REMOVED,
        DELTA_CHANGED
    } kind;
    const char *aspect; /* "field", "default of", ... */
    const char *subject;
    const char *before, *after; /* either may be NULL */
};

typedef VECTOR(struct delta) delta_list;

/* The list belongs to the arena, and borrows from the schemas. */
delta_list deltas_between(struct arena *arena, const struct type *before, const struct type *after);

#endif
