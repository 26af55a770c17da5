/* Who reads what, by the subscriptions of a plan. Results belong to the arena, and borrow from the
 * plan. Nothing here reads a file. */
#ifndef AVROLINT_CHECK_USES_H
#define AVROLINT_CHECK_USES_H

#include "check/check.h"

/* What one reader takes from one subject. */
struct use {
    const struct document *reader;
    const char *topic, *name; /* either may be NULL */
    bool is_key;
    string_list writers; /* the names of their files */
    string_list fields;  /* paths, by the writers' names; a record's comes before its fields' */
};

typedef VECTOR(struct use) use_list;

/* Whether the reader or one of its writers has that topic or full name. */
bool subscription_is_to(const struct subscription *subscription, const char *subject);

/* Appends a use for each topic that the reader's writers have, or one if it has no writer. */
bool subscription_uses(struct arena *arena, const struct subscription *subscription, use_list *uses,
                       struct error *error);

/* Appends the paths of the fields that a writer has. */
void add_written_paths(struct arena *arena, const struct member *writer, string_list *paths);

/* Who reads which events and fields. Without a path, this covers each writer in the plan's own
 * snapshot. With one, it covers the types of that file, whichever writer has them. */
bool audiences_find(struct arena *arena, const struct plan *plan, const char *path,
                    struct table *audiences, struct error *error);

/* The consumers of an event or, unless that is NULL, of a field of that record, with repeats. The
 * path is the writer's, or the one that was given. The type may come from any parse of its file. */
string_list audience_of(struct arena *arena, const struct table *audiences, const char *path,
                        const struct type *type, const struct field *field);

/* What travels on a topic: the file's type of that name, or else all of its events. */
const struct schema *as_event(struct arena *arena, const struct schema *schema, const char *name);

#endif
