/* What people do once a step's schema is released, as data, and the simulation that proves it. */
#ifndef AVROLINT_COMMANDS_MIGRATE_ROLLOUT_H
#define AVROLINT_COMMANDS_MIGRATE_ROLLOUT_H

#include "schema/schema.h"

enum action_kind {
    ACTION_PRODUCE,        /* producers start to deploy the step's schema */
    ACTION_CONSUME,        /* consumers do */
    ACTION_WAIT_PRODUCERS, /* until all of them do what was last asked */
    ACTION_WAIT_CONSUMERS,
    ACTION_WAIT_RETENTION, /* until the topic holds only events of the producers that now run */
};

struct action {
    enum action_kind kind;
    bool is_early; /* these consumers rely on the step's kept fields, and not yet on its added ones
                    */

    /* Of the fields that the plan touches, those that producers fill or consumers rely on. A path
     * starts at the root, and a record's path covers its fields. */
    string_list paths;
};

struct rollout {
    VECTOR(struct action) actions;
    size_t own_count; /* the actions after these are waits that only a further step needs */

    field_list added; /* the step's fields that the version before lacks */
    field_list kept;  /* the step's fields that the next removes, so consumers stop reading them */
    field_list removed; /* the old version's that the first step removes, likewise */
};

/* Some versions of a schema, in the order of their release. At the start, everyone runs the first,
 * and the topic holds only its events. It belongs to the arena, and borrows the schemas. */
struct simulation;

/* There are at most this many versions. */
enum {
    MOST_VERSIONS = 9
};

/* In a list of types, which nobody publishes as a union, the top-level branches may come freely.
 * Fails only past a limit. */
struct simulation *simulation_start(struct arena *arena, const struct schema *const *versions,
                                    size_t count, bool is_list_of_types, struct error *error);

/* Plays a rollout for each version after the first, and lets every consumer meet every event that
 * the waits allow. False if one fails, misreads a value, or relies on a field that is not filled.
 */
bool rollouts_are_safe(const struct simulation *simulation, const struct rollout *rollouts);

/* Safe rollouts with the fewest waits, one for each version after the first; NULL if there are
 * none. */
struct rollout *rollouts_find(const struct simulation *simulation);

bool rollout_has(const struct rollout *rollout, enum action_kind kind);

/* Whether the change is a branch that comes to a top-level union or leaves it. */
struct change;
bool changes_top_level_branch(const struct change *change);

#endif
