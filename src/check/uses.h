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

/* The consumers that read a field of a writer or of a shared type, sorted. The field may come from
 * any parse of its file. With the plan of plan_readers, those are all the known ones. */
bool field_consumers(struct arena *arena, const struct plan *plan, const struct field *field,
                     string_list *consumers, struct error *error);

/* Who reads the parts of every writer in a plan's own snapshot. */
struct audiences {
    struct table by_writer; /* by document: a string_list of consumers for each record and field */
};

bool audiences_find(struct arena *arena, const struct plan *plan, struct audiences *audiences,
                    struct error *error);

/* Appends the consumers of a writer's event or, unless that is NULL, of a field of that record. */
void add_audience(struct arena *arena, const struct audiences *audiences,
                  const struct document *writer, const struct type *type, const struct field *field,
                  string_list *consumers);

/* What travels on a topic: the file's type of that name, or else all of its events. */
const struct schema *as_event(struct arena *arena, const struct schema *schema, const char *name);

#endif
