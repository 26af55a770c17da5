#include "catalogue/model/promotion.h"

#include "catalogue/model/update.h"
#include "catalogue/model/verdicts.h"
#include "diff/difference.h"
#include "plan/levels.h"
#include "schema/type_set.h"

static bool is_about_change(const struct rule *rule)
{
    return rule->group == GROUP_EVOLUTION || rule->group == GROUP_RUNTIME;
}

static void add_jobs(struct arena *arena, struct plan *plan, const struct listing *listing)
{
    for (size_t i = 0; i < listing->updates.count; i++) {
        const struct update *update = listing->updates.items[i];
        if (update->olds.count > 0 && update->after->is_usable)
            PUSH(arena, &plan->jobs,
                 (struct job){.document = update->after->document, .olds = update->olds});
    }
}

/* A finding in a shared type names only the events that reach it; any other user gets them all. */
static finding_list findings_for(struct arena *arena, const struct verdicts *verdicts,
                                 const struct entry *entry)
{
    finding_list all = {0};
    schema_list schemas = schema_imports(arena, entry->schema);
    PUSH(arena, &schemas, entry->schema);
    for (size_t i = 0; i < schemas.count; i++) {
        finding_list findings = verdicts_on(verdicts, schemas.items[i]);
        for (size_t j = 0; j < findings.count; j++)
            if (schemas.items[i] == entry->schema || !entry->has_events ||
                string_list_has(&findings.items[j]->used_by, entry->file->name))
                PUSH(arena, &all, findings.items[j]);
    }
    return all;
}

static enum effect worse(enum effect one, enum effect other)
{
    return one > other ? one : other;
}

static enum effect effect_of_change(const struct update *update)
{
    enum effect effect = update->before ? EFFECT_CHANGED : EFFECT_ADDED;
    if (update->before && entry_is_listed(update->before) && !entry_is_listed(update->after))
        effect = EFFECT_WARNING;
    for (size_t i = 0; i < update->findings.count; i++) {
        if (update->findings.items[i]->severity == SEVERITY_ERROR)
            return EFFECT_BREAKING;
        /* A new topic has no consumers that a warning about a change could concern. */
        if (update->before && update->findings.items[i]->severity == SEVERITY_WARNING)
            effect = EFFECT_WARNING;
    }
    return effect;
}

static void judge_update(struct arena *arena, const struct verdicts *verdicts,
                         struct update *update)
{
    if (!update->after) {
        update->effect = EFFECT_REMOVED;
    } else if (!update->after->is_usable) {
        update->effect = EFFECT_INVALID;
        update->findings = update->after->reasons;
    } else if (!update->before && update->olds.count == 0) {
        update->effect = EFFECT_ADDED;
    } else if (update->olds.count == 0) {
        update->effect = EFFECT_WARNING;
    } else {
        update->findings = findings_for(arena, verdicts, update->after);
        update->effect = effect_of_change(update);
        if (update->before && update->before->schema &&
            !type_is_unknown(update->before->schema->root))
            update->differences =
                differences_between(arena, as_topic_schema(arena, update->before->schema)->root,
                                    as_topic_schema(arena, update->after->schema)->root);
    }
}

static void judge_topic(struct arena *arena, const struct verdicts *verdicts,
                        struct listing *listing, const struct listing *next)
{
    for (size_t i = 0; i < listing->updates.count; i++) {
        judge_update(arena, verdicts, listing->updates.items[i]);
        listing->effect = worse(listing->effect, listing->updates.items[i]->effect);
    }
    /* A new schema or tenant in a topic that is already there. */
    if (listing->effect == EFFECT_ADDED && next->entries.count > 0)
        listing->effect = EFFECT_CHANGED;
}

static size_t count_uncompared(struct arena *arena, const struct environment *environment,
                               const struct environment *next)
{
    struct table by_name = {0};
    for (size_t i = 0; i < next->unlisted.count; i++)
        *table_slot(arena, &by_name, next->unlisted.items[i]->file->name) = next->unlisted.items[i];
    size_t count = 0;
    for (size_t i = 0; i < environment->unlisted.count; i++) {
        const struct entry *entry = environment->unlisted.items[i];
        const struct entry *old = table_get(&by_name, entry->file->name);
        count += !entry->topic && !(old && old->digest == entry->digest);
    }
    return count;
}

bool promotion_judge(struct workspace *workspace, struct catalogue *catalogue, size_t at,
                     struct error *error)
{
    struct arena *arena = catalogue->arena;
    struct environment *environment = catalogue->environments.items[at];
    const struct environment *next = catalogue->environments.items[at + 1];
    struct plan plan = {.snapshot = environment->side.snapshot, .is_adopting = true};
    updates_find(catalogue, at);
    for (size_t i = 0; i < catalogue->topics.count; i++)
        add_jobs(arena, &plan, &catalogue->topics.items[i]->listings[at]);
    if (!plan_obey_levels(workspace, &plan, true, error))
        return false;
    environment->modes = plan.jobs.count == 0 ? 1U << workspace->policy->mode : 0;
    for (size_t i = 0; i < plan.jobs.count; i++)
        environment->modes |= 1U << plan.jobs.items[i].document->policy->mode;
    struct verdicts verdicts;
    if (!verdicts_find(&verdicts, arena, &plan, is_about_change, error))
        return false;
    for (size_t i = 0; i < catalogue->topics.count; i++) {
        struct listing *listings = catalogue->topics.items[i]->listings;
        judge_topic(arena, &verdicts, &listings[at], &listings[at + 1]);
        if (listings[at].entries.count > 0 || listings[at].effect != EFFECT_NONE)
            environment->effects[listings[at].effect]++;
    }
    environment->accepted = verdicts.accepted;
    environment->uncompared = count_uncompared(arena, environment, next);
    return true;
}
