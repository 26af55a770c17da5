/* Reading an environment's files from a folder or from git. It belongs to the run's arena. */
#ifndef AVROLINT_CATALOGUE_MODEL_ENVIRONMENT_H
#define AVROLINT_CATALOGUE_MODEL_ENVIRONMENT_H

#include "catalogue/model/model.h"
#include "workspace/workspace.h"

/* `source` is a folder, or else a revision. Each file gets an entry; one that can be parsed is also
 * in the snapshot, and any other has its reason. */
struct environment *environment_read(struct workspace *workspace, const char *name,
                                     const char *source, struct error *error);

/* Leaves the entry out for a reason that is no rule's finding. The texts are copied. */
void entry_leave_out(struct arena *arena, struct entry *entry, enum severity severity,
                     const char *message, const char *help);

#endif
