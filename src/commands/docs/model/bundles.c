#include "commands/docs/model/model.h"

bool bundle_write(struct buffer *out, const struct entry *entry, struct error *error)
{
    return bundle_text(out->arena, as_topic_schema(out->arena, entry->schema)->root, out, error);
}

static void name_bundle(struct arena *arena, struct entry *entry, const char *name)
{
    struct arena scratch = {0};
    struct error obstacle = {0};
    if (bundle_write(&(struct buffer){.arena = &scratch}, entry, &obstacle))
        entry->bundle = name;
    else
        entry->why_no_bundle = arena_strdup(arena, obstacle.message);
    arena_free(&scratch);
}

void bundles_name(struct catalogue *catalogue, size_t at)
{
    struct arena *arena = catalogue->arena;
    const char *environment = catalogue->environments.items[at]->slug;
    for (size_t i = 0; i < catalogue->topics.count; i++) {
        const struct topic *topic = catalogue->topics.items[i];
        const entry_list *entries = &topic->listings[at].entries;
        struct table seen = {0};
        for (size_t j = 0; j < entries->count; j++) {
            struct entry *entry = entries->items[j];
            const char *key =
                arena_printf(arena, "%d%s", entry->is_key, fingerprint_text(arena, entry->digest));
            if (!entry_is_listed(entry) || !table_add(arena, &seen, key))
                continue;
            const char *number = seen.count > 1 ? arena_printf(arena, "%u", seen.count) : "";
            name_bundle(
                arena, entry,
                arena_printf(arena, "schema%s.%s.%s.json", number, environment, topic->slug));
        }
    }
}
