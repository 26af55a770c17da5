/* Where a step's text leaves the planner: it becomes documents, which the analysis judges as
 * `check` will when they are released. */
#ifndef AVROLINT_MIGRATE_REVIEW_H
#define AVROLINT_MIGRATE_REVIEW_H

#include "analysis/plan.h"
#include "migrate/migration.h"

/* Fills in each step's files and findings. The migration ends before the first step that has a
 * break, whose findings become its blockers. `plan` is the one that the request was made from. */
bool migration_review(struct arena *arena, const struct plan *plan,
                      const struct migration_request *request, struct migration *migration,
                      struct error *error);

/* Whether the finding is an error that a migration could avoid. */
bool finding_is_break(const struct finding *finding);

#endif
