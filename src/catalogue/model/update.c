#include "catalogue/model/update.h"

#include "base/text.h"

struct finder {
    struct arena *arena;
    struct table pairs;     /* by new document */
    struct table entries;   /* the next environment's, by document */
    struct table continued; /* those of its entries that their topic keeps */
};

static bool has_same_topic(const struct entry *one, const struct entry *other)
{
    return one->is_key == other->is_key && text_equal(one->topic, other->topic);
}

/* A file that holds no schema takes no part in the pairing, so its topic must do. */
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
    return is_plain && are_alike(one->before, other->before) &&
           are_alike(one->after, other->after) &&
           (!one->after || one->after->document->policy == other->after->document->policy);
}

static void add_update(struct arena *arena, struct listing *listing, struct update wanted)
{
    struct update *update = NULL;
    for (size_t i = 0; !update && i < listing->updates.count; i++)
        if (is_same_update(listing->updates.items[i], &wanted))
            update = listing->updates.items[i];
    if (!update) {
        update = NEW(arena, struct update);
        *update = wanted;
        PUSH(arena, &listing->updates, update);
    }
    PUSH(arena, &update->files, (wanted.after ? wanted.after : wanted.before)->file->name);
}

static void pair_entry(struct finder *finder, const struct entry *entry, struct listing *listing,
                       const struct listing *next)
{
    const struct pair *pair = table_get_pair(&finder->pairs, entry->document, NULL);
    struct update update = {.after = entry, .olds = pair ? pair->olds : (version_list){0}};
    bool differs = false;
    for (size_t i = 0; i < update.olds.count; i++) {
        const struct entry *old =
            table_get_pair(&finder->entries, update.olds.items[i].document, NULL);
        differs |= !old || old->digest != entry->digest;
        if (!old || !has_same_topic(entry, old))
            continue;
        table_add_pair(finder->arena, &finder->continued, old, NULL);
        update.before = update.before ? update.before : old;
    }
    if (!update.before && (update.before = unreadable_counterpart(entry, next))) {
        table_add_pair(finder->arena, &finder->continued, update.before, NULL);
        differs |= update.before->digest != entry->digest;
    }
    if (differs || !update.before)
        add_update(finder->arena, listing, update);
}

void updates_find(struct catalogue *catalogue, size_t at)
{
    struct arena *arena = catalogue->arena;
    const struct environment *next = catalogue->environments.items[at + 1];
    struct finder finder = {.arena = arena};
    pair_list pairs = pair_sides(arena, next->side, catalogue->environments.items[at]->side);
    for (size_t i = 0; i < pairs.count; i++)
        *table_slot_pair(arena, &finder.pairs, pairs.items[i].document, NULL) = &pairs.items[i];
    for (size_t i = 0; i < next->entries.count; i++)
        *table_slot_pair(arena, &finder.entries, next->entries.items[i]->document, NULL) =
            next->entries.items[i];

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
}
