/* The way around each break of a promotion, as `migrate` plans it. */
#ifndef AVROLINT_CATALOGUE_MODEL_DETOUR_H
#define AVROLINT_CATALOGUE_MODEL_DETOUR_H

#include "analysis/plan.h"
#include "catalogue/model/model.h"

/* Gives a plan to the judged updates of the environment at that index. A shared type's break is
 * planned in its own file, once for all its users. */
void detours_plan(struct catalogue *catalogue, size_t at, const struct plan *plan);

#endif
