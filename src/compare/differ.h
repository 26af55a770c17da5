/* What the parts of the differ share. Nothing outside this folder needs it. */
#ifndef AVROLINT_COMPARE_DIFFER_H
#define AVROLINT_COMPARE_DIFFER_H

#include "compare/compare.h"
#include "compare/difference.h"

/* Two versions of one named type. */
struct type_pair {
    const struct type *before, *after;
    bool moves_with_parent; /* it changed namespace as the record around it did */
};

/* The named types that one version's root reaches. */
struct type_index {
    type_list all;
    struct table by_full_name, by_simple_name; /* the first of each name */
};

struct differ {
    struct arena *arena;
    difference_list differences;
    struct branch_indexes indexes;
    struct type_index olds, news;
    struct table successors;        /* by an old full name: the new type that continues it */
    struct table predecessors;      /* the reverse */
    struct table added_fields;      /* of the records that both versions have */
    VECTOR(struct type_pair) queue; /* each pair once, so recursive types end */
    struct type_pair current;       /* whose fields are being compared */
};

/* Where a difference is, in the new version: at a field, or else at a type. */
struct site {
    const struct field *field;
    const struct type *type;
};

/* Fills in where the difference is, and adds it. */
void add_difference(struct differ *differ, struct site site, struct difference difference);

/* Adds a difference unless the texts are equal. NULL means absent. */
void compare_values(struct differ *differ, struct site site, const char *what, const char *before,
                    const char *after);

/* Adds a difference for each member that only one list has, and one if the others are reordered.
 * Without `order`, the word for that difference, the order means nothing. */
void compare_members(struct differ *differ, struct site site, const char *what, const char *order,
                     const string_list *before, const string_list *after);

/* Adds a difference if two lists of the same names are in different orders. */
void compare_orders(struct differ *differ, struct site site, const char *what,
                    const string_list *before, const string_list *after);

/* All but the name and the type: the doc, the default, and whatever else the author wrote. */
void compare_field_attributes(struct differ *differ, const struct field *before,
                              const struct field *after);
void compare_type_attributes(struct differ *differ, struct site site, const struct type *before,
                             const struct type *after);

#endif
