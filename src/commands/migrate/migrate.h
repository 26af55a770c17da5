/* Planning the safe releases that lead to a breaking change. */
#ifndef AVROLINT_COMMANDS_MIGRATE_MIGRATE_H
#define AVROLINT_COMMANDS_MIGRATE_MIGRATE_H

#include "check/check.h"
#include "commands/migrate/rollout.h"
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
    bool lacks_unknown;          /* the new schema's enum has no default that means nothing */
    bool is_for_now;             /* a later step drops that default again */
    bool is_guess;               /* the rename is inferred: no alias declares it */
    bool saves_values;           /* the checker can do without it, but values would be lost */
};

typedef VECTOR(struct move *) move_list;

static inline bool move_holds_back(const struct move *move)
{
    return move->kind <= MOVE_WAIT;
}

/* ---- One version of a schema, with the files that define its shared types. */

struct release {
    VECTOR(const struct schema *) files; /* the schema's own comes first */
    struct table types;                  /* of all files, by full name */
};

/* The release borrows the schema, which must be linked. */
void release_add(struct arena *arena, struct release *release, const struct schema *file);

/* The files of `model` with other JSON, one text for each. NULL if a text passes a limit, or if a
 * file is IDL and that cannot say it. */
const struct release *release_parse(struct arena *arena, const struct release *model,
                                    const string_list *texts, struct error *error);

const struct type *release_root(const struct release *release);
const struct type *release_type(const struct release *release, const char *full_name);

/* ---- The releases that lead from one schema to an incompatible one, each compatible with the one
 * before. Planning reads and writes nothing: JSON text goes in, and JSON text comes out. */

struct migration_request {
    const struct release *old_release, *new_release;
    unsigned mode;         /* the directions that are protected */
    bool is_transitive;    /* every earlier version counts, so no alias can carry a rename */
    bool is_list_of_types; /* a top-level array is never published as a union, so it may grow */
};

/* A file that a step changes. */
struct step_file {
    const char *path, *replaces; /* of the new release's file: absolute, and as shown to the user */
    struct bytes content;        /* as it is saved */
    const char *written;         /* where, if it was */
};

struct step {
    const struct release *previous;
    const struct release *release; /* it has the new release's files, in the same order */
    move_list moves;
    bool has_other_changes; /* compatible ones, which no move tells of */
    unsigned breaks; /* the protected directions that only the order of deployment keeps safe */
    struct rollout rollout;

    /* migration_review fills these in. */
    VECTOR(struct step_file) files;
    finding_list findings; /* what `check` will say of the step */
    finding_list holds;    /* the errors that hold it back until the known readers have changed */
    string_list awaited; /* the known consumers whose readers this or a later step does not suit */
};

struct migration {
    VECTOR(struct step) steps; /* the last is the new release itself */
    const char *obstacle;      /* why there are no steps; else NULL */
    finding_list blockers;     /* the breaks of the step before which a review ended the plan */
    bool passes_at_once;       /* the checker would accept the new release as it is */

    /* The new release at once, if that breaks one direction and an order of deployment makes it
     * safe; else NULL. It has no moves, files or findings. */
    struct step *shortcut;
    const struct type *new_branch; /* a union's, which makes the shortcut the sensible way */
};

/* Fails only past a limit. The migration belongs to the arena, and borrows the releases. */
bool migration_plan(struct arena *arena, const struct migration_request *request,
                    struct migration *migration, struct error *error);

/* Ends the plan after that many steps. */
void migration_cut(struct migration *migration, size_t count);

/* Whether `check` will fail on the step until that is accepted. */
bool step_needs_acceptance(const struct step *step);

/* ---- Where a step's text leaves the planner: it becomes documents, which the analysis judges as
 * `check` will when they are released. */

/* Fills in each step's files and findings. The migration ends before the first step that has a
 * break, whose findings become its blockers. `plan` is the one that the request was made from. */
bool migration_review(struct arena *arena, const struct plan *plan,
                      const struct migration_request *request, struct migration *migration,
                      struct error *error);

/* Whether the finding is an error that a migration could avoid. */
bool finding_is_break(const struct finding *finding);

/* ---- Where a file's text enters the planner: the two releases of a job. */

/* The request for a plan's only job, which must have an old version. Fails if either version is
 * unusable. */
bool migration_request_of(struct arena *arena, const struct plan *plan,
                          struct migration_request *request, struct error *error);

/* ---- A migration in words: what each step changes, what people must do, and what to wait for. The
 * sentences belong to the arena, and quote the schemas' text as it is. */

struct instructions {
    string_list changes;      /* one sentence for each kind of move */
    string_list every_change; /* one for each move */
    string_list notes;        /* what to know before the release */
    string_list rollout;      /* the actions, in order */
    size_t own_count;         /* the sentences after these only prepare the next step */
    const char *stop;         /* on what terms this step can be the last; NULL if on none */
};

struct instructions step_instructions(struct arena *arena, const struct migration *migration,
                                      size_t index);

/* The sentences for a step's rollout alone. */
struct instructions rollout_instructions(struct arena *arena, const struct step *step);

/* How many steps the plan advises. Any after those only win back the name of a field. */
size_t migration_advised_steps(struct arena *arena, const struct migration *migration);

/* "`saldo` from int to long takes 2 releases, under a new name." There must be a step. */
const char *migration_headline(struct arena *arena, const struct migration *migration);

/* ---- A migration, for people and for programs. Both append to a buffer, and use its arena. */

struct migration_report {
    const struct migration *migration;
    unsigned mode;
    int32_t transitive_days;     /* as in a policy */
    const char *subject;         /* at a registry; NULL if the topic is unknown */
    struct compatibility level;  /* the subject's; it has no name unless the registry was asked */
    const char *check_arguments; /* what makes `check` see the change as this run did, or "" */
    const char *folder;          /* to which the steps were written, or NULL */
};

/* The report on a job's migration, with no level, no arguments for `check` and no folder. */
struct migration_report migration_report_of(struct arena *arena, const struct job *job,
                                            const struct migration_request *request,
                                            const struct migration *migration);

void write_migration_text(struct buffer *out, const struct migration_report *report);
void write_migration_json(struct buffer *out, const struct migration_report *report);

/* The command that a step needs to pass `check`; NULL if it passes as it is. */
const char *step_accept_command(struct arena *arena, const struct migration_report *report,
                                const struct step *step);

/* What to say of a plan that waits for retention before a further step; NULL if nothing. */
const char *retention_advice(struct arena *arena, const struct migration_report *report);

/* "consumers" or "producers": who deploys a step first that has breaks. */
const char *who_goes_first(const struct step *step);

#endif
