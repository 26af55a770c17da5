#include "commands/migrate/migrate.h"

struct reviewer {
    struct arena *arena;
    const struct plan *plan;
    const struct migration_request *request;
    version_list released; /* the steps so far, the nearest first, and then the old versions */
    struct error *error;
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

/* The new side's document of a file, with the text that the step gives it. */
static const struct document *step_document(struct reviewer *reviewer, const struct step *step,
                                            size_t index)
{
    const struct source *source = step->release->files.items[index]->source;
    const struct document *document = snapshot_find(reviewer->plan->snapshot, source->path);
    if (bytes_equal(source->text, reviewer->request->new_release->files.items[index]->source->text))
        return document;
    struct encoding encoding = encoding_decode(reviewer->arena, document->saved).encoding;
    struct bytes text = encoding_encode(reviewer->arena, encoding, source_written_text(source));
    return document_edited(reviewer->arena, document, text, reviewer->error);
}

/* The file of a shared type in another version, which may lie in another folder. */
static const struct document *counterpart_in(struct version version,
                                             const struct document *document)
{
    const struct document *same = snapshot_find(version.snapshot, document->path);
    const string_list *names = &document->outline.defines;
    return same || names->count == 0
               ? same
               : nearest_definer(version.snapshot, version.document, names->items[0]);
}

/* The first step starts from the work tree, which holds the new schema, and also lists what it
 * changes of the old one. Each later step starts from the one before. */
static bool is_changed(const struct reviewer *reviewer, const struct document *document,
                       bool is_first)
{
    struct version previous = reviewer->released.items[0];
    const struct document *newest = snapshot_find(reviewer->plan->snapshot, document->path);
    const struct document *before = newest == reviewer->plan->jobs.items[0].document
                                        ? previous.document
                                        : counterpart_in(previous, document);
    if (is_first)
        return document != newest || !before || !is_same_text(before->text, document->text);
    return !bytes_equal(before->text, document->text);
}

static bool make_documents(struct reviewer *reviewer, struct step *step, bool is_first,
                           document_list *documents)
{
    struct arena *arena = reviewer->arena;
    for (size_t i = 0; i < step->release->files.count; i++) {
        const struct document *document = step_document(reviewer, step, i);
        if (!document)
            return false;
        PUSH(arena, documents, document);
        bool is_edited = document != snapshot_find(reviewer->plan->snapshot, document->path);
        if (is_changed(reviewer, document, is_first) || step->release->files.count == 1)
            PUSH(arena, &step->files,
                 (struct step_file){.path = document->path,
                                    .replaces = document->name,
                                    .content = is_edited ? document->text : document->saved});
    }
    return true;
}

/* Within a window of days, `check` holds a step back until the earlier ones no longer count. */
static void choose_olds(const struct reviewer *reviewer, struct job *job, bool is_first)
{
    bool has_window = job->document->policy->transitive_days > 0;
    job->links.count = 0;
    if (reviewer->request->is_transitive)
        job->olds = reviewer->released;
    else if (has_window || !is_first)
        job->olds = (version_list){reviewer->released.items, 1, 1};
    if (is_first)
        return;
    struct job given = *job;
    job->rivals.count = job->rivals.capacity = 0;
    for (size_t i = job->olds.count; i < reviewer->released.count; i++)
        PUSH(reviewer->arena, &job->rivals, (struct rival){.version = reviewer->released.items[i]});
    FOR_EACH_AT (const struct rival *rival, given.rivals)
        if (!rival->branch)
            PUSH(reviewer->arena, &job->rivals, *rival);
}

/* A subject ends in the step that drops its root, if one does; else in the first. */
static ending_list endings_in(const struct reviewer *reviewer, const struct step *step,
                              bool is_first)
{
    const ending_list *all = &reviewer->plan->jobs.items[0].endings;
    ending_list endings = {0};
    FOR_EACH_AT (const struct ending *ending, *all) {
        const char *name = ending->name;
        bool is_dropped = name && release_type(reviewer->request->old_release, name) &&
                          !release_type(reviewer->request->new_release, name);
        if (is_dropped ? release_type(step->previous, name) && !release_type(step->release, name)
                       : is_first)
            PUSH(reviewer->arena, &endings, *ending);
    }
    return endings;
}

/* The planner leaves a step no break but in the top-level branches, which its rollout deals with.
 */
static bool is_made_safe(const struct step *step, const struct finding *finding)
{
    static const char *const ids[] = {"union-branch-added", "union-branch-removed",
                                      "schema-deleted", NULL};
    return step->breaks && text_is_among(finding->rule_id, ids) &&
           (!finding->path || !*finding->path);
}

/* What the old version already had, or any schema without a topic has, is no news. */
static void sort_findings(struct arena *arena, const finding_list *findings, struct step *step,
                          finding_list *blockers)
{
    FOR_EACH (struct finding *finding, *findings) {
        bool is_about_change = !finding->rule->on_unreadable && !finding->rule->on_deletion &&
                               judges_changes(finding->rule);
        if (finding->severity == SEVERITY_ERROR &&
            (finding->rule->is_fatal || (is_about_change && !is_made_safe(step, finding))))
            PUSH(arena, blockers, finding);
        else if (finding->severity >= SEVERITY_WARNING && !finding->is_inherited &&
                 !finding->rule->on_topicless && !finding->rule->on_misreading)
            PUSH(arena, &step->findings, finding);
    }
}

/* A step's readers are compared with the old version, so each later step repeats its findings. The
 * plan may also have the readers of schemas that are no part of this migration. */
static void take_reader_findings(struct reviewer *reviewer, const finding_list *findings,
                                 struct step *step)
{
    struct arena *arena = reviewer->arena;
    FOR_EACH (struct finding *finding, *findings) {
        bool is_own = false;
        FOR_EACH (const struct schema *file, step->release->files)
            is_own |= text_equal(file->source->path, finding->place.path);
        if (!finding->rule->on_misreading || finding->is_inherited || !is_own ||
            !table_add(arena, &reviewer->told, finding->message))
            continue;
        FOR_EACH (const char *consumer, finding->consumers)
            PUSH(arena, &step->awaited, consumer);
        if (finding->severity == SEVERITY_ERROR)
            PUSH(arena, &step->holds, finding);
    }
}

/* Only the writer's side of each subscription is under review. */
static struct plan with_readers_as_they_are(struct arena *arena, struct plan plan)
{
    const struct subscription *given = plan.subscriptions.items;
    plan.subscriptions.items = NEW_ARRAY(arena, struct subscription, plan.subscriptions.count);
    for (size_t i = 0; i < plan.subscriptions.count; i++) {
        plan.subscriptions.items[i] = given[i];
        plan.subscriptions.items[i].released = given[i].reader;
        plan.subscriptions.items[i].is_examined = false;
    }
    return plan;
}

static bool looks_at_history(const struct rule *rule)
{
    return rule->group == GROUP_EVOLUTION && !rule->on_change && !rule->on_unreadable &&
           !rule->on_deletion;
}

/* The job's comparison covers the types of other files, but their history takes jobs of their own.
 */
static bool review_shared_files(struct reviewer *reviewer, struct plan plan, struct step *step)
{
    struct arena *arena = reviewer->arena;
    const struct document *own = plan.jobs.items[0].document;
    plan = (struct plan){.snapshot = plan.snapshot, .released = plan.released};
    FOR_EACH_AT (const struct step_file *file, step->files) {
        struct job job = {.document = snapshot_find(plan.snapshot, file->path)};
        for (size_t j = 0; job.document != own && j < reviewer->released.count; j++) {
            const struct snapshot *snapshot = reviewer->released.items[j].snapshot;
            struct version version = {snapshot, snapshot_find(snapshot, job.document->path)};
            if (version.document && j == 0)
                PUSH(arena, &job.olds, version);
            else if (version.document)
                PUSH(arena, &job.rivals, (struct rival){.version = version});
        }
        if (job.olds.count > 0)
            PUSH(arena, &plan.jobs, job);
    }
    struct analysis analysis;
    if (!analyse(arena, &plan, (struct analysis_request){.is_wanted = looks_at_history}, &analysis,
                 reviewer->error))
        return false;
    finding_list findings = outcome_of(arena, &plan, &analysis, (finding_list){0}).findings;
    FOR_EACH (struct finding *finding, findings)
        PUSH(arena, &step->findings, finding);
    return true;
}

static bool review_step(struct reviewer *reviewer, struct step *step, bool is_first,
                        finding_list *blockers)
{
    struct arena *arena = reviewer->arena;
    document_list documents = {0};
    if (!make_documents(reviewer, step, is_first, &documents))
        return false;
    struct plan plan =
        with_readers_as_they_are(arena, plan_replace(arena, reviewer->plan, documents));
    struct job *job = &plan.jobs.items[0];
    job->kind = JOB_TOUCHED;
    plan.released = reviewer->released.items[0].snapshot;
    choose_olds(reviewer, job, is_first);
    job->endings = endings_in(reviewer, step, is_first);

    struct analysis analysis;
    if (!analyse(arena, &plan, (struct analysis_request){0}, &analysis, reviewer->error))
        return false;
    struct outcome outcome = outcome_of(arena, &plan, &analysis, (finding_list){0});
    sort_findings(arena, &outcome.findings, step, blockers);
    take_reader_findings(reviewer, &outcome.findings, step);
    if (!review_shared_files(reviewer, plan, step))
        return false;

    version_list released = {0};
    PUSH(arena, &released, (struct version){plan.snapshot, job->document});
    FOR_EACH_AT (const struct version *version, reviewer->released)
        PUSH(arena, &released, *version);
    reviewer->released = released;
    return true;
}

bool migration_review(struct arena *arena, const struct plan *plan,
                      const struct migration_request *request, struct migration *migration,
                      struct error *error)
{
    struct reviewer reviewer = {arena, plan, request, plan->jobs.items[0].olds, .error = error};
    for (size_t i = 0; i < migration->steps.count; i++) {
        if (!review_step(&reviewer, &migration->steps.items[i], i == 0, &migration->blockers))
            return false;
        if (migration->blockers.count > 0)
            migration_cut(migration, i);
    }
    string_list awaited = {0};
    for (size_t i = migration->steps.count; i-- > 0;) {
        string_list *own = &migration->steps.items[i].awaited;
        for (size_t j = 0; j < awaited.count; j++)
            PUSH(arena, own, awaited.items[j]);
        sort_without_repeats(own);
        awaited = *own;
    }
    if (migration->shortcut)
        migration->shortcut->awaited = awaited;
    /* No order of upgrades avoids what stops even a compatible step, as a changed key does. */
    if (migration->blockers.count > 0 && !request->is_transitive)
        migration->shortcut = NULL;
    return true;
}
