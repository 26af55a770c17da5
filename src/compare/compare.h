/* Whether one schema can read what another wrote, and if not, why. */
#ifndef AVROLINT_COMPARE_COMPARE_H
#define AVROLINT_COMPARE_COMPARE_H

#include "schema/default.h"

/* ---- A union's branches: by name, and across two versions. */

/* Indexes are built on first use and kept in the arena. Start with {.arena = arena}. */
struct branch_indexes {
    struct arena *arena;
    struct table by_union;
};

/* Branches are answered as they are written. A type that is no union is its own only branch. */
const struct type *branch_with_key(struct branch_indexes *indexes, const struct type *type,
                                   const char *key);

/* The branches that have a name's short form as theirs, and those that have it as an alias. */
struct named_branches {
    type_list namesakes, aliased;
};

struct named_branches branches_named(struct branch_indexes *indexes, const struct type *type,
                                     struct name name);

/* Whether a branch is invalid or undefined, so that the type may read more than it seems to. */
bool has_unknown_branch(const struct type *type);

/* Maps each branch of either side to its counterpart, through table_get_pair(branch, NULL). Full
 * names go first, then aliases and short names. A lone branch beside null pairs with its like. */
struct table pair_branches(struct branch_indexes *indexes, const struct type *old_type,
                           const struct type *new_type);

/* Adds two branches to such a map, unless either is NULL or is in it. */
void pair_if_free(struct arena *arena, struct table *partners, const struct type *one,
                  const struct type *other);

/* ---- Decides a relation between types that may be recursive: a pair holds unless something that
 * it rests on fails. A work list takes the place of recursion, so cycles end, each pair is decided
 * once, and depth costs no stack. */

struct goal {
    const struct type *reader, *writer; /* resolved */
    size_t attempts;                    /* how many of its alternatives have failed */
    bool has_alternatives;
    bool has_failed;
    struct dependent *dependents;
};

struct solver;

/* Says what a goal rests on by calling solver_require, or returns false if it fails outright. One
 * that sets has_alternatives requires one thing, and is expanded again each time that fails. */
typedef bool goal_expander(struct solver *solver, struct goal *goal);

struct solver {
    struct arena *arena;
    goal_expander *expand;
    void *context;
    size_t *budget; /* of goals; at zero, every new one holds */
    struct table goals;
    VECTOR(struct goal *) unexpanded;
    VECTOR(struct goal *) affected;
};

void solver_require(struct solver *solver, struct goal *goal, const struct type *reader,
                    const struct type *writer);

/* Not to be called from the solver's own expander. */
bool solver_holds(struct solver *solver, const struct type *reader, const struct type *writer);

/* Takes that many steps from a budget, and tells whether any are left. */
static inline bool budget_spend(size_t *budget, size_t steps)
{
    *budget -= steps < *budget ? steps : *budget;
    return *budget > 0;
}

/* ---- One direction of a comparison: what Avro Java's checker and its decoder each make of a
 * reader's and a writer's schema. They do not always agree. Everything belongs to the arena. */

struct resolution {
    struct arena *arena;
    const struct type *reader, *writer;
    struct branch_indexes *indexes;
    size_t *budget;
    struct solver checker;
    struct solver twins;        /* which unions the decoder maps by position */
    struct table type_aliases;  /* the reader's types, by alias */
    struct table field_aliases; /* by the full name of a reader's record: its fields, by alias */
    bool has_field_aliases;     /* even where the decoder applies none, since the checker does */
    bool renames_twice;         /* see resolution_start */
    struct table choices;       /* the decoder's choice of branch, by union and written type */
};

/* The indexes and the budget may be shared with others. */
void resolution_start(struct resolution *resolution, const struct type *reader,
                      const struct type *writer, struct branch_indexes *indexes, size_t *budget);

/* A way from the writer's root down to one of its types, given from its end. */
struct trail {
    const struct trail *parent;
    const struct type *type;   /* as written */
    const struct field *field; /* of the parent, if that is a record */
    size_t index;              /* among the parent's branches; or the symbol that the trail means */
};

const struct trail *trail_extend(struct arena *arena, const struct trail *parent,
                                 const struct type *type, const struct field *field, size_t index);

/* The trail to a branch of the type at its end; the same one if that is no union. */
const struct trail *trail_to_branch(struct arena *arena, const struct trail *trail, size_t index);

/* Like record_field, but quicker if the field is at that position, as most stay. */
static inline const struct field *field_near(const struct type *record, const char *name,
                                             size_t position)
{
    const field_list *fields = &type_resolve(record)->definition->fields;
    bool is_there = position < fields->count && text_equal(fields->items[position]->name, name);
    return is_there ? fields->items[position] : record_field(record, name);
}

/* Whether two types are the same primitives in the same arrangement, as at most fields. */
bool are_plainly_equal(const struct type *one, const struct type *other);

/* Whether a reader's enum has all of a writer's symbols; and those that it lacks. */
bool has_all_symbols(const struct type *reader, const struct type *writer);
string_list unknown_symbols(struct arena *arena, const struct type *reader,
                            const struct type *writer);

/* The checker, which registries run. */

bool checker_expand(struct solver *solver, struct goal *goal); /* its context is the indexes */
bool checker_accepts(struct resolution *resolution, const struct type *reader,
                     const struct type *writer);
bool checker_names_match(const struct type *reader, const struct type *writer);
bool is_promotion(enum type_kind reader, enum type_kind writer);

/* The writer's field that a reader's field takes its value from. If there is a second one, which
 * makes the checker throw, it goes to *second. */
const struct field *checker_source(const struct field *field, const struct type *writer,
                                   const struct field **second);

/* Expands a goal as the checker does, but for names and sizes. Other libraries differ from it only
 * in when they give up on a pair, and in which branch of a reader's union a goal tries next. */
typedef bool pair_requirer(struct solver *solver, struct goal *goal, const struct type *reader,
                           const struct type *writer);
typedef const struct type *branch_chooser(struct solver *solver, const struct goal *goal);
bool expand_like_checker(struct solver *solver, struct goal *goal, pair_requirer *require,
                         branch_chooser *choose);

/* The decoder, which consumers run. */

/* The name that the decoder knows a writer's type by, once the reader's aliases are applied. */
struct name decoder_name(const struct resolution *resolution, const struct type *writer);

/* The name of a writer's field after the first of the decoder's two rounds of aliases. */
const char *decoder_first_field_name(const struct resolution *resolution,
                                     const struct field *written);

/* The reader's field that gets a writer's field's value; NULL if it is skipped. */
const struct field *decoder_target(const struct resolution *resolution, const struct type *reader,
                                   const struct field *written);

/* The reader's type for the writer's branch `index`; NULL if the decoder finds none. */
const struct type *decoder_branch(struct resolution *resolution, const struct type *reader,
                                  const struct type *writer, size_t index);

/* Whether the decoder rejects every value of two types that are no unions, for a cause that lies
 * in them and not deeper. */
bool decoder_rejects(const struct resolution *resolution, const struct type *reader,
                     const struct type *writer);

/* The way to a value at or below `start` that the decoder cannot read; NULL if there is none. */
const struct trail *decoder_find_failure(struct resolution *resolution, const struct type *reader,
                                         const struct trail *start);

/* Follows a trail from the root as the decoder would, and finds a failure on it; or, with
 * `look_deeper`, below its end. */
const struct trail *decoder_follow(struct resolution *resolution, const struct trail *trail,
                                   bool look_deeper);

/* ---- Resolves an old schema against a new one into a list of changes. Everything belongs to the
 * arena and borrows the schemas. */

enum direction {
    BACKWARD, /* the new schema reads old data */
    FORWARD,  /* the old schema reads new data */
    DIRECTION_COUNT,
};

/* Sets of directions. */
enum {
    BREAKS_BACKWARD = 1 << BACKWARD,
    BREAKS_FORWARD = 1 << FORWARD,
    BREAKS_BOTH = BREAKS_BACKWARD | BREAKS_FORWARD,
};

/* change_breaks tells the three groups apart by their order, so add a kind inside its group. */
enum change_kind {
    /* The checker rejects these. */
    CHANGE_FIELD_ADDED,   /* without a default; old_field is what it probably replaces */
    CHANGE_FIELD_REMOVED, /* without a default; new_field is what probably replaces it */
    CHANGE_TYPE,
    CHANGE_NAME,
    CHANGE_SIZE,
    CHANGE_BRANCH_ADDED,
    CHANGE_BRANCH_REMOVED,
    CHANGE_SYMBOLS_ADDED,
    CHANGE_SYMBOLS_REMOVED,
    /* It passes these. */
    CHANGE_SYMBOLS_DEFAULTED, /* removed, and now read as the enum's default */
    CHANGE_FIELD_RENAMED,     /* and the reader falls back on a default */
    CHANGE_FIELD_DEFAULT,
    CHANGE_ENUM_DEFAULT,
    CHANGE_NAMESPACE,
    CHANGE_LOGICAL_TYPE,
    CHANGE_PROMOTION,
    CHANGE_DEFAULT_MAY_FAIL, /* the field is gone, and some old readers throw on its default */
    /* It passes these too, but the decoder fails or takes the wrong value. */
    CHANGE_MISRESOLVED,
    CHANGE_DEFAULT_FAILS, /* the field is gone, and every old reader throws on its default */
    CHANGE_ALIAS_AMBIGUOUS,
    CHANGE_ALIAS_STEALS,
    CHANGE_ALIAS_IGNORED,
    CHANGE_ALIAS_CHAINED, /* it takes a value that another alias has just moved */
    CHANGE_TYPE_ALIAS_STEALS,
    CHANGE_KIND_COUNT,
};

struct change {
    enum change_kind kind;
    unsigned directions; /* in which it was met */

    /* The types as written at the place; for a change within a named type, its definitions. */
    const struct type *old_type, *new_type;
    const struct field *old_field, *new_field;

    /* A field that switched to a differently named type. What differs below it is its doing. */
    const struct field *anchor;

    const struct type *branch;       /* that was added, removed or misresolved */
    const struct type *branch_taken; /* by the decoder instead; NULL if it fails */
    bool may_be_mistaken;            /* a rejected branch, of which it may take only some values */
    const struct field *aliased;     /* the reader's field whose alias goes wrong */
    const struct field *robbed;      /* the one whose value it takes */
    const char *alias;
    string_list symbols;
    enum default_failure failure; /* of the old field's default */
    bool is_switch;               /* CHANGE_NAME: both types still exist, so this is no rename */
    size_t count;                 /* CHANGE_NAMESPACE: how many types moved */

    const struct trail *trails[DIRECTION_COUNT];
};

/* A change between a reader's type and a writer's, which is met in that direction. */
struct change change_between(enum direction direction, const struct type *reader,
                             const struct type *writer);

/* Well above the fields that fit in the largest schema, counted in both directions. */
enum {
    COMPARISON_STEPS = 4000000
};

/* Fails, with a message about the two schemas, if nothing is left of such a budget. */
bool is_within_steps(size_t budget, const struct schema *one, const struct schema *other,
                     struct error *error);

struct comparison {
    struct arena *arena;
    const struct schema *old_schema, *new_schema;
    struct root_pairs roots;
    VECTOR(struct change *) changes;
    struct resolution resolutions[DIRECTION_COUNT];
    struct branch_indexes indexes;
    struct correspondence *versions; /* see comparison_versions */
    struct table recorded;           /* the changes, by their kind and place */
    size_t budget;                   /* the steps that are left; at zero the comparison gives up */
};

/* Fails only if the schemas pair up in more ways than any real ones do. */
struct comparison *compare_schemas(struct arena *arena, const struct schema *old_schema,
                                   const struct schema *new_schema, struct error *error);

/* Adds a change wherever one of those names, which nothing defines, comes or goes. */
void compare_undefined_names(struct comparison *comparison, struct table names);

/* The directions in which a reader fails on the change, or silently reads a wrong value. */
unsigned change_breaks(const struct change *change);

/* The way to a value on which Java's decoder fails at a change that has a trail, or NULL. */
const struct trail *change_witness(struct comparison *comparison, const struct change *change,
                                   enum direction direction);

#endif
