/* The repository's branches, and which of them are released. Results belong to the arena. */
#ifndef AVROLINT_ORIGIN_GIT_BRANCH_H
#define AVROLINT_ORIGIN_GIT_BRANCH_H

#include "origin/git/git.h"

struct branch {
    const char *name; /* "origin/main" */
    const char *commit;
    const char *reference; /* "refs/remotes/origin/HEAD" */
    bool is_checked_out;
};

typedef VECTOR(struct branch) branch_list;

/* Those whose history holds the commit; all of them if it is NULL. */
bool branches_list(struct git *git, const char *commit, branch_list *branches, struct error *error);

/* origin's branch of that name, else the local one, else NULL. */
const struct branch *branch_named(struct arena *arena, const branch_list *all, const char *name);

/* The name without "origin/", which is the same for a local branch and for origin's. */
const char *branch_short_name(const char *name);

/* Those that the patterns name; without patterns, the repository's main branch. */
branch_list branches_released(struct arena *arena, const branch_list *all,
                              const string_list *patterns);

#endif
