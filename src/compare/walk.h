/* What the parts of a comparison share. Nothing outside this folder needs it. */
#ifndef AVROLINT_COMPARE_WALK_H
#define AVROLINT_COMPARE_WALK_H

#include "compare/compare.h"

/* A reader's type facing a writer's, both as written. */
struct visit {
    const struct type *reader, *writer;
    const struct trail *trail;
    const struct field *anchor;
};

/* One direction's pass over the two schemas, breadth first. It enters a pair only where a failure
 * inside counts, so each break that it meets is one that the checker reports. */
struct walk {
    struct comparison *comparison;
    struct resolution *resolution;
    struct arena *arena;
    enum direction direction;
    VECTOR(struct visit) queue;
    size_t branches_explained;
    struct table entered; /* by anchor: the pairs of definitions */
};

void walk_enqueue(struct walk *walk, struct visit visit);

/* A change of that kind between the visit's two types, to be filled in and recorded. */
struct change change_at(const struct walk *walk, const struct visit *visit, enum change_kind kind);
void change_set_fields(const struct walk *walk, struct change *change, const struct field *reader,
                       const struct field *writer);

/* Merges it with the same change met before, which is returned in its place. `detail` tells apart
 * the changes of one kind between the same types. */
struct change *walk_record(struct walk *walk, const struct change *change, const void *detail);

void compare_unions(struct walk *walk, const struct visit *visit);
void compare_records(struct walk *walk, const struct visit *visit);

/* Records each alias of a reader's record that makes the checker throw on the writer's. */
void check_ambiguous_aliases(struct walk *walk, const struct visit *visit);

#endif
