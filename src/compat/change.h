/* Resolves an old schema against a new one into a list of changes. Everything belongs to the arena
 * and borrows the schemas. */
#ifndef AVROLINT_COMPAT_CHANGE_H
#define AVROLINT_COMPAT_CHANGE_H

#include "compat/resolution.h"
#include "finding/finding.h"
#include "schema/default_use.h"
#include "schema/type_set.h"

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

struct comparison {
    struct arena *arena;
    const struct schema *old_schema, *new_schema;
    struct root_pairs roots;
    VECTOR(struct change *) changes;
    struct resolution resolutions[DIRECTION_COUNT];
    struct branch_indexes indexes;
    struct table recorded; /* the changes, by their kind and place */
    size_t budget;         /* the steps that are left; at zero the comparison gives up */
};

/* Fails only if the schemas pair up in more ways than any real ones do. */
struct comparison *compare_schemas(struct arena *arena, const struct schema *old_schema,
                                   const struct schema *new_schema, struct error *error);

/* The directions in which a reader fails on the change, or silently reads a wrong value. */
unsigned change_breaks(const struct change *change);

/* The way to a value on which Java's decoder fails because of this change, or NULL. */
const struct trail *change_witness(struct comparison *comparison, const struct change *change,
                                   enum direction direction);

#endif
