/* Notices of the earlier versions that "transitive" cannot reach. */
#ifndef AVROLINT_CHECK_UNTRACED_H
#define AVROLINT_CHECK_UNTRACED_H

#include "check/planner.h"

/* The history lists neither the files inside a submodule nor the edits to a link's target. */
void notice_untraced_file(const struct planner *planner, const struct file *file);

/* Call it for a commit that changed a schema which is being followed. */
void notice_untraced_merge(const struct planner *planner, const struct commit *commit);

#endif
