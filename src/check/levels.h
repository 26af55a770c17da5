/* What a subject's compatibility level adds to a plan. */
#ifndef AVROLINT_CHECK_LEVELS_H
#define AVROLINT_CHECK_LEVELS_H

#include "check/check.h"

/* Each job that has a registry's version among its olds also protects the directions that the
 * version's subject does. With `adds_history`, it gets the subject's earlier versions too, if the
 * level or its own policy is transitive and its schema differs from that version. Other jobs stay
 * as they are, and cost no request. */
bool plan_obey_levels(struct workspace *workspace, struct plan *plan, bool adds_history,
                      struct error *error);

#endif
