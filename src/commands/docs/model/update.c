#include "commands/docs/model/model.h"

/* A promotion has its own copies of the documents, so these tables go by a document's file. */
struct finder {
    struct arena *arena;
    struct stages *stages;
    struct error *error;
    struct table pairs;     /* by the file of the pair's document */
    struct table paired;    /* the files of both sides that are in some pair */
    struct table entries;   /* of both environments */
    struct table continued; /* the old entries that their topic keeps */
};

static const struct entry *entry_of(const struct finder *finder, const struct document *document)
{
    return table_get_pair(&finder->entries, document->file, NULL);
}

/* Whether the promotion's own configurations exclude a file that the work tree's lists. */
static bool is_excluded(const struct finder *finder, const struct entry *entry)
{
    return entry->document && !table_get_pair(&finder->paired, entry->file, NULL);
}

static bool has_same_topic(const struct entry *one, const struct entry *other)
{
    return one->is_key == other->is_key && text_equal(one->topic, other->topic);
}

/* The join never sees a file that holds no schema, so such a file is matched by its topic. */
static const struct entry *unreadable_counterpart(const struct entry *entry,
                                                  const struct listing *next)
{
    for (size_t i = 0; i < next->entries.count; i++) {
        const struct entry *old = next->entries.items[i];
        if (!(entry->document && old->document) && has_same_topic(entry, old))
            return old;
    }
    return NULL;
}

static bool are_alike(const struct entry *one, const struct entry *other)
{
    if (!one || !other)
        return one == other;
    return one->digest == other->digest && entry_is_listed(one) && entry_is_listed(other);
}

/* Whether the two have the same findings, as tenants that get the same change do. */
static bool is_same_update(const struct update *one, const struct update *other)
{
    bool is_plain =
        one->olds.count == (one->before && one->after) && one->olds.count == other->olds.count;
    return is_plain && one->effect == other->effect &&
           one->findings.count == other->findings.count && are_alike(one->before, other->before) &&
           are_alike(one->after, other->after) &&
           (!one->after || one->after->document->policy == other->after->document->policy);
}

void updates_add(struct arena *arena, update_list *updates, struct update *update)
{
    const char *file = (update->after ? update->after : update->before)->file->name;
    for (size_t i = 0; i < updates->count; i++) {
        if (is_same_update(updates->items[i], update)) {
            PUSH(arena, &updates->items[i]->files, file);
            return;
        }
    }
    PUSH(arena, &update->files, file);
    PUSH(arena, updates, update);
}

bool update_is_idle(const struct update *update)
{
    return update->before && update->after && update->olds.count <= 1 &&
           update->before->digest == update->after->digest &&
           (update->olds.count == 0 ||
            update->olds.items[0].document->file == update->before->file);
}

static void add_update(struct arena *arena, struct listing *listing, struct update wanted)
{
    struct update *update = NEW(arena, struct update);
    *update = wanted;
    PUSH(arena, &listing->updates, update);
}

static void pair_entry(struct finder *finder, const struct entry *entry, struct listing *listing,
                       const struct listing *next)
{
    const struct pair *pair = table_get_pair(&finder->pairs, entry->file, NULL);
    struct update update = {.after = entry};
    for (size_t i = 0; pair && i < pair->olds.count; i++)
        if (i == 0 ||
            pair->olds.items[i].version.document != pair->olds.items[i - 1].version.document)
            PUSH(finder->arena, &update.olds, pair->olds.items[i].version);
    for (size_t i = 0; i < update.olds.count; i++) {
        const struct entry *old = entry_of(finder, update.olds.items[i].document);
        if (!old || !has_same_topic(entry, old))
            continue;
        table_add_pair(finder->arena, &finder->continued, old, NULL);
        update.before = update.before ? update.before : old;
    }
    if (!update.before && (update.before = unreadable_counterpart(entry, next)))
        table_add_pair(finder->arena, &finder->continued, update.before, NULL);
    add_update(finder->arena, listing, update);
}

static void index_entries(struct finder *finder, const entry_list *entries)
{
    for (size_t i = 0; i < entries->count; i++)
        *table_slot_pair(finder->arena, &finder->entries, entries->items[i]->file, NULL) =
            entries->items[i];
}

static void index_files(struct finder *finder, const struct snapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->documents.count; i++)
        if (!snapshot->documents.items[i]->is_library)
            table_add_pair(finder->arena, &finder->paired, snapshot->documents.items[i]->file,
                           NULL);
}

static void add_updates(struct finder *finder, struct listing *listing, const struct listing *next)
{
    for (size_t i = 0; i < listing->entries.count; i++)
        if (!is_excluded(finder, listing->entries.items[i]))
            pair_entry(finder, listing->entries.items[i], listing, next);
    for (size_t i = 0; i < next->entries.count; i++) {
        const struct entry *old = next->entries.items[i];
        if (old->schema && !is_excluded(finder, old) &&
            !table_get_pair(&finder->continued, old, NULL))
            add_update(finder->arena, listing, (struct update){.before = old});
    }
}

bool updates_find(struct catalogue *catalogue, size_t at, struct stages *stages, struct plan *plan,
                  struct error *error)
{
    const struct environment *next = catalogue->environments.items[at + 1];
    struct finder finder = {.arena = catalogue->arena, .stages = stages, .error = error};
    index_entries(&finder, &catalogue->environments.items[at]->entries);
    index_entries(&finder, &next->entries);
    struct join join;
    *plan = (struct plan){.baseline = next->name};
    if (!plan_promotion(stages->before, stages->after, plan, &join,
                        &catalogue->environments.items[at]->notices, error))
        return false;
    index_files(&finder, stages->before.state.snapshot);
    index_files(&finder, stages->after.state.snapshot);
    for (size_t i = 0; i < join.pairs.count; i++)
        *table_slot_pair(finder.arena, &finder.pairs, join.pairs.items[i].document->file, NULL) =
            &join.pairs.items[i];
    for (size_t i = 0; i < catalogue->topics.count; i++) {
        struct listing *listings = catalogue->topics.items[i]->listings;
        add_updates(&finder, &listings[at], &listings[at + 1]);
    }
    /* A deleted file obeys the work tree's acceptances too. */
    for (size_t i = 0; i < plan->jobs.count; i++) {
        struct job *job = &plan->jobs.items[i];
        if (job->kind == JOB_DELETED &&
            !(job->document = stages_govern(stages, job->document, error)))
            return false;
    }
    return true;
}
