/* What git's list of changes leaves out about the work tree: the files that it does not track, and
 * those that it could not look at. */
#ifndef AVROLINT_ORIGIN_GIT_WORK_TREE_H
#define AVROLINT_ORIGIN_GIT_WORK_TREE_H

#include "origin/origin.h"

/* Adds the untracked files to the tracked ones' changes. Fails if a schema may be out of sight. */
bool work_tree_complete(struct run *run, struct exclusion exclusion, file_change_list *changes,
                        struct error *error);

#endif
