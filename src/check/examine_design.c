/* What a change brings: the design rules on its new parts, and the list of its differences. */
#include "check/examiner.h"

static bool is_reported(const struct examiner *examiner, const char *rule)
{
    struct level level = examiner->levels[rule_index(rule_named(rule))];
    return level.severity != SEVERITY_OFF && level.is_selected;
}

static bool is_change(const struct plan *plan)
{
    return plan->baseline || plan->is_adopting;
}

/* The old side, as any job with an old version knows it; or NULL. */
static const struct snapshot *old_snapshot(struct examiner *examiner)
{
    const struct plan *plan = examiner->plan;
    while (examiner->first_with_old < plan->jobs.count &&
           plan->jobs.items[examiner->first_with_old].olds.count == 0)
        examiner->first_with_old++;
    return examiner->first_with_old < plan->jobs.count
               ? plan->jobs.items[examiner->first_with_old].olds.items[0].snapshot
               : NULL;
}

/* An enum that moves into a file of its own is in a new file, but has been released. */
static void find_released_enums(struct examiner *examiner, const struct job *job,
                                struct design *design)
{
    const type_list *types = &design->schema->named;
    for (size_t i = 0; old_snapshot(examiner) && i < types->count; i++)
        if (types->items[i]->kind == TYPE_ENUM &&
            nearest_definer(old_snapshot(examiner), job->document, types->items[i]->name.full))
            table_add_pair(design->arena, &design->released, types->items[i], NULL);
}

void examine_design(struct examiner *examiner, const struct job *job, const struct schema *schema,
                    const event_list *events, const struct schema *nearest)
{
    /* A bystander adds nothing, and with no readable old version nothing is known to be new. */
    if (job->kind == JOB_BYSTANDER || (!job_is_new(job) && !nearest))
        return;
    struct design design = {.arena = examiner->reporter.scratch,
                            .schema = schema,
                            .is_change = is_change(examiner->plan),
                            .old = nearest,
                            .has_event_type_rule = is_reported(examiner, "event-type-no-default")};
    for (size_t i = 0; i < events->count; i++)
        PUSH(design.arena, &design.events, events->items[i].type);
    if (!nearest)
        find_released_enums(examiner, job, &design);
    RUN_RULES(examiner, on_design, &design);
}

/* A file that took some types from a set has not removed the others, if they still exist. */
static struct table types_left_behind(const struct examiner *examiner, const struct job *job)
{
    const struct document *old = job->olds.count > 0 ? job->olds.items[0].document : NULL;
    struct table names = {0};
    if (!examiner->plan->is_adopting || !old || !old->outline.is_type_set ||
        text_equal(old->path, job->document->path))
        return names;
    for (size_t i = 0; i < old->outline.defines.count; i++)
        if (nearest_definer(examiner->plan->snapshot, job->document, old->outline.defines.items[i]))
            table_add(examiner->reporter.scratch, &names, old->outline.defines.items[i]);
    return names;
}

void list_changes(struct examiner *examiner, const struct job *job, const struct schema *schema,
                  const struct schema *nearest)
{
    struct changelog *log = examiner->request.changes;
    if (!log || !is_change(examiner->plan) || (!job_is_new(job) && !nearest))
        return;
    /* A shared type that a change only passes through has no changes but those of its users. */
    if (job->kind == JOB_BYSTANDER && !examiner->has_own_topic &&
        snapshot_is_used(examiner->plan->snapshot, job->document))
        return;
    const char *topic = examiner->has_own_topic ? examiner->topic.name : NULL;
    struct table elsewhere = types_left_behind(examiner, job);
    if (job->kind == JOB_DELETED)
        changelog_add(log, schema, NULL, examiner->topic.name, &elsewhere);
    else
        changelog_add(log, nearest, schema, topic, &elsewhere);
}

const struct envelope_usage *envelope_usage_for(struct examiner *examiner, const struct type *event)
{
    const struct policy *policy = examiner->reporter.policy;
    if (envelope_is_met(policy->envelope, event) ||
        !is_reported(examiner, "envelope-field-missing"))
        return NULL;
    void **slot =
        table_slot_pair(examiner->arena, &examiner->envelope_usages, policy->config, NULL);
    if (!*slot)
        *slot = (void *)envelope_usage_in(examiner->arena, examiner->plan->snapshot, policy);
    return *slot;
}
