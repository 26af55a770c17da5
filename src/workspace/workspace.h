/* Finds the policy for each file of one side of a run. It belongs to the run's arena. */
#ifndef AVROLINT_WORKSPACE_WORKSPACE_H
#define AVROLINT_WORKSPACE_WORKSPACE_H

#include "origin/origin.h"
#include "workspace/snapshot.h"

struct workspace {
    struct run *run;
    const struct policy_options *options;
    name_check *check_rule_name;

    /* The current folder's. It also serves a pipe, and a file with no configuration above it. */
    const struct policy *policy;

    /* The new side's configurations are those on disk, and else those of its origin, which may be
     * NULL. The old side's are those of its origin, and else those of `newer`. */
    const struct origin *origin;
    struct workspace *newer;

    VECTOR(const struct config *) configs; /* all that have been read */
    accepted_list accepted;
    struct table by_folder, by_path;

    /* Files come folder by folder, so the last answer of workspace_policy is mostly the next. */
    struct bytes last_folder; /* with its slash */
    const struct policy *last_policy;

    struct table policies;   /* by what each was derived from */
    struct table *documents; /* by file. Both sides share it, so each file is read once. */
};

struct workspace *workspace_open(struct run *run, const struct policy_options *options,
                                 name_check *check_rule_name, struct error *error);

/* The workspace of the old side. */
struct workspace *workspace_before(struct workspace *newer, const struct origin *origin);

/* For an origin that may have configurations which the disk lacks, as a sparse checkout does. */
void workspace_set_origin(struct workspace *workspace, const struct origin *origin);

/* The policy of a file at this path, before any override. */
const struct policy *workspace_policy(struct workspace *workspace, const char *path,
                                      struct error *error);

/* Leaves out what each file's own configuration excludes. */
struct exclusion workspace_exclusion(struct workspace *workspace);

/* A copy of the document with its policy, overrides included. */
const struct document *workspace_govern(struct workspace *workspace,
                                        const struct document *document, struct error *error);

#endif
