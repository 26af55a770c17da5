/* One run of the engine, whose findings are then handed out to the entries that they concern.
 * Results belong to the project's arena. */
#ifndef AVROLINT_CATALOGUE_MODEL_INQUIRY_H
#define AVROLINT_CATALOGUE_MODEL_INQUIRY_H

#include "engine/plan.h"

struct inquiry {
    struct table by_path; /* a finding_list for each file that has findings */
    size_t accepted;
};

/* Runs only the rules that pass the test. */
bool inquiry_run(struct inquiry *inquiry, const struct settings *settings, const struct plan *plan,
                 bool (*is_wanted)(const struct rule *), struct error *error);

finding_list inquiry_findings(const struct inquiry *inquiry, const struct schema *schema);

#endif
