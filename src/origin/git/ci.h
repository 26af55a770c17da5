/* What CI servers, git and pre-commit say in the environment. */
#ifndef AVROLINT_ORIGIN_GIT_CI_H
#define AVROLINT_ORIGIN_GIT_CI_H

#include "base/arena.h"

#include <stdbool.h>

/* NULL if it is unset or empty. */
const char *ci_variable(const char *name);

bool ci_is_running(void);

/* The branch that a pull request is to be merged into, or NULL. */
const char *ci_target_branch(void);

/* The commit that a merge request or a merge queue's entry starts from, or NULL. */
const char *ci_target_commit(struct arena *arena);

/* The commit that this branch was last built at, or NULL. */
const char *ci_previous_commit(struct arena *arena);

/* The commit that the `git merge` which started this hook is merging in, or NULL. Git writes
 * MERGE_HEAD only after the pre-merge-commit hook has run. */
const char *ci_incoming_commit(struct arena *arena);

#endif
