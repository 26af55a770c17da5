/* The differences of a whole run, by the file that each is written in. A difference in a shared
 * type is listed once, however many schemas use the type. */
#ifndef AVROLINT_DIFF_CHANGELOG_H
#define AVROLINT_DIFF_CHANGELOG_H

#include "diff/difference.h"

struct changed_file {
    const char *file;    /* as shown to the user */
    const char *topic;   /* its own, or NULL */
    string_list used_by; /* the topics of the other schemas that it changes */
    difference_list differences;
};

/* Start with {.arena = arena}. It copies what it is given, so it outlives the schemas. */
struct changelog {
    struct arena *arena;
    VECTOR(struct changed_file *) files;
    struct table by_file;
    struct table listed; /* the differences and the users that are already in it */
};

/* Adds how one schema differs from its old version. `before` is NULL for a new schema, `after` for
 * a deleted one, and `topic` for one that is no event's or has no known topic. `elsewhere` has the
 * full names of the old types that live on in other files. */
void changelog_add(struct changelog *log, const struct schema *before, const struct schema *after,
                   const char *topic, const struct table *elsewhere);

/* Puts the files in order of their names. */
void changelog_sort(struct changelog *log);

size_t changelog_count(const struct changelog *log);

#endif
