#include "workspace/outline.h"

void outline_add_need(struct arena *arena, struct outline *outline, struct need need,
                      struct arena *scratch, struct table *seen)
{
    const char *key = need.fallback ? arena_printf(scratch, "%s?", need.name) : need.name;
    if (table_add(scratch, seen, key))
        PUSH(arena, &outline->needs,
             (struct need){arena_strdup(arena, need.name), arena_strdup(arena, need.fallback)});
}

struct outline outline_of_schema(struct arena *arena, const struct schema *schema)
{
    struct outline outline = {.is_broken = !schema->source->root || schema->source->is_guessed};
    for (size_t i = 0; i < schema->named.count; i++)
        PUSH(arena, &outline.defines, arena_strdup(arena, schema->named.items[i]->name.full));
    if (schema->root->definition)
        outline.root_name = outline.defines.items[0];

    struct table seen = {0};
    for (size_t i = 0; i < schema->foreign.count; i++) {
        const struct type *reference = schema->foreign.items[i];
        outline_add_need(arena, &outline,
                         (struct need){reference->name.full, reference_fallback(reference)},
                         schema->source->arena, &seen);
    }
    return outline;
}
