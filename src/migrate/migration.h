/* The releases that lead from one schema to an incompatible one, each compatible with the one
 * before. Planning reads and writes nothing: JSON text goes in, and JSON text comes out. */
#ifndef AVROLINT_MIGRATE_MIGRATION_H
#define AVROLINT_MIGRATE_MIGRATION_H

#include "finding/finding.h"
#include "migrate/move.h"
#include "migrate/release.h"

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
    const struct release *release; /* it has the new release's files, in the same order */
    move_list moves;
    bool has_other_changes; /* compatible ones, which no move tells of */

    /* migration_review fills these in. */
    VECTOR(struct step_file) files;
    finding_list findings; /* what `check` will say of the step */
};

/* Who upgrades first, if the new schema is released at once. */
enum shortcut {
    SHORTCUT_NONE,
    SHORTCUT_CONSUMERS,
    SHORTCUT_PRODUCERS,
};

struct migration {
    VECTOR(struct step) steps; /* the last is the new release itself */
    const char *obstacle;      /* why there are no steps; else NULL */
    finding_list blockers;     /* the breaks of the step before which a review ended the plan */
    bool passes_at_once;       /* the checker would accept the new release as it is */
    enum shortcut shortcut;
    bool shortcut_loses_values;    /* those of a field that seems to be renamed */
    const struct type *new_branch; /* a union's, which makes the shortcut the sensible way */
};

/* Fails only past a limit. The migration belongs to the arena, and borrows the releases. */
bool migration_plan(struct arena *arena, const struct migration_request *request,
                    struct migration *migration, struct error *error);

/* Whether `check` will fail on the step until that is accepted. */
bool step_needs_acceptance(const struct step *step);

#endif
