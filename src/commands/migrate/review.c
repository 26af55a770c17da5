/* Asks what `check` will say of each step when it is released. */
#include "commands/migrate/draft.h"

struct reviewer {
    struct arena *arena;
    struct migration *migration;
    const struct plan *plan;
    struct step *step;
    version_list released; /* the steps before it, the nearest first, and then the old versions */
    struct table told; /* the findings about readers that an earlier step has, by their messages */
};

static bool judges_changes(const struct rule *rule)
{
    return rule->group == GROUP_EVOLUTION || rule->group == GROUP_RUNTIME;
}

bool finding_is_break(const struct finding *finding)
{
    return finding->severity == SEVERITY_ERROR && finding->breaks != 0 &&
           judges_changes(finding->rule);
}

/* ---- The step's files. */

/* What the previous release has in place of a new document. A shared type's file may lie in another
 * folder there. */
static const struct document *predecessor_of(const struct reviewer *reviewer,
                                             const struct document *document)
{
    struct version previous = reviewer->released.items[0];
    if (document == reviewer->plan->jobs.items[0].document)
        return previous.document;
    const struct document *same = snapshot_find(previous.snapshot, document->path);
    if (same || document->outline.defines.count == 0)
        return same;
    return nearest_definer(previous.snapshot, previous.document,
                           document->outline.defines.items[0]);
}

/* The new side's document of a file, with the text that the step gives it. NULL past a limit. */
static const struct document *add_file(struct reviewer *reviewer, const struct source *source)
{
    struct arena *arena = reviewer->arena;
    struct step *step = reviewer->step;
    const struct schema *target =
        table_get(&reviewer->migration->new_release->by_path, source->path);
    const struct document *newest = snapshot_find(reviewer->plan->snapshot, source->path);
    const struct document *document = newest;
    struct bytes content = newest->saved;
    if (!bytes_equal(source->text, target->source->text)) {
        struct encoding encoding = encoding_decode(arena, newest->saved).encoding;
        content = encoding_encode(arena, encoding, source_written_text(source));
        if (!(document = document_edited(arena, newest, content, reviewer->migration->error)))
            return NULL;
    }
    /* The first step starts from the work tree, which holds the new schema, and also lists what it
     * changes of the old one. Each later step starts from the one before. */
    const struct document *before = predecessor_of(reviewer, newest);
    bool is_changed = step->number == 1 ? document != newest || !before ||
                                              !is_same_text(before->text, newest->text)
                                        : !bytes_equal(before->text, document->text);
    if (is_changed || step->release->files.count == 1)
        PUSH(arena, &step->files, (struct step_file){newest, content, NULL});
    return document;
}

/* ---- The step's job. */

/* Within a window of days, `check` holds a step back until the earlier ones no longer count. */
static void choose_olds(const struct reviewer *reviewer, struct job *job)
{
    bool is_first = reviewer->step->number == 1;
    int32_t days = reviewer->migration->transitive_days;
    job->links.count = 0;
    if (days == ALL_HISTORY)
        job->olds = reviewer->released;
    else if (days > 0 || !is_first)
        job->olds = (version_list){reviewer->released.items, 1, 1};
    if (is_first)
        return;
    job->rivals.count = job->rivals.capacity = 0;
    for (size_t i = job->olds.count; i < reviewer->released.count; i++)
        PUSH(reviewer->arena, &job->rivals, (struct rival){.version = reviewer->released.items[i]});
    FOR_EACH (struct rival rival, reviewer->plan->jobs.items[0].rivals)
        if (!rival.branch)
            PUSH(reviewer->arena, &job->rivals, rival);
}

static bool drops(const struct release *before, const struct release *after, const char *name)
{
    return name && release_type(before, name) && !release_type(after, name);
}

/* A subject ends in the step that drops its root, if one does; else in the first. */
static ending_list endings_in_step(const struct reviewer *reviewer)
{
    const struct migration *migration = reviewer->migration;
    const struct step *step = reviewer->step;
    ending_list endings = {0};
    FOR_EACH (struct ending ending, reviewer->plan->jobs.items[0].endings)
        if (drops(migration->old_release, migration->new_release, ending.name)
                ? drops(step->previous, step->release, ending.name)
                : step->number == 1)
            PUSH(reviewer->arena, &endings, ending);
    return endings;
}

static struct plan plan_of_step(const struct reviewer *reviewer, document_list documents)
{
    struct plan plan = plan_replace(reviewer->arena, reviewer->plan, documents);
    struct job *job = &plan.jobs.items[0];
    plan.released = reviewer->released.items[0].snapshot;
    job->kind = JOB_TOUCHED;
    job->endings = endings_in_step(reviewer);
    choose_olds(reviewer, job);

    /* Only the writer's side of each subscription is under review. */
    plan.subscriptions.count = plan.subscriptions.capacity = 0;
    FOR_EACH (struct subscription subscription, reviewer->plan->subscriptions) {
        subscription.released = subscription.reader;
        subscription.is_examined = false;
        PUSH(reviewer->arena, &plan.subscriptions, subscription);
    }
    return plan;
}

/* That job's comparison covers the types of other files, but their history takes jobs of their own.
 */
static struct plan plan_of_shared_files(const struct reviewer *reviewer, const struct plan *own)
{
    struct plan plan = {.snapshot = own->snapshot, .released = own->released};
    FOR_EACH_AT (const struct step_file *file, reviewer->step->files) {
        struct job job = {.document = snapshot_find(plan.snapshot, file->document->path)};
        FOR_EACH_AT (const struct version *released, reviewer->released) {
            struct version version = {released->snapshot,
                                      snapshot_find(released->snapshot, job.document->path)};
            if (version.document && released == reviewer->released.items)
                PUSH(reviewer->arena, &job.olds, version);
            else if (version.document)
                PUSH(reviewer->arena, &job.rivals, (struct rival){.version = version});
        }
        if (job.olds.count > 0 && job.document != own->jobs.items[0].document)
            PUSH(reviewer->arena, &plan.jobs, job);
    }
    return plan;
}

static bool looks_at_history(const struct rule *rule)
{
    return rule->on_clash != NULL;
}

/* ---- The step's findings. */

static bool is_blocker(const struct step *step, const struct finding *finding)
{
    /* The planner leaves a step no break but in the top-level branches, which its rollout deals
     * with. */
    static const char *const branch_rules[] = {"union-branch-added", "union-branch-removed",
                                               "schema-deleted", NULL};
    const struct rule *rule = finding->rule;
    bool is_made_safe = step->breaks && text_is_among(finding->rule_id, branch_rules) &&
                        (!finding->path || !*finding->path);
    bool is_about_change = judges_changes(rule) && !rule->on_unreadable && !rule->on_deletion;
    return finding->severity == SEVERITY_ERROR &&
           (rule->is_fatal || (is_about_change && !is_made_safe));
}

/* A step's readers are compared with the old version, so each later step repeats its findings. The
 * plan may also have the readers of schemas that are no part of this migration. */
static void take_reader_finding(struct reviewer *reviewer, struct finding *finding)
{
    struct step *step = reviewer->step;
    if (!table_get(&step->release->by_path, finding->place.path) ||
        !table_add(reviewer->arena, &reviewer->told, finding->message))
        return;
    APPEND(reviewer->arena, &step->awaited, finding->consumers);
    if (finding->severity == SEVERITY_ERROR)
        PUSH(reviewer->arena, &step->holds, finding);
}

/* What the old version already had, or any schema without a topic has, is no news. */
static void take_finding(struct reviewer *reviewer, struct finding *finding)
{
    if (is_blocker(reviewer->step, finding))
        PUSH(reviewer->arena, &reviewer->migration->blockers, finding);
    else if (finding->is_inherited || finding->rule->on_topicless)
        return;
    else if (finding->rule->on_misreading)
        take_reader_finding(reviewer, finding);
    else if (finding->severity >= SEVERITY_WARNING)
        PUSH(reviewer->arena, &reviewer->step->findings, finding);
}

static bool review_step(struct reviewer *reviewer)
{
    struct arena *arena = reviewer->arena;
    struct step *step = reviewer->step;
    document_list documents = {0};
    FOR_EACH (const struct schema *file, step->release->files) {
        const struct document *document = add_file(reviewer, file->source);
        if (!document)
            return false;
        PUSH(arena, &documents, document);
    }
    struct plan plan = plan_of_step(reviewer, documents);
    struct plan shared = plan_of_shared_files(reviewer, &plan);
    struct analysis analysis, shared_analysis;
    struct error *error = reviewer->migration->error;
    if (!analyse(arena, &plan, (struct analysis_request){0}, &analysis, error) ||
        !analyse(arena, &shared, (struct analysis_request){.is_wanted = looks_at_history},
                 &shared_analysis, error))
        return false;
    finding_list findings = outcome_of(arena, &plan, &analysis, (finding_list){0}).findings;
    FOR_EACH (struct finding *finding, findings)
        take_finding(reviewer, finding);
    findings = outcome_of(arena, &shared, &shared_analysis, (finding_list){0}).findings;
    APPEND(arena, &step->findings, findings);
    FOR_EACH (const struct finding *finding, step->findings)
        step->needs_acceptance |= finding->severity == SEVERITY_ERROR;

    version_list released = {0};
    PUSH(arena, &released, (struct version){plan.snapshot, plan.jobs.items[0].document});
    APPEND(arena, &released, reviewer->released);
    reviewer->released = released;
    return true;
}

bool migration_review(struct migration *migration, const struct plan *plan)
{
    struct reviewer reviewer = {migration->arena, migration, plan,
                                .released = plan->jobs.items[0].olds};
    FOR_EACH_AT (struct step *step, migration->steps) {
        reviewer.step = step;
        if (!review_step(&reviewer))
            return false;
        if (migration->blockers.count > 0)
            migration->steps.count = step->number - 1;
    }
    string_list awaited = {0};
    for (size_t i = migration->steps.count; i-- > 0;) {
        struct step *step = &migration->steps.items[i];
        if (step->number == migration->steps.count)
            step->rollout.count = step->own_actions;
        APPEND(migration->arena, &step->awaited, awaited);
        sort_without_repeats(&step->awaited);
        awaited = step->awaited;
    }
    if (migration->shortcut)
        migration->shortcut->awaited = awaited;
    /* No order of upgrades avoids what stops even a compatible step, as a changed key does. */
    if (migration->blockers.count > 0 && migration->transitive_days != ALL_HISTORY)
        migration->shortcut = NULL;
    return true;
}
