#include "rules/support/support.h"

/* In a protocol and in IDL, the types that name no namespace share the file's. */
static bool has_file_namespace(const struct type *type)
{
    return type->schema->source->language != LANGUAGE_JSON && !type->parent &&
           !node_get(type->json, "namespace") && !strchr(type->definition->name_json->text, '.');
}

static bool moves_with(const struct type *event, const struct type *type)
{
    while (type != event && type->parent &&
           type->definition->space_json == type->parent->record->definition->space_json)
        type = type->parent->record;
    return type == event ||
           (type->schema == event->schema && has_file_namespace(event) && has_file_namespace(type));
}

/* A name must still mean the same type after the namespace changes, whether it is the type or the
 * record that uses it that moves. */
static void follow_move(const struct editor *editor, const struct type *event, const char *space,
                        const struct type *reference)
{
    const struct type *target = reference->target;
    if (!target || !reference->parent)
        return;
    const struct node *word = reference_word(reference);
    const struct type *record = reference->parent->record;
    const char *target_space = moves_with(event, target) ? space : target->name.space;
    const char *scope = moves_with(event, record) ? space : record->name.space;
    struct name meant = name_qualify(editor->arena, target->name.simple, target_space);
    if (*meant.space &&
        !text_equal(name_qualify(editor->arena, word->text, scope).full, meant.full))
        edit_replace(editor, word->span, json_quote(editor->arena, meant.full));
}

void fix_namespace(struct reporter *reporter, const struct type *event, const char *space)
{
    struct arena *arena = reporter->scratch;
    struct editor editor = start_fix(reporter, event->schema->source);
    const struct node *owner = has_file_namespace(event) ? editor.source->root : event->json;
    const struct node *name = node_get(owner, owner == event->json ? "name" : "protocol");
    const struct node *attribute = node_get(owner, "namespace");
    const char *dot = node_string(name) ? strrchr(name->text, '.') : NULL;
    if (dot)
        edit_replace(&editor, name->span,
                     json_quote(arena, name_qualify(arena, dot + 1, space).full));
    else if (attribute)
        edit_replace(&editor, attribute->span, json_quote(arena, space));
    else
        edit_add_child(&editor, owner, name, "namespace", json_quote(arena, space));

    for (size_t i = 0; i < event->schema->references.count; i++)
        follow_move(&editor, event, space, event->schema->references.items[i]);
}
