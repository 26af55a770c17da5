/* An environment that is read from a schema registry. */
#ifndef AVROLINT_CATALOGUE_MODEL_DEPLOYED_H
#define AVROLINT_CATALOGUE_MODEL_DEPLOYED_H

#include "catalogue/model/model.h"
#include "workspace/workspace.h"

/* Each subject's latest version is an entry. NULL on failure. */
struct environment *environment_from_registry(struct workspace *workspace, const char *name,
                                              const char *address, struct error *error);

#endif
