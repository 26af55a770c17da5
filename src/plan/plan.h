/* Making the plans of `lint`, `diff` and `check`: this reads all that the analysis will need.
 * Results belong to the run's arena. */
#ifndef AVROLINT_PLAN_PLAN_H
#define AVROLINT_PLAN_PLAN_H

#include "analysis/plan.h"
#include "origin/git/baseline.h"
#include "workspace/workspace.h"

struct check_request {
    struct baseline_request baseline;
    string_list paths;
    bool is_staged;
    bool is_for_fix;
};

bool plan_lint(struct workspace *workspace, const string_list *operands, struct plan *plan,
               struct error *error);
bool plan_diff(struct workspace *workspace, const string_list *operands, struct plan *plan,
               struct error *error);
bool plan_check(struct workspace *workspace, const struct check_request *request, struct plan *plan,
                struct error *error);

/* Fails if the configuration of the current folder, or of a job, names types that are not there. */
bool plan_check_libraries(const struct workspace *workspace, const struct plan *plan,
                          struct error *error);

#endif
