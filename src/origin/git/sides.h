/* The two sides of a check in a git repository. All of it belongs to the run's arena. */
#ifndef AVROLINT_ORIGIN_GIT_SIDES_H
#define AVROLINT_ORIGIN_GIT_SIDES_H

#include "origin/git/baseline.h"
#include "origin/origin.h"

/* The new side is the baseline's `to`, else the index if `is_staged`, else the work tree. If no
 * file differs, both sides are left empty. */
bool sides_from_git(struct run *run, const struct baseline *baseline, bool is_staged,
                    struct exclusion exclusion, struct sides *sides, struct error *error);

#endif
