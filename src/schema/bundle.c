#include "schema/describe.h"

static void fail_to_find(struct arena *arena, const struct schema *schema, const char *name,
                         const type_list *types, struct error *error)
{
    struct suggestion suggestion = {.word = text_after_last(name, '.')};
    string_list names = {0};
    const char *meant = NULL;
    for (size_t i = 0; i < types->count; i++) {
        PUSH(arena, &names, types->items[i]->name.full);
        suggestion_offer(&suggestion, types->items[i]->name.simple);
        if (suggestion.best == types->items[i]->name.simple)
            meant = types->items[i]->name.full;
    }
    error_set(error, "%s has no type `%s`", schema->source->name, text_clip(arena, name));
    if (meant)
        error_set_help(error, "did you mean `%s`?", text_clip(arena, meant));
    else if (names.count > 0)
        error_set_help(error, "it has %s", text_enumerate(arena, &names));
}

const struct type *bundle_find_type(struct arena *arena, const struct schema *schema,
                                    const char *name, struct error *error)
{
    struct type offered = {.kind = TYPE_UNION, .branches = visible_definitions(arena, schema)};
    PUSH(arena, &offered.branches, schema->root);
    type_list types = reachable_types(arena, &offered);
    const struct type *found = NULL;
    struct table seen = {0};
    string_list namesakes = {0};
    for (size_t i = 0; i < types.count; i++) {
        const struct type *type = types.items[i];
        if (text_equal(type->name.full, name))
            return type;
        if (text_equal(type->name.simple, name) && table_add(arena, &seen, type->name.full)) {
            PUSH(arena, &namesakes, type->name.full);
            found = type;
        }
    }
    if (namesakes.count == 0)
        fail_to_find(arena, schema, name, &types, error);
    else if (namesakes.count > 1)
        error_set(error, "%s has %s; give --type the full name of one", schema->source->name,
                  text_enumerate(arena, &namesakes));
    return namesakes.count == 1 ? found : NULL;
}

const struct type *bundle_root(struct arena *arena, const struct schema *schema)
{
    if (!schema->is_type_set || schema->named.count > 0)
        return schema->root;
    struct type *imported = NEW(arena, struct type);
    *imported = *schema->root;
    imported->branches = (type_list){0};
    type_list types = visible_definitions(arena, schema);
    struct table seen = {0};
    for (size_t i = 0; i < types.count; i++)
        if (table_add(arena, &seen, types.items[i]->name.full))
            PUSH(arena, &imported->branches, types.items[i]);
    return imported;
}

bool bundle_text(struct arena *arena, const struct type *root, struct buffer *out,
                 struct error *error)
{
    struct buffer line = {.arena = arena};
    if (!schema_write_standalone_or_explain(&line, root, error))
        return false;
    const char *name = arena_printf(arena, "the bundle of %s", root->schema->source->name);
    const struct source *source = source_parse(arena, name, "", buffer_bytes(&line), error);
    if (!source)
        return false;

    /* All that a terminal would obey stands in strings, where \uXXXX means the same. Only DEL would
     * be spelled out in a way that JSON does not have. */
    const char *text = layout_as_file(arena, source->root).data;
    buffer_put_lines_visible(out, bytes_of(text_replace(arena, text, "\x7f", "\\u007f")));
    return true;
}
