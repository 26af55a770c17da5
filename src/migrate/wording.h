/* What is said of each kind of move. Nothing outside this folder needs it. */
#ifndef AVROLINT_MIGRATE_WORDING_H
#define AVROLINT_MIGRATE_WORDING_H

#include "migrate/move.h"

/* What must be true before the next step. */
enum wait {
    WAIT_FOR_UPGRADES,
    WAIT_FOR_OLD_EVENTS, /* and for the upgrades */
};

/* A text for one move, and one for several; without the second, the first serves for both. In
 * them, $n is a move's name, which for a field is the path $p and its own name $b; $o is the other
 * name, $t and $T the new and the old type, $v the default and $d or, shorter, $D that with its
 * origin, $s the symbols, and $l all the moves as a list of `item`s. */
struct forms {
    const char *one, *several;
};

struct wording {
    struct forms change, action;
    /* On what terms the move can stay for good: "" for any, and NULL for none. */
    struct forms stop;
    const char *item;  /* by default, the name */
    const char *topic; /* what a plan that starts with this move is about */
    enum wait wait;
    bool follows_old_events; /* it is safe only once older events are gone */
};

extern const struct wording move_wordings[MOVE_KIND_COUNT];

/* The form with the move's words in it, and `list` for $l. */
const char *fill_form(struct arena *arena, const char *form, const struct move *move,
                      const char *list);

#endif
