/* One analysis, whose findings are then handed out to the entries that they concern.
 * Results belong to the run's arena. */
#ifndef AVROLINT_CATALOGUE_MODEL_VERDICTS_H
#define AVROLINT_CATALOGUE_MODEL_VERDICTS_H

#include "analysis/analysis.h"

struct verdicts {
    finding_list all;
    struct table by_path; /* a finding_list for each file that has findings */
    size_t accepted;
    bool has_fatal; /* some file cannot be used */
};

bool verdicts_find(struct verdicts *verdicts, struct arena *arena, const struct plan *plan,
                   struct analysis_request request, struct error *error);

finding_list verdicts_on(const struct verdicts *verdicts, const struct schema *schema);

#endif
