/* What promoting an environment to the next would do, as `check` would judge it. */
#ifndef AVROLINT_CATALOGUE_MODEL_PROMOTION_H
#define AVROLINT_CATALOGUE_MODEL_PROMOTION_H

#include "catalogue/model/model.h"
#include "workspace/workspace.h"

/* Fills in the updates and effects of the environment at that index, which is not the last. */
bool promotion_judge(struct workspace *workspace, struct catalogue *catalogue, size_t at,
                     struct error *error);

#endif
