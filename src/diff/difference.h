/* How two versions of a schema differ, for people to read. Unlike compat/, it lists the harmless
 * differences too, and judges none. Layout and the spelling of names make no difference. */
#ifndef AVROLINT_DIFF_DIFFERENCE_H
#define AVROLINT_DIFF_DIFFERENCE_H

#include "schema/schema.h"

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

/* What only the new version has: a set of its named types, its fields and the nodes of its symbols,
 * for table_get_pair(member, NULL). What was renamed is not in it. */
struct table additions_between(struct arena *arena, const struct type *before,
                               const struct type *after);

/* For a schema that is new or deleted as a whole. */
struct difference difference_of_schema(struct arena *arena, enum difference_kind kind,
                                       const struct schema *schema);

/* "added", "removed", "renamed" or "changed". */
const char *difference_verb(enum difference_kind kind);

/* Marks up a name or a value from a schema, for one output format. */
typedef const char *text_marker(struct arena *arena, const char *text, bool is_name);

/* "changed default of `payload.saldo` from 0 to 1", on one line. Long values are cut. */
const char *difference_message(struct arena *arena, const struct difference *difference);
const char *difference_marked_up(struct arena *arena, const struct difference *difference,
                                 text_marker *mark);

#endif
