#include "check/promotion.h"

#include "check/planner.h"

static bool has_transitive_job(const struct plan *plan)
{
    for (size_t i = 0; i < plan->jobs.count; i++)
        if (plan->jobs.items[i].document->policy->transitive_days > 0)
            return true;
    return false;
}

/* The history is followed by path, which takes two sides whose paths start at the same folder. */
static bool add_what_check_knows(struct planner *planner, const char *commit)
{
    if (text_equal(planner->before.top, planner->after.top))
        planner->baseline.commit = commit;
    else if (commit && has_transitive_job(planner->plan))
        run_notice(planner->run, "only the whole project can be compared with its history, so "
                                 "\"transitive\" found no earlier versions");
    if (!add_memory(planner))
        return false;
    add_policy_notices(planner);
    add_pairing_notices(planner);
    return true;
}

bool plan_promotion(struct plan *plan, struct stage before, struct stage after,
                    string_list *notices, struct error *error)
{
    /* A registry's earlier versions come with its levels, in plan/levels.c. */
    if (!before.origin)
        return true;
    struct run *run = after.workspace->run;
    struct planner planner = {
        .request = &(struct check_request){.is_staged = false},
        .run = run,
        .workspace = after.workspace,
        .old_workspace = before.workspace,
        .baseline = {.label = before.origin->label},
        .sides = {.before = before.origin,
                  .after = after.origin ? after.origin : origin_new(run, "", after.side.top)},
        .before = before.side,
        .after = after.side,
        .plan = plan,
        .error = error};
    /* These notices are about one promotion, and so are kept apart from the run's. */
    string_list of_run = run->notices;
    run->notices = *notices;
    bool done = add_what_check_knows(&planner, before.commit);
    *notices = run->notices;
    run->notices = of_run;
    return done;
}
