/* Planning the safe releases that lead to a breaking change. */
#ifndef AVROLINT_COMMANDS_MIGRATE_MIGRATE_H
#define AVROLINT_COMMANDS_MIGRATE_MIGRATE_H

#include "check/check.h"
#include "store/registry/registry.h"

/* ---- One thing that a step does to one field or type. */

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
    MOVE_KEEP_OPTIONAL,   /* one that could go, until consumers have all that may replace it */
    MOVE_ANNOUNCE_NAME,   /* the old name, with the new one as an alias */
    MOVE_RENAME_ALIASED,  /* the new name, with the old one as an alias for now */
    MOVE_REMOVE_REPLACED, /* the old field goes, and its stand-in stays */
    MOVE_ENUM_DEFAULT,    /* before the enum gains symbols */
    MOVE_KEEP_SYMBOLS,    /* until producers can send those that replace them */
    MOVE_KEEP_BRANCHES,   /* likewise, in a top-level union */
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
    MOVE_ADD_BRANCHES, /* of a top-level union */
    MOVE_REMOVE_BRANCHES,
    MOVE_ADD_ALIAS,
    MOVE_DROP_ALIAS,
    MOVE_DROP_DEFAULT,
    MOVE_DROP_ENUM_DEFAULT,
    MOVE_KIND_COUNT,
};

/* What the plan assumed or chose, and a person should know. */
enum caveat {
    CAVEAT_GUESS,      /* the rename is inferred: no alias declares it */
    CAVEAT_FOR_NOW,    /* a later step drops that default again */
    CAVEAT_DEFAULTED,  /* a late consumer would read the new symbols as the enum's default */
    CAVEAT_NO_UNKNOWN, /* the new schema's enum has no default that means nothing */
    CAVEAT_COUNT,
};

struct move {
    enum move_kind kind;
    const char *name;            /* a field's path, or a type's name */
    const char *other;           /* the other name of a rename, an alias, or the field beside it */
    const char *type, *old_type; /* in words */
    const char *value;           /* the default that it gets, as a consumer sees it */
    string_list symbols;         /* or the names of branches */
    bool is_of_type;             /* the dots in its name are those of a namespace */
    bool is_done;                /* an earlier release made it, and this one must not undo it yet */
    bool is_placeholder;         /* the plan invented that default */
    bool saves_values;           /* the checker can do without it, but values would be lost */
    bool caveats[CAVEAT_COUNT];
};

typedef VECTOR(struct move *) move_list;

static inline bool move_holds_back(const struct move *move)
{
    return move->kind <= MOVE_WAIT;
}

/* ---- One version of a schema, with the files that define its shared types. */

struct release {
    schema_list files;    /* the schema's own comes first */
    struct table by_path; /* the same */
    struct table types;   /* of all files, by full name */
};

/* The release borrows the schema. It ignores a second one at the same path. */
void release_add(struct arena *arena, struct release *release, const struct schema *file);

/* ---- A migration: the releases that lead from one schema to an incompatible one, each compatible
 * with the one before. All of it belongs to its arena, and making it reads and writes no file. */

/* What people do once a step's schema is released. */
struct action {
    enum action_kind {
        ACTION_PRODUCE,        /* producers start to deploy the step's schema */
        ACTION_CONSUME,        /* consumers do */
        ACTION_WAIT_PRODUCERS, /* until all of them do what was last asked */
        ACTION_WAIT_CONSUMERS,
        ACTION_WAIT_RETENTION, /* until the topic holds only events of the producers that now run */
    } kind;
    bool is_early; /* these consumers rely on the kept fields, and not yet on the added ones */

    /* Of the fields that the plan touches, those that producers fill or consumers rely on. A path
     * starts at the root, and a record's path covers its fields. */
    string_list paths;
};

typedef VECTOR(struct action) action_list;

/* A file that a step changes. */
struct step_file {
    const struct document *document; /* that it replaces */
    struct bytes content;            /* as it is saved */
    const char *written;             /* where, if it was */
};

struct step {
    size_t number; /* from 1 */
    const struct release *previous;
    const struct release *release; /* it has the new release's files, in the same order */
    move_list moves;
    bool has_other_changes; /* compatible ones, which no move tells of */
    unsigned breaks; /* the protected directions that only the order of deployment keeps safe */

    /* The simulation fills these in. */
    action_list rollout;
    size_t own_actions; /* those after so many are waits that only a further step needs */
    field_list added;   /* its fields that the previous release lacks */
    field_list removed; /* the reverse */
    field_list kept;    /* its fields that the next step removes, so consumers stop reading them */

    /* The review fills these in. */
    VECTOR(struct step_file) files;
    finding_list findings; /* what `check` will say of the step */
    bool needs_acceptance; /* to pass `check` */
    finding_list holds;    /* the errors that hold it back until the known readers have changed */
    string_list awaited; /* the known consumers whose readers this or a later step does not suit */

    /* In sentences, which quote the schemas' text as it is. */
    string_list changes;      /* one for each kind of move */
    string_list every_change; /* one for each move */
    string_list notes;        /* what to know before the release */
    string_list instructions; /* the rollout */
    size_t own_instructions;
    const char *stop; /* on what terms this step can be the last; NULL if on none */
};

typedef VECTOR(struct step) step_list;

enum {
    MOST_STEPS = 8 /* no move takes more than four, so more go in circles */
};

struct migration {
    struct arena *arena;
    struct error *error; /* why a function that takes the migration has failed */
    const struct release *old_release, *new_release;
    unsigned mode;           /* the directions that are protected */
    int32_t transitive_days; /* as in a policy */
    bool is_list_of_types;   /* a top-level array is never published as a union, so it may grow */

    step_list steps;       /* the last is the new release itself */
    size_t advised_steps;  /* any after so many only win back the name of a field */
    const char *headline;  /* "`saldo` from int to long takes 2 releases, under a new name." */
    const char *obstacle;  /* why there are no steps; else NULL */
    finding_list blockers; /* the breaks of the step before which the review ended the plan */
    bool passes_at_once;   /* the checker would accept the new release as it is */

    /* The new release at once, if that breaks one direction and an order of deployment makes it
     * safe; else NULL. It has no moves, files or findings. */
    struct step *shortcut;
    const struct type *new_branch; /* a union's, which makes the shortcut the sensible way */

    /* For the report. All but the subject are left for the caller, and are optional. */
    const char *subject;         /* at a registry; NULL if the topic is unknown */
    struct compatibility level;  /* the subject's, if the registry was asked */
    const char *check_arguments; /* what makes `check` see the change as this run did */
    const char *folder;          /* to which the steps were written */
};

/* For a plan's only job, which must have an old version. NULL if either version is unusable, or
 * past a limit. */
struct migration *migration_make(struct arena *arena, const struct plan *plan, struct error *error);

void write_migration_text(struct buffer *out, const struct migration *migration);
void write_migration_json(struct buffer *out, const struct migration *migration);

/* Whether the finding is an error that a migration could avoid. */
bool finding_is_break(const struct finding *finding);

/* ---- The stages of migration_make, in their order. */

/* Finds the two releases. */
bool migration_gather(struct migration *migration, const struct plan *plan);

/* Finds the steps and their rollouts. JSON text goes in, and JSON text comes out. */
bool migration_plan(struct migration *migration);

/* Makes documents of each step's text, which the analysis judges as `check` will when they are
 * released. The migration ends before the first step that has a break. */
bool migration_review(struct migration *migration, const struct plan *plan);

/* Puts it into words. */
void migration_describe(struct migration *migration);

/* ---- The simulation that proves the steps' rollouts. At its start, everyone runs the old release,
 * and the topic holds only its events. */

/* NULL past a limit. */
struct simulation *simulation_start(const struct migration *migration, step_list steps);

/* Gives the steps safe rollouts with the fewest waits. False if there are none. */
bool rollouts_find(const struct simulation *simulation);

/* Plays the rollouts, and lets every consumer meet every event that the waits allow. False if one
 * fails, misreads a value, or relies on a field that is not filled. */
bool rollouts_are_safe(const struct simulation *simulation);

bool waits_for_retention(const struct step *step);

#endif
