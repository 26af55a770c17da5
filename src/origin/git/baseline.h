/* Which commit `check` compares with. */
#ifndef AVROLINT_ORIGIN_GIT_BASELINE_H
#define AVROLINT_ORIGIN_GIT_BASELINE_H

#include "origin/git/branch.h"
#include "origin/run.h"

/* As the user gave them; any may be NULL. */
struct baseline_request {
    const char *against, *merge_base, *to;
    bool is_staged;
    const string_list *branches; /* the configuration's */
};

struct baseline {
    const char *commit; /* NULL before the first commit */
    const char *label;  /* "origin/main (3f2a91c)" */
    const char *reason; /* how it was chosen */
    const char *to;     /* the commit that is the new side, or NULL */

    const char *branch;  /* the released branch that it is on, without "origin/"; NULL if unknown */
    bool is_by_branches; /* "branches" or its default chose it */
    bool is_pull_request; /* it is the merge base with a pull request's target */
    const char *head;
    branch_list rivals;  /* the released branches and the target; none if --against is given */
    const char *left_at; /* the tip of the branch that `commit` is the merge base with, or NULL */
};

bool baseline_find(struct run *run, struct baseline_request request, struct baseline *baseline,
                   struct error *error);

/* The commit where this branch and a rival parted; NULL if the rival has nothing that it lacks. */
bool baseline_parting(struct run *run, const struct baseline *baseline, struct branch rival,
                      const char **parting, struct error *error);

#endif
