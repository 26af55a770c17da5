/* Whether Avro accepts a plan's schemas: an analysis with only the fatal rules. */
#ifndef AVROLINT_ANALYSIS_USABLE_H
#define AVROLINT_ANALYSIS_USABLE_H

#include "analysis/analysis.h"

bool analyse_fatal(struct arena *arena, const struct plan *plan, struct analysis *analysis,
                   struct error *error);

/* Fails with the first such finding as its error. */
bool require_usable(struct arena *arena, const struct plan *plan, struct error *error);

#endif
