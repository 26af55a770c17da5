#include "diff/delta.h"

#include "base/text.h"
#include "schema/describe.h"

struct differ {
    struct arena *arena;
    delta_list deltas;
};

static void note_added(struct differ *differ, const char *aspect, const char *subject,
                       const char *after)
{
    PUSH(differ->arena, &differ->deltas, (struct delta){DELTA_ADDED, aspect, subject, NULL, after});
}

static void note_removed(struct differ *differ, const char *aspect, const char *subject,
                         const char *before)
{
    PUSH(differ->arena, &differ->deltas,
         (struct delta){DELTA_REMOVED, aspect, subject, before, NULL});
}

static void compare_texts(struct differ *differ, const char *aspect, const char *subject,
                          const char *before, const char *after)
{
    if (!before && after)
        note_added(differ, aspect, subject, after);
    else if (before && !after)
        note_removed(differ, aspect, subject, before);
    else if (!text_equal(before, after))
        PUSH(differ->arena, &differ->deltas,
             (struct delta){DELTA_CHANGED, aspect, subject, before, after});
}

static const char *spell(struct arena *arena, const struct node *value)
{
    if (!value)
        return NULL;
    struct buffer text = {.arena = arena};
    if (value->kind == NODE_STRING && text_equal(value->key->text, "doc"))
        buffer_puts(&text, value->text);
    else
        node_write(&text, value);
    return buffer_text(&text);
}

static void compare_attribute(struct differ *differ, const char *subject, const char *key,
                              const struct node *before, const struct node *after)
{
    static const char *const structural[] = {"type",   "name",    "namespace",
                                             "fields", "symbols", NULL};
    if (text_is_among(key, structural) ||
        (before && after && node_digest(before) == node_digest(after)))
        return;
    compare_texts(differ, arena_printf(differ->arena, "%s of", key), subject,
                  spell(differ->arena, before), spell(differ->arena, after));
}

/* The doc, the default, the aliases, and whatever else the author wrote. */
static void compare_attributes(struct differ *differ, const char *subject,
                               const struct node *before, const struct node *after)
{
    FOR_EACH_MEMBER (member, after)
        compare_attribute(differ, subject, member->key->text, node_get(before, member->key->text),
                          member);
    FOR_EACH_MEMBER (member, before)
        if (!node_get(after, member->key->text))
            compare_attribute(differ, subject, member->key->text, member, NULL);
}

static const char *member_name(struct arena *arena, const struct type *owner, const char *member)
{
    return arena_printf(arena, "%s.%s", owner->name.simple, member);
}

static const char *field_summary(struct arena *arena, const struct field *field)
{
    const char *type = type_describe(arena, field->type);
    if (!field->default_json)
        return arena_printf(arena, "%s, no default", type);
    return arena_printf(arena, "%s, default %s", type, node_preview(arena, field->default_json));
}

static void compare_fields(struct differ *differ, const struct type *before,
                           const struct type *after)
{
    struct arena *arena = differ->arena;
    for (size_t i = 0; i < after->definition->fields.count; i++) {
        const struct field *field = after->definition->fields.items[i];
        const struct field *old = record_field(before, field->name);
        const char *subject = member_name(arena, after, field->name);
        if (!old) {
            note_added(differ, "field", subject, field_summary(arena, field));
            continue;
        }
        compare_texts(differ, "type of", subject, type_describe(arena, old->type),
                      type_describe(arena, field->type));
        compare_attributes(differ, subject, old->json, field->json);
    }
    for (size_t i = 0; i < before->definition->fields.count; i++) {
        const struct field *old = before->definition->fields.items[i];
        if (!record_field(after, old->name))
            note_removed(differ, "field", member_name(arena, after, old->name),
                         field_summary(arena, old));
    }
}

static void compare_symbols(struct differ *differ, const struct type *before,
                            const struct type *after)
{
    const string_list *symbols = &after->definition->symbols;
    for (size_t i = 0; i < symbols->count; i++)
        if (!enum_symbol(before, symbols->items[i]))
            note_added(differ, "symbol", member_name(differ->arena, after, symbols->items[i]),
                       NULL);
    symbols = &before->definition->symbols;
    for (size_t i = 0; i < symbols->count; i++)
        if (!enum_symbol(after, symbols->items[i]))
            note_removed(differ, "symbol", member_name(differ->arena, after, symbols->items[i]),
                         NULL);
}

static void compare_definitions(struct differ *differ, const struct type *before,
                                const struct type *after)
{
    /* The types inside a record move with it, which is one change. */
    if (!after->parent || node_get(after->json, "namespace") || node_get(before->json, "namespace"))
        compare_texts(differ, "namespace of", after->name.simple, before->name.space,
                      after->name.space);
    compare_attributes(differ, after->name.simple, before->json, after->json);
    if (after->kind == TYPE_RECORD)
        compare_fields(differ, before, after);
    else if (after->kind == TYPE_ENUM)
        compare_symbols(differ, before, after);
}

static struct table index_by_names(struct arena *arena, const type_list *types)
{
    struct table index = {0};
    for (size_t i = 0; i < types->count; i++)
        *table_slot(arena, &index, types->items[i]->name.simple) = (void *)&types->items[i];
    for (size_t i = 0; i < types->count; i++)
        *table_slot(arena, &index, types->items[i]->name.full) = (void *)&types->items[i];
    return index;
}

/* By full name, else by short name, as Avro matches them. */
static const struct type *counterpart(const struct table *index, const struct type *type)
{
    const struct type *const *found = table_get(index, type->name.full);
    if (!found)
        found = table_get(index, type->name.simple);
    return found && (*found)->kind == type->kind ? *found : NULL;
}

delta_list deltas_between(struct arena *arena, const struct type *before, const struct type *after)
{
    struct differ differ = {.arena = arena};
    compare_texts(&differ, "type of", "the schema", type_describe(arena, before),
                  type_describe(arena, after));

    type_list olds = reachable_types(arena, before);
    type_list news = reachable_types(arena, after);
    struct table index = index_by_names(arena, &olds);
    struct table kept = {0};
    for (size_t i = 0; i < news.count; i++) {
        const struct type *old = counterpart(&index, news.items[i]);
        if (old) {
            table_add_pair(arena, &kept, old, NULL);
            compare_definitions(&differ, old, news.items[i]);
        } else {
            note_added(&differ, kind_name(news.items[i]->kind), news.items[i]->name.simple, NULL);
        }
    }
    for (size_t i = 0; i < olds.count; i++)
        if (!table_get_pair(&kept, olds.items[i], NULL))
            note_removed(&differ, kind_name(olds.items[i]->kind), olds.items[i]->name.simple, NULL);
    return differ.deltas;
}
