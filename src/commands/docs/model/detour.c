#include "commands/docs/model/model.h"

#include "commands/migrate/migrate.h"

/* Each step of a plan is reviewed against the whole environment, so a plan for every schema would
 * cost the square of their number. */
enum {
    MOST_PLANS = 30
};

struct planner {
    struct arena *arena;
    const struct plan *plan;
    struct table jobs; /* those with an old version, by their document's name */
    size_t planned;
};

static void write_plan(struct buffer *out, const struct plan *whole, struct job job)
{
    struct arena *arena = out->arena;
    struct plan plan = *whole;
    plan.jobs.items = &job;
    plan.jobs.count = 1;
    struct migration_request request;
    struct migration migration;
    struct error obstacle = {0};
    if (!migration_request_of(arena, &plan, &request, &obstacle) ||
        !migration_plan(arena, &request, &migration, &obstacle) ||
        !migration_review(arena, &plan, &request, &migration, &obstacle)) {
        buffer_printf(out, "There is no plan: %s.\n", obstacle.message);
        return;
    }
    struct migration_report report = migration_report_of(arena, &job, &request, &migration);
    write_migration_text(out, &report);
}

/* A file that has no job of its own, such as a library, is planned through its user. */
static bool needs_plan(const struct planner *planner, const struct update *update)
{
    for (size_t i = 0; i < update->findings.count; i++) {
        const struct finding *finding = update->findings.items[i];
        if (finding->rule && finding_is_break(finding) &&
            (text_equal(finding->place.file, update->files.items[0]) ||
             !table_get(&planner->jobs, finding->place.file)))
            return true;
    }
    return false;
}

static void plan_updates(struct planner *planner, const update_list *updates)
{
    for (size_t i = 0; i < updates->count; i++) {
        struct update *update = updates->items[i];
        const struct job *job = table_get(&planner->jobs, update->files.items[0]);
        if (!job || !needs_plan(planner, update))
            continue;
        update->lacks_plan = planner->planned++ >= MOST_PLANS;
        if (update->lacks_plan)
            continue;
        struct arena scratch = {0};
        struct buffer text = {.arena = &scratch};
        write_plan(&text, planner->plan, *job);
        update->plan = arena_strdup(planner->arena, buffer_text(&text));
        arena_free(&scratch);
    }
}

void detours_plan(struct catalogue *catalogue, size_t at, const struct plan *plan)
{
    struct planner planner = {.arena = catalogue->arena, .plan = plan};
    for (size_t i = 0; i < plan->jobs.count; i++)
        if (plan->jobs.items[i].olds.count > 0)
            *table_slot(planner.arena, &planner.jobs, plan->jobs.items[i].document->name) =
                &plan->jobs.items[i];
    plan_updates(&planner, &catalogue->environments.items[at]->other_updates);
    for (size_t i = 0; i < catalogue->topics.count; i++)
        plan_updates(&planner, &catalogue->topics.items[i]->listings[at].updates);
}
