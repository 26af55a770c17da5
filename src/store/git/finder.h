/* What the steps of finding the baseline share. Nothing outside this folder needs it. */
#ifndef AVROLINT_STORE_GIT_FINDER_H
#define AVROLINT_STORE_GIT_FINDER_H

#include "store/git/git.h"

struct finder {
    struct run *run;
    struct git *git;
    const string_list *patterns; /* of the released branches */
    const char *head;            /* NULL before the first commit */
    const char *head_name;
    const char *merge_head;
    bool is_staged;
    struct baseline *baseline;
    struct error *error;
};

/* The nearest commit that this branch shares with any of those, or NULL. During a merge, what is
 * being merged in counts as part of this branch. */
bool find_merge_base(struct finder *finder, const branch_list *branches, const char **base);

/* If the target has moved on in a way that matters, makes its tip the baseline, and the result of
 * the merge the new side. The baseline is the merge base so far. */
bool merge_with_target(struct finder *finder, struct branch target);

#endif
