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
    struct update update = {.after = entry, .olds = pair ? pair->olds : (version_list){0}};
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

/* Whether the pair is one file with one text, under one configuration. */
static bool is_untouched(const struct pair *pair)
{
    const struct document *old = pair->olds.count == 1 ? pair->olds.items[0].document : NULL;
    return old && text_equal(old->name, pair->document->name) &&
           is_same_text(old->text, pair->document->text) &&
           (!text_equal(old->path, pair->document->path) || have_same_config(old, pair->document));
}

/* The entry's schema serves, unless another configuration may lead its names to other files. */
static const struct schema *schema_of(const struct finder *finder, struct version version)
{
    const struct entry *entry = entry_of(finder, version.document);
    return entry && have_same_config(entry->document, version.document)
               ? entry->schema
               : version_load(finder->arena, version, finder->error);
}

static bool find_bystanders(const struct finder *finder, const pair_list *pairs,
                            struct table *bystanders)
{
    twins_list unchanged = {0};
    for (size_t i = 0; i < pairs->count; i++) {
        const struct pair *pair = &pairs->items[i];
        if (!is_untouched(pair))
            continue;
        struct version after = {finder->stages->after.side.snapshot, pair->document};
        struct twins twins = {schema_of(finder, pair->olds.items[0]), schema_of(finder, after)};
        if (!twins.before || !twins.after)
            return false;
        PUSH(finder->arena, &unchanged, twins);
    }
    *bystanders = ripple_find(finder->arena, unchanged);
    return true;
}

/* A deleted file obeys the policy that the new side has in its place. */
static bool as_deleted(const struct finder *finder, struct job *job)
{
    const struct origin *after = finder->stages->after.origin;
    const struct file *remaining = after ? origin_find(after, job->document->path) : NULL;
    job->kind = JOB_DELETED;
    job->is_excluded = remaining && remaining->kind == FILE_REGULAR && !after->folder;
    job->document = stages_govern(finder->stages, job->document, finder->error);
    return job->document != NULL;
}

/* `check` passes over a schema unless it, its configuration or a type that it uses has changed. */
static bool add_jobs(const struct finder *finder, struct plan *plan, const pair_list *pairs)
{
    struct table bystanders;
    if (!find_bystanders(finder, pairs, &bystanders))
        return false;
    for (size_t i = 0; i < pairs->count; i++) {
        const struct pair *pair = &pairs->items[i];
        struct job job = {.kind = is_untouched(pair) ? JOB_BYSTANDER : JOB_TOUCHED,
                          .document = pair->document,
                          .olds = pair->olds};
        if (pair->is_deleted && !as_deleted(finder, &job))
            return false;
        if (job.kind != JOB_BYSTANDER || table_get(&bystanders, job.document->path))
            PUSH(finder->arena, &plan->jobs, job);
    }
    return true;
}

static void index_entries(struct finder *finder, const entry_list *entries)
{
    for (size_t i = 0; i < entries->count; i++)
        *table_slot_pair(finder->arena, &finder->entries, entries->items[i]->file, NULL) =
            entries->items[i];
}

static void index_pair(struct finder *finder, struct pair *pair)
{
    *table_slot_pair(finder->arena, &finder->pairs, pair->document->file, NULL) = pair;
    table_add_pair(finder->arena, &finder->paired, pair->document->file, NULL);
    for (size_t i = 0; i < pair->olds.count; i++)
        table_add_pair(finder->arena, &finder->paired, pair->olds.items[i].document->file, NULL);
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
    *plan = (struct plan){
        .snapshot = stages->after.side.snapshot, .baseline = next->name, .is_adopting = true};
    pair_list pairs = pair_sides(finder.arena, stages->before.side, stages->after.side);
    for (size_t i = 0; i < pairs.count; i++)
        index_pair(&finder, &pairs.items[i]);
    for (size_t i = 0; i < catalogue->topics.count; i++) {
        struct listing *listings = catalogue->topics.items[i]->listings;
        add_updates(&finder, &listings[at], &listings[at + 1]);
    }
    return add_jobs(&finder, plan, &pairs);
}
