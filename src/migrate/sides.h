/* Where a file's text enters the planner: the two releases of a job. */
#ifndef AVROLINT_MIGRATE_SIDES_H
#define AVROLINT_MIGRATE_SIDES_H

#include "analysis/plan.h"
#include "migrate/migration.h"

/* The request for a plan's only job, which must have an old version. Fails if either version is
 * unusable. */
bool migration_request_of(struct arena *arena, const struct plan *plan,
                          struct migration_request *request, struct error *error);

#endif
