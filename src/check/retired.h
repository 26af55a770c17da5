/* Schemas that were deleted at one path, and that a file at another may continue: one that was
 * copied from them before, or made again afterwards. A move within one commit is not among them. */
#ifndef AVROLINT_CHECK_RETIRED_H
#define AVROLINT_CHECK_RETIRED_H

#include "check/planner.h"

/* Start with the planner and the commits. Nothing is read until the first question. */
struct retired {
    struct planner *planner;
    const commit_list *commits;
    bool is_indexed, knows_series;
    struct table by_mark, by_series;
    struct table moves; /* by commit */
};

/* Appends the paths of the retired schemas that the document continues. */
bool retired_find(struct retired *retired, const struct document *document, string_list *paths);

/* The paths of the retired files in that path's series, such as a version that was rolled back. */
string_list retired_siblings(struct retired *retired, const char *path);

#endif
