/* The steps of planning a check that the catalogue's promotions share, so that the two agree. */
#ifndef AVROLINT_CHECK_PROMOTION_H
#define AVROLINT_CHECK_PROMOTION_H

#include "check/check.h"
#include "subject/pairing.h"

/* One environment, as one side of a promotion. */
struct stage {
    struct side side;
    struct workspace *workspace; /* that gave its documents their policies */
    struct origin *origin;       /* NULL for a registry */
    const char *commit;          /* NULL unless it is a revision */
};

/* Gives the jobs the earlier versions that `check` would, and lists the notices that it would give.
 */
bool plan_promotion(struct plan *plan, struct stage before, struct stage after,
                    string_list *notices, struct error *error);

#endif
