/* The decisions for one step. A step is the target schema, except for the parts that cannot follow
 * the current release yet; a draft lists those parts. It looks at nothing but the two releases, so
 * planning again from a step gives the rest of the same plan. Nothing outside this folder needs it.
 */
#ifndef AVROLINT_MIGRATE_DRAFT_H
#define AVROLINT_MIGRATE_DRAFT_H

#include "compat/branches.h"
#include "finding/finding.h"
#include "migrate/move.h"
#include "migrate/release.h"

/* What a new type's name ends with while an old type still has that name. */
#define TYPE_SUFFIX "V2"

/* How a field of either release is written in the step. */
struct field_draft {
    const char *name;
    string_list aliases;
    field_list kept_after; /* the current release's fields that follow this one of the target */
};

/* How a named type of the target is written in the step. */
struct type_draft {
    const struct type *partner; /* what it is in the current release; NULL if it is new */
    struct name name;
    bool has_other_aliases;
    string_list aliases;   /* full names */
    field_list kept_first; /* the current release's fields that open the record */
    bool keeps_symbols;    /* it has just the partner's */
    string_list kept_symbols;
    const char *enum_default;
};

/* A field that is settled once the step's types are known: it gets a default, or is left out. */
struct pending_field {
    const struct type *record; /* the target's */
    const char *name;
    const struct node *preferred; /* a default that it had, or NULL */
    struct move *move;
};

struct draft {
    struct arena *arena;
    const struct release *current, *target;
    unsigned mode;
    bool is_transitive, is_list_of_types;

    /* The parts of the current release on which an earlier draft of this step failed: fields that
     * need a stand-in after all, and types that need aliases to change their namespace. */
    struct table distrusted;

    struct table fields, types; /* the drafts, by field and by the target's type */
    struct table successors;    /* the target's type, by its partner */
    type_list paired;           /* the target's types that have a partner */
    type_list carried;          /* the types of the fields that are kept, as written */
    struct table kept_types;    /* the named ones in those that the target lacks, by full name */
    VECTOR(struct pending_field) pending;
    move_list moves;
    bool has_other_changes; /* compatible ones, which no move tells of */
    bool changes_unit;      /* which is a break even where the comparison sees none */
    struct branch_indexes indexes;
};

/* The caller sets the members from `arena` to `distrusted`, and this fills in the rest. */
void draft_step(struct draft *draft);

struct type_draft *draft_of_type(struct draft *draft, const struct type *target);
struct field_draft *draft_of_field(struct draft *draft, const struct field *field);
struct move *draft_move(struct draft *draft, struct move move);

/* Notes a difference in the attributes that no move covers, such as a doc. */
void draft_compare_attributes(struct draft *draft, const struct node *current,
                              const struct node *target);

/* Whether a type can become the other in place, given moves within the named types in it. */
bool types_can_evolve(struct draft *draft, const struct type *current, const struct type *target);

/* The same; and if so, those named types become partners. */
bool types_evolve(struct draft *draft, const struct type *current, const struct type *target);

/* These take a type of the target that has a partner. Its name is drafted first. */
void draft_name(struct draft *draft, const struct type *target);
void draft_symbols(struct draft *draft, const struct type *target);
void draft_fields(struct draft *draft, const struct type *target);

/* Once all types are paired: keeps a type's name and aliases off the types that are not its
 * partner. It may have none. */
void draft_avoid_clashes(struct draft *draft, const struct type *target);

#endif
