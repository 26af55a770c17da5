#include "catalogue/model/update.h"

#include "base/text.h"

/* How sure it is that one file continues another, from the least. */
enum kinship {
    UNRELATED,
    SAME_TOPIC,
    SAME_SHORT_NAME,
    SAME_FULL_NAME,
    SAME_CONTENT,
    SAME_FILE,
};

static struct name root_name(const struct entry *entry)
{
    return entry->schema ? entry->schema->root->name : (struct name){0};
}

static enum kinship kinship_of(const struct entry *one, const struct entry *other)
{
    if (one->is_key != other->is_key || !text_equal(one->topic, other->topic))
        return UNRELATED;
    if (text_equal(one->file->name, other->file->name))
        return SAME_FILE;
    if (one->digest == other->digest)
        return SAME_CONTENT;
    if (!root_name(one).full || !text_equal(root_name(one).simple, root_name(other).simple))
        return SAME_TOPIC;
    return text_equal(root_name(one).full, root_name(other).full) ? SAME_FULL_NAME
                                                                  : SAME_SHORT_NAME;
}

/* The first of the closest, which among versions is the highest. */
static const struct entry *closest(const struct entry *entry, const entry_list *candidates,
                                   enum kinship *kinship)
{
    const struct entry *best = NULL;
    *kinship = UNRELATED;
    for (size_t i = 0; i < candidates->count; i++) {
        enum kinship each = kinship_of(entry, candidates->items[i]);
        if (each > *kinship) {
            best = candidates->items[i];
            *kinship = each;
        }
    }
    return best;
}

/* The topic alone links two files only if neither has a better match: a second kind of event in a
 * topic does not replace the first. */
static const struct entry *predecessor(const struct entry *entry, const struct listing *listing,
                                       const struct listing *next)
{
    enum kinship kinship;
    const struct entry *old = closest(entry, &next->entries, &kinship);
    return kinship != SAME_TOPIC || closest(old, &listing->entries, &kinship) == entry ? old : NULL;
}

static bool are_alike(const struct entry *one, const struct entry *other)
{
    if (!one || !other)
        return one == other;
    return one->digest == other->digest && entry_is_listed(one) && entry_is_listed(other);
}

static void add_update(struct arena *arena, struct listing *listing, const struct entry *before,
                       const struct entry *after)
{
    struct update *update = NULL;
    for (size_t i = 0; !update && i < listing->updates.count; i++)
        if (are_alike(listing->updates.items[i]->before, before) &&
            are_alike(listing->updates.items[i]->after, after))
            update = listing->updates.items[i];
    if (!update) {
        update = NEW(arena, struct update);
        *update = (struct update){.before = before, .after = after};
        PUSH(arena, &listing->updates, update);
    }
    PUSH(arena, &update->files, (after ? after : before)->file->name);
}

void updates_find(struct arena *arena, struct listing *listing, const struct listing *next)
{
    struct table continued = {0};
    for (size_t i = 0; i < listing->entries.count; i++) {
        const struct entry *entry = listing->entries.items[i];
        const struct entry *old = predecessor(entry, listing, next);
        if (old)
            table_add_pair(arena, &continued, old, NULL);
        if (!old || old->digest != entry->digest)
            add_update(arena, listing, old, entry);
    }
    for (size_t i = 0; i < next->entries.count; i++) {
        const struct entry *old = next->entries.items[i];
        if (old->schema && !table_get_pair(&continued, old, NULL))
            add_update(arena, listing, old, NULL);
    }
}
