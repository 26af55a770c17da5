#include "rules/support/namespace_fix.h"

#include "base/text.h"

static bool moves_with(const struct type *event, const struct type *type)
{
    while (type != event && type->parent &&
           type->definition->space_json == type->parent->record->definition->space_json)
        type = type->parent->record;
    return type == event;
}

/* A name must go on meaning the same type, whether it is the name's place or the type that moves.
 */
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
    const struct node *name = event->definition->name_json;
    const struct node *attribute = node_get(event->json, "namespace");
    if (strchr(name->text, '.'))
        edit_replace(&editor, name->span,
                     json_quote(arena, name_qualify(arena, event->name.simple, space).full));
    else if (attribute)
        edit_replace(&editor, attribute->span, json_quote(arena, space));
    else
        edit_add_child(&editor, event->json, name, "namespace", json_quote(arena, space));

    for (size_t i = 0; i < event->schema->references.count; i++)
        follow_move(&editor, event, space, event->schema->references.items[i]);
}
