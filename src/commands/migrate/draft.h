/* How one step is decided and written. Nothing outside this folder needs it. */
#ifndef AVROLINT_COMMANDS_MIGRATE_DRAFT_H
#define AVROLINT_COMMANDS_MIGRATE_DRAFT_H

#include "commands/migrate/migrate.h"
#include "compare/correspondence.h"

/* ---- Releases, and how two of them compare. */

/* The files of `model` with other JSON, one text for each. NULL if a text passes a limit, or if a
 * file is IDL and that cannot say it. */
const struct release *release_parse(struct arena *arena, const struct release *model,
                                    const string_list *texts, struct error *error);

static inline const struct type *release_root(const struct release *release)
{
    return release->files.items[0]->root;
}

static inline const struct type *release_type(const struct release *release, const char *full_name)
{
    return table_get(&release->types, full_name);
}

/* NULL past a limit. */
struct comparison *compare_releases(const struct migration *migration, const struct release *before,
                                    const struct release *after);

/* The directions in which any of the changes is a break. */
unsigned breaks_of(const struct migration *migration, const struct comparison *comparison);

/* ---- The decisions for one step. A step is the target schema, except for the parts that cannot
 * follow the current release yet; a draft lists those parts. It looks at nothing but the two
 * releases, so planning again from a step gives the rest of the same plan. */

/* What a new type's name ends with while an old type still has that name. */
#define TYPE_SUFFIX "V2"

/* How a field of either release is written in the step. */
struct field_draft {
    const char *name;
    string_list aliases;
};

/* How a named type of the target is written in the step. */
struct type_draft {
    const struct type *target;
    const struct type *partner; /* what it is in the current release; NULL if it is new */
    struct name name;
    bool has_other_aliases;
    string_list aliases; /* full names */
    bool keeps_symbols;  /* it has just the partner's */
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
    struct correspondence *versions; /* of those two */
    unsigned mode;
    bool is_transitive; /* every earlier version counts, so no alias can carry a rename */

    /* What an earlier draft of this step has shown cannot go yet: see draft_step. */
    bool keeps_fields, keeps_values;

    /* A type that the target uses before its definition is defined there instead, since Avro takes
     * no default for it otherwise. */
    bool defines_at_first_use;

    /* The parts of the current release on which an earlier draft of this step failed: fields that
     * need a stand-in after all, and types that need aliases to change their namespace. */
    struct table distrusted;

    struct table fields, types;         /* the drafts, by field and by the target's type */
    struct table successors;            /* the target's type, by its partner */
    VECTOR(struct type_draft *) paired; /* those that have a partner */
    struct table kept_fields; /* by a target's record, and the field that they follow or NULL */
    type_list carried;        /* the types of the fields that are kept, as written */
    struct table kept_types;  /* the named ones in those that the target lacks, by full name */
    VECTOR(struct pending_field) pending;
    type_list kept_branches; /* of the current top-level union */
    move_list moves;
    bool has_other_changes; /* compatible ones, which no move tells of */
    bool changes_meaning;   /* which is a break even where the comparison sees none */
};

/* `blank` has the members from `arena` to `distrusted`, and the result has them all. */
struct draft draft_step(struct draft blank);

struct type_draft *draft_of_type(struct draft *draft, const struct type *target);
struct field_draft *draft_of_field(struct draft *draft, const struct field *field);
struct move *draft_move(struct draft *draft, enum move_kind kind, const char *name,
                        const char *other);

static inline const struct type *successor_of(const struct draft *draft, const struct type *current)
{
    return table_get_pair(&draft->successors, current, NULL);
}

static inline bool is_distrusted(const struct draft *draft, const void *part)
{
    return table_get_pair(&draft->distrusted, part, NULL) != NULL;
}

/* How a name is written within a namespace. */
static inline const char *name_within(struct name name, const char *space)
{
    return text_equal(name.space, space) ? name.simple : name.full;
}

/* The aliases without `dropped`, and with `added` at their end. Either may be NULL. */
string_list aliases_changed(struct arena *arena, string_list aliases, const char *dropped,
                            const char *added);

/* Notes a difference in the attributes that no move covers, such as a doc. */
void draft_compare_attributes(struct draft *draft, const struct node *current,
                              const struct node *target);

/* Whether a type can become the other in place, given moves within the named types in it. */
bool types_can_evolve(struct draft *draft, const struct type *current, const struct type *target);

/* The same; and if so, those named types become partners. */
bool types_evolve(struct draft *draft, const struct type *current, const struct type *target);

/* The branch of a current type that stands in for one of the target, or NULL. */
const struct type *stand_in_branch(struct draft *draft, const struct type *current,
                                   const struct type *branch);

/* A record's field as the plan names it. The record need not have the field. */
const char *plan_label(struct arena *arena, const struct release *release,
                       const struct type *record, const char *name);

/* This takes a record that has a partner, once its name is drafted. */
void draft_fields(struct draft *draft, const struct type_draft *type);

/* ---- Turns a draft into JSON text. */

/* The target's files with the draft's edits, and the text of what it keeps from the current
 * release. NULL if that cannot be written. */
const struct release *render_draft(struct draft *draft, struct error *error);

/* Its last part settles the pending fields, and replaces each default that the step's types no
 * longer allow. */
const struct release *render_defaults(struct draft *draft, const struct release *rendered,
                                      struct error *error);

/* Why a field can have no placeholder default, as the end of a sentence. */
const char *why_no_placeholder(struct arena *arena, const struct field *field);

/* ---- Edits to a schema's text that have a meaning: set an attribute, or bring in text from
 * another version. Each follows the layout around it, and leaves the rest byte for byte. */

struct editor editor_of(struct arena *arena, const struct schema *file);

/* Replaces a member's value, or else adds the member after the one named `after`. */
void splice_member(const struct editor *editor, const struct node *object, const char *key,
                   const char *value, const char *after);

/* Makes the object's "aliases" these; with none, the member goes. */
void splice_aliases(const struct editor *editor, const struct node *object,
                    const string_list *aliases);

/* A value of some source, and the text that it has now. */
struct clipping {
    const struct source *source;
    const struct node *value;
    const struct node *container, *previous; /* set them to take the comments around it along */
    const char *text;
};

typedef VECTOR(struct clipping) clipping_list;

/* The clipping's text, with the indentation and line ends that it needs in the place of `node`. */
const char *splice_fit(const struct editor *editor, const struct node *node,
                       const struct clipping *clipping);

/* Adds them to an array after `previous`, or at its start if that is NULL. */
void splice_items(const struct editor *editor, const struct node *array,
                  const struct node *previous, const clipping_list *clippings);

/* A part of the source's text with the editor's edits made, which must lie within it, and are
 * used up. NULL if two overlap. */
const char *splice_result(const struct editor *editor, struct span span);

#endif
