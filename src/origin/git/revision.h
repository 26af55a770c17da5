/* The files of a commit, and how commits differ. All of it belongs to the run's arena. */
#ifndef AVROLINT_ORIGIN_GIT_REVISION_H
#define AVROLINT_ORIGIN_GIT_REVISION_H

#include "origin/origin.h"

#include <time.h>

/* The files are named PREFIX:path, or by their path if `prefix` is NULL. A NULL commit has none.
 * `git` is the run's, or a submodule's. */
struct origin *revision_origin(struct run *run, struct git *git, const char *commit,
                               const char *prefix, struct error *error);

/* Runs one of git's raw diffs. The two sides' files are named by those prefixes. */
struct raw_diff {
    const char *command;
    const char *old_prefix, *new_prefix;
    struct exclusion exclusion; /* what may be unmerged */
};
bool revision_diff(struct run *run, struct raw_diff diff, file_change_list *changes,
                   struct error *error);

/* What one commit did to the schemas and the configurations. */
struct commit {
    time_t date;
    const char *parent; /* the first, abbreviated; "" if there is none */
    const char *merged; /* for a merge, the branch that its message says was merged in; or NULL */
    file_change_list changes;
    file_change_list config_changes;
};

typedef VECTOR(struct commit) commit_list;

/* The first-parent history from `commit` back, the latest first. `limit` is an option of git log,
 * or "". */
bool revision_history(struct run *run, const char *commit, const char *limit, commit_list *commits,
                      struct error *error);

/* Fails if a file that matters to a check is the one that is unmerged. */
bool check_merged(struct run *run, const char *path, struct exclusion exclusion,
                  struct error *error);

#endif
