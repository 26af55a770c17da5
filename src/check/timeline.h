/* The repository at a commit other than the baseline, kept as what differs from the baseline. A
 * whole snapshot for each commit would take memory in proportion to the files times the commits. */
#ifndef AVROLINT_CHECK_TIMELINE_H
#define AVROLINT_CHECK_TIMELINE_H

#include "check/planner.h"

/* Start with {.planner = planner}, which stands for the baseline itself. */
struct timeline {
    struct planner *planner;
    struct table overlay;  /* by path: a struct file_change, whose `before` stands there now */
    file_list unindexed;   /* the overlay's files that `definers` does not know yet */
    struct table definers; /* by full name: the paths where a file of the overlay defined it */
};

/* Puts each change's `before` at its path. The list must outlive the timeline. */
void timeline_undo(struct timeline *timeline, const file_change_list *changes);

/* The schema at that path, in a snapshot of just the documents that it draws on. The version's
 * document is NULL if there is no file, or only one that is no JSON and so never wrote an event. */
bool timeline_version(struct timeline *timeline, const char *path, struct version *version);

/* Finds the files that the changes move. `moves` leads from each of the two paths to the other. */
bool moves_find(struct planner *planner, const file_change_list *changes, struct table *moves);

/* Finds the types that the changes take out of files. `homes` leads from each one's full name to a
 * document_list of those files, as they were. */
bool departures_find(struct planner *planner, const file_change_list *changes, struct table *homes);

#endif
