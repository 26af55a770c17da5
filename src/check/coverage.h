/* Against a registry, most shared types are compared only as parts of the schemas that use them.
 * Results belong to the arena. */
#ifndef AVROLINT_CHECK_COVERAGE_H
#define AVROLINT_CHECK_COVERAGE_H

#include "check/check.h"

/* The documents in the plan's scope and their users, for table_get_pair(document, NULL). */
struct table coverage_wanted(struct arena *arena, const struct plan *plan);

/* The paths of the documents that any job's schema draws on, directly or not. */
struct table coverage_used(struct arena *arena, const struct plan *plan);

/* Marks the unpaired jobs whose types a compared schema draws on. */
void coverage_mark(struct arena *arena, struct plan *plan);

#endif
