#include "catalogue/model/promotion.h"

#include "catalogue/model/inquiry.h"
#include "catalogue/model/update.h"
#include "diff/delta.h"

static bool is_about_change(const struct rule *rule)
{
    return rule->group == GROUP_EVOLUTION || rule->group == GROUP_RUNTIME;
}

static bool is_comparable(const struct update *update)
{
    return update->before && update->before->schema && update->after && update->after->is_usable;
}

static void add_jobs(struct arena *arena, struct plan *plan, const struct listing *listing,
                     struct file_set *old_set)
{
    for (size_t i = 0; i < listing->updates.count; i++) {
        const struct update *update = listing->updates.items[i];
        if (!is_comparable(update))
            continue;
        struct job job = {.file = update->after->file};
        PUSH(arena, &job.olds, (struct version){old_set, update->before->file});
        PUSH(arena, &plan->jobs, job);
    }
}

/* A finding in a shared type names only the events that reach it; any other user gets them all. */
static finding_list findings_for(struct arena *arena, const struct inquiry *inquiry,
                                 const struct entry *entry)
{
    finding_list all = {0};
    schema_list schemas = schema_imports(arena, entry->schema);
    PUSH(arena, &schemas, entry->schema);
    for (size_t i = 0; i < schemas.count; i++) {
        finding_list findings = inquiry_findings(inquiry, schemas.items[i]);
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
    bool goes_missing = entry_is_listed(update->before) && !entry_is_listed(update->after);
    enum effect effect = goes_missing ? EFFECT_WARNING : EFFECT_CHANGED;
    for (size_t i = 0; i < update->findings.count; i++) {
        if (update->findings.items[i]->severity == SEVERITY_ERROR)
            return EFFECT_BREAKING;
        if (update->findings.items[i]->severity == SEVERITY_WARNING)
            effect = EFFECT_WARNING;
    }
    return effect;
}

static void judge_update(struct arena *arena, const struct inquiry *inquiry, struct update *update)
{
    if (!update->after) {
        update->effect = EFFECT_REMOVED;
    } else if (!update->after->is_usable) {
        update->effect = EFFECT_INVALID;
        update->findings = update->after->reasons;
    } else if (!update->before) {
        update->effect = EFFECT_ADDED;
    } else if (!update->before->schema) {
        update->effect = EFFECT_WARNING;
    } else {
        update->findings = findings_for(arena, inquiry, update->after);
        update->effect = effect_of_change(update);
        if (!type_is_unknown(update->before->schema->root))
            update->deltas =
                deltas_between(arena, update->before->schema->root, update->after->schema->root);
    }
}

static void judge_topic(struct arena *arena, const struct inquiry *inquiry, struct listing *listing,
                        const struct listing *next)
{
    for (size_t i = 0; i < listing->updates.count; i++) {
        judge_update(arena, inquiry, listing->updates.items[i]);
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

bool promotion_judge(const struct settings *settings, struct catalogue *catalogue, size_t at,
                     struct error *error)
{
    struct arena *arena = catalogue->arena;
    struct environment *environment = catalogue->environments.items[at];
    const struct environment *next = catalogue->environments.items[at + 1];
    struct plan plan = {.files = environment->set, .is_adopting = true};
    for (size_t i = 0; i < catalogue->topics.count; i++) {
        struct listing *listings = catalogue->topics.items[i]->listings;
        updates_find(arena, &listings[at], &listings[at + 1]);
        add_jobs(arena, &plan, &listings[at], next->set);
    }
    struct inquiry inquiry;
    if (!inquiry_run(&inquiry, settings, &plan, is_about_change, error))
        return false;
    for (size_t i = 0; i < catalogue->topics.count; i++) {
        struct listing *listings = catalogue->topics.items[i]->listings;
        judge_topic(arena, &inquiry, &listings[at], &listings[at + 1]);
        if (listings[at].entries.count > 0 || listings[at].effect != EFFECT_NONE)
            environment->effects[listings[at].effect]++;
    }
    environment->accepted = inquiry.accepted;
    environment->uncompared = count_uncompared(arena, environment, next);
    return true;
}
