/* All that differs between two schemas, breaking or not. */
#ifndef AVROLINT_COMPARE_DIFFERENCE_H
#define AVROLINT_COMPARE_DIFFERENCE_H

#include "schema/schema.h"

/* ---- How two versions of a schema differ, for people to read. Unlike a comparison, it lists the
 * harmless differences too, and judges none. Layout and the spelling of names make no difference.
 */

enum difference_kind {
    DIFFERENCE_ADDED,
    DIFFERENCE_REMOVED,
    DIFFERENCE_RENAMED,
    DIFFERENCE_CHANGED,
};

/* One thing that two versions say differently. */
struct difference {
    enum difference_kind kind;
    const char *what;           /* "field", "symbol", "default", ...: a stable word for programs */
    const char *aspect;         /* the words after the verb: "field", "symbol to", "default of" */
    const char *before, *after; /* either may be NULL */
    bool lacks_alias; /* a field's rename that is only inferred, and that Avro does not see */

    const char *file;  /* that it is written in, as shown to the user */
    const char *path;  /* field names joined with dots, as in a finding: "payload.iban" */
    const char *label; /* its field or type, for a reader who knows the file: "payload.iban" */
    const char *name;  /* the same for a reader who does not: "Payload.iban" */
};

typedef VECTOR(struct difference) difference_list;

/* In the order of the new version, outer types first. Unknown types are compared by name, and so
 * are the types of an IDL set. The list belongs to the arena, and borrows from the schemas. */
difference_list differences_between(struct arena *arena, const struct type *before,
                                    const struct type *after);

/* "added", "removed", "renamed" or "changed". */
const char *difference_verb(enum difference_kind kind);

/* Marks up a name or a value from a schema, for one output format. */
typedef const char *text_marker(struct arena *arena, const char *text, bool is_name);

/* "changed default of `payload.saldo` from 0 to 1", on one line. Long values are cut. */
const char *difference_message(struct arena *arena, const struct difference *difference);
const char *difference_marked_up(struct arena *arena, const struct difference *difference,
                                 text_marker *mark);

/* ---- The differences of a whole run, by the file that each is written in. A difference in a
 * shared type is listed once, however many schemas use the type. */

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
 * a deleted one, and `topic` for one that is no event's or has no known topic. */
void changelog_add(struct changelog *log, const struct schema *before, const struct schema *after,
                   const char *topic);

/* Puts the files in order of their names. */
void changelog_sort(struct changelog *log);

#endif
