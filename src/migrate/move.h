/* One thing that a step does to one field or type. */
#ifndef AVROLINT_MIGRATE_MOVE_H
#define AVROLINT_MIGRATE_MOVE_H

#include "base/vector.h"

/* In the order in which a step tells of them. */
enum move_kind {
    /* These hold a part of the new schema back, so another step must follow. */
    MOVE_ADD_STAND_IN,    /* a field of the new type beside the old one, under a name of its own */
    MOVE_ADD_FINAL_NAME,  /* the same field under its real name, beside the stand-in */
    MOVE_ADD_SUCCESSOR,   /* a field that takes over from one of another name */
    MOVE_ADD_DEFAULTED,   /* a required field, with a default for now */
    MOVE_NAME_STAND_IN,   /* a new type goes by another name while an old one has its own */
    MOVE_KEEP_REPLACED,   /* the field that one of those takes over from gains a default */
    MOVE_KEEP_REMOVED,    /* so does one that is simply to go */
    MOVE_ANNOUNCE_NAME,   /* the old name, with the new one as an alias */
    MOVE_RENAME_ALIASED,  /* the new name, with the old one as an alias for now */
    MOVE_REMOVE_REPLACED, /* the old field goes, and its stand-in stays */
    MOVE_ENUM_DEFAULT,    /* before the enum gains symbols */
    MOVE_KEEP_SYMBOLS,    /* until producers can send those that replace them */
    MOVE_COVER_REMOVAL,   /* a default for an enum that loses symbols */
    MOVE_POSTPONE,        /* a field whose name is still another's alias */
    MOVE_WAIT,            /* a part stays as it is until another move is done; nothing to tell */

    /* These bring a part to where the new schema has it. */
    MOVE_ADD,
    MOVE_REMOVE,
    MOVE_REMOVE_STAND_IN,
    MOVE_RENAME,
    MOVE_ADD_SYMBOLS,
    MOVE_REMOVE_SYMBOLS,
    MOVE_ADD_ALIAS,
    MOVE_DROP_ALIAS,
    MOVE_DROP_DEFAULT,
    MOVE_DROP_ENUM_DEFAULT,
    MOVE_KIND_COUNT,
};

struct move {
    enum move_kind kind;
    const char *name;            /* a field's path, or a type's name */
    const char *other;           /* the other name of a rename, an alias, or the field beside it */
    const char *type, *old_type; /* in words */
    const char *value;           /* the default that it gets, as JSON */
    string_list symbols;
    bool is_of_type;     /* the dots in its name are those of a namespace */
    bool is_done;        /* an earlier release made it, and this one must not undo it yet */
    bool is_placeholder; /* the plan invented that default */
    bool lacks_unknown;  /* the enum has no symbol that could stay as its default */
    bool is_guess;       /* the rename is inferred: no alias declares it */
    bool saves_values;   /* the checker can do without it, but values would be lost */
};

typedef VECTOR(struct move *) move_list;

static inline bool move_holds_back(const struct move *move)
{
    return move->kind <= MOVE_WAIT;
}

#endif
