#include "store/document.h"

void outline_add_need(struct arena *arena, struct outline *outline, struct need need,
                      struct arena *scratch, struct table *seen)
{
    const char *key = need.fallback ? arena_printf(scratch, "%s?", need.name) : need.name;
    if (table_add(scratch, seen, key))
        PUSH(arena, &outline->needs,
             (struct need){arena_strdup(arena, need.name), arena_strdup(arena, need.fallback)});
}

static bool is_list(const struct schema *schema)
{
    const type_list *branches = &schema->root->branches;
    for (size_t i = 0; i < branches->count; i++)
        if (!branches->items[i]->definition)
            return false;
    return branches->count > 0 && !schema->is_type_set;
}

struct outline outline_of_schema(struct arena *arena, const struct schema *schema)
{
    struct outline outline = {.is_idl = schema->source->language == LANGUAGE_IDL,
                              .is_type_set = schema->is_type_set,
                              .is_list = is_list(schema),
                              .is_broken = !schema->source->root || schema->source->is_guessed};
    for (size_t i = 0; i < schema->named.count; i++)
        PUSH(arena, &outline.defines, arena_strdup(arena, schema->named.items[i]->name.full));
    const struct type *root = sole_root(schema->source->arena, schema);
    if (root && root->definition)
        outline.root_name = arena_strdup(arena, root->name.full);
    type_list records = unused_records(schema->source->arena, schema);
    for (size_t i = 0; i < records.count; i++)
        PUSH(arena, &outline.roots, arena_strdup(arena, records.items[i]->name.full));
    for (size_t i = 0; i < schema->imports.count; i++)
        PUSH(arena, &outline.imports,
             arena_strdup(arena, schema->imports.items[i].path_json->text));

    struct table seen = {0};
    for (size_t i = 0; i < schema->foreign.count; i++) {
        const struct type *reference = schema->foreign.items[i];
        outline_add_need(arena, &outline,
                         (struct need){reference->name.full, reference_fallback(reference)},
                         schema->source->arena, &seen);
    }
    return outline;
}
