#include "catalogue/model/update.h"

#include "base/text.h"
#include "catalogue/model/ripple.h"

struct finder {
    struct arena *arena;
    struct table pairs;     /* by new document */
    struct table entries;   /* of both environments, by document */
    struct table continued; /* the old entries that their topic keeps */
};

static bool has_same_topic(const struct entry *one, const struct entry *other)
{
    return one->is_key == other->is_key && text_equal(one->topic, other->topic);
}

/* pair_sides never sees a file that holds no schema, so such a file is matched by its topic. */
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
           (update->olds.count == 0 || update->olds.items[0].document == update->before->document);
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
    const struct pair *pair = table_get_pair(&finder->pairs, entry->document, NULL);
    struct update update = {.after = entry, .olds = pair ? pair->olds : (version_list){0}};
    for (size_t i = 0; i < update.olds.count; i++) {
        const struct entry *old =
            table_get_pair(&finder->entries, update.olds.items[i].document, NULL);
        if (!old || !has_same_topic(entry, old))
            continue;
        table_add_pair(finder->arena, &finder->continued, old, NULL);
        update.before = update.before ? update.before : old;
    }
    if (!update.before && (update.before = unreadable_counterpart(entry, next)))
        table_add_pair(finder->arena, &finder->continued, update.before, NULL);
    add_update(finder->arena, listing, update);
}

/* The old entry, if the pair is one file with one text; else NULL. */
static const struct entry *unchanged_twin(const struct finder *finder, const struct pair *pair)
{
    const struct document *old = pair->olds.count == 1 ? pair->olds.items[0].document : NULL;
    return old && text_equal(old->name, pair->document->name) &&
                   is_same_text(old->text, pair->document->text)
               ? table_get_pair(&finder->entries, old, NULL)
               : NULL;
}

static struct table find_bystanders(const struct finder *finder, const pair_list *pairs)
{
    twins_list unchanged = {0};
    for (size_t i = 0; i < pairs->count; i++) {
        const struct entry *before = unchanged_twin(finder, &pairs->items[i]);
        const struct entry *after =
            table_get_pair(&finder->entries, pairs->items[i].document, NULL);
        if (before)
            PUSH(finder->arena, &unchanged, (struct twins){before->schema, after->schema});
    }
    return ripple_find(finder->arena, unchanged);
}

/* `check` passes over a schema unless its text, or a type that it uses, has changed. */
static void add_jobs(const struct finder *finder, struct plan *plan, const pair_list *pairs)
{
    struct table bystanders = find_bystanders(finder, pairs);
    for (size_t i = 0; i < pairs->count; i++) {
        const struct pair *pair = &pairs->items[i];
        struct job job = {.kind = pair->is_deleted               ? JOB_DELETED
                                  : unchanged_twin(finder, pair) ? JOB_BYSTANDER
                                                                 : JOB_TOUCHED,
                          .document = pair->document,
                          .olds = pair->olds};
        if (job.kind != JOB_BYSTANDER || table_get(&bystanders, job.document->path))
            PUSH(finder->arena, &plan->jobs, job);
    }
}

static void index_entries(struct finder *finder, const entry_list *entries)
{
    for (size_t i = 0; i < entries->count; i++)
        *table_slot_pair(finder->arena, &finder->entries, entries->items[i]->document, NULL) =
            entries->items[i];
}

struct plan updates_find(struct catalogue *catalogue, size_t at)
{
    struct arena *arena = catalogue->arena;
    const struct environment *environment = catalogue->environments.items[at];
    const struct environment *next = catalogue->environments.items[at + 1];
    struct finder finder = {.arena = arena};
    index_entries(&finder, &environment->entries);
    index_entries(&finder, &next->entries);
    struct plan plan = {
        .snapshot = environment->side.snapshot, .baseline = next->name, .is_adopting = true};
    pair_list pairs = pair_sides(arena, next->side, environment->side);
    for (size_t i = 0; i < pairs.count; i++)
        *table_slot_pair(arena, &finder.pairs, pairs.items[i].document, NULL) = &pairs.items[i];
    add_jobs(&finder, &plan, &pairs);

    for (size_t i = 0; i < catalogue->topics.count; i++) {
        struct listing *listing = &catalogue->topics.items[i]->listings[at];
        for (size_t j = 0; j < listing->entries.count; j++)
            pair_entry(&finder, listing->entries.items[j], listing, listing + 1);
        for (size_t j = 0; j < listing[1].entries.count; j++) {
            const struct entry *old = listing[1].entries.items[j];
            if (old->schema && !table_get_pair(&finder.continued, old, NULL))
                add_update(arena, listing, (struct update){.before = old});
        }
    }
    return plan;
}
