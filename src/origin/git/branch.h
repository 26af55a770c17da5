/* The repository's branches, and which of them are released. Results belong to the arena. */
#ifndef AVROLINT_ORIGIN_GIT_BRANCH_H
#define AVROLINT_ORIGIN_GIT_BRANCH_H

#include "origin/git/git.h"

struct branch {
    const char *name; /* "origin/main" */
    const char *commit;
    const char *reference; /* "refs/remotes/origin/HEAD"; "" for a revision that an option names */
    bool is_checked_out;
};

typedef VECTOR(struct branch) branch_list;

/* Those whose history holds the commit; all of them if it is NULL. A clone's only remote counts as
 * origin, whatever it is called. */
bool branches_list(struct git *git, const char *commit, branch_list *branches, struct error *error);

/* origin's branch of that name, else the local one, else NULL. */
const struct branch *branch_named(struct arena *arena, const branch_list *all, const char *name);

/* The name without origin's, which is the same for a local branch and for origin's. */
const char *branch_short_name(const struct branch *branch);

/* Those that the patterns name; without patterns, the repository's main branch. */
branch_list branches_released(struct arena *arena, const branch_list *all,
                              const string_list *patterns);

/* The remote branches that are called main or master, and are at none of the released commits. */
branch_list branches_like_released(struct arena *arena, const branch_list *all,
                                   const branch_list *released);

#endif
