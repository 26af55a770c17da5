#include "rules/support/support.h"

static bool suits_key(const struct node *value, const char *key)
{
    static const char *const orders[] = {"ascending", "descending", "ignore", NULL};
    if (text_equal(key, "order"))
        return text_is_among(node_string(value), orders);
    if (text_equal(key, "precision") || text_equal(key, "scale"))
        return value->kind == NODE_INTEGER;
    if (!text_equal(key, "aliases"))
        return value->kind == NODE_STRING;
    FOR_EACH_CHILD (alias, value)
        if (alias->kind != NODE_STRING)
            return false;
    return value->kind == NODE_ARRAY;
}

void fix_key(struct reporter *reporter, const struct schema *schema, const struct node *member,
             const char *key)
{
    if (!suits_key(member, key))
        return;
    struct editor editor = start_fix(reporter, schema->source);
    edit_replace(&editor, member->key->span, json_quote(reporter->scratch, key));
}

void fix_stray_default(struct reporter *reporter, const struct field *field)
{
    struct attribute stray = stray_default(field);
    enum default_flaw flaw = default_judge(field, stray.value).flaw;
    /* Avro before 1.12 rejects a default that is not of the first branch. A later fix reorders the
     * union only for a null default. */
    if (flaw != DEFAULT_FINE && (flaw != DEFAULT_LATER_BRANCH || stray.value->kind != NODE_NULL))
        return;
    if (flaw == DEFAULT_FINE && !clients_take_default(reporter, field, stray.value))
        return;
    struct editor editor = start_fix(reporter, field->record->schema->source);
    if (stray.object == field->json) {
        edit_replace(&editor, stray.value->key->span, "\"default\"");
        return;
    }
    edit_remove_children(&editor, stray.object, &stray.value, 1);
    edit_add_child(&editor, field->json, field->type->json, "default",
                   edit_text_of(&editor, stray.value));
}

void fix_logical_on_field(struct reporter *reporter, const struct field *field,
                          const struct type *type)
{
    static const char *const keys[] = {"logicalType", "precision", "scale"};
    bool is_decimal = text_equal(node_get_string(field->json, keys[0]), "decimal");
    size_t count = is_decimal ? COUNT_OF(keys) : 1;
    for (size_t i = 0; i < count; i++)
        if (type->kind == TYPE_REFERENCE || node_get(type->json, keys[i]))
            return;

    struct editor editor = start_fix(reporter, field->record->schema->source);
    const char *colon = layout_colon(editor.source, field->json);
    const char *gap = type->json->text ? layout_space(editor.source, field->json)
                                       : layout_gap(editor.source, type->json);
    struct buffer moved = {.arena = reporter->scratch};
    const struct node *values[COUNT_OF(keys)] = {0};
    for (size_t i = 0; i < count; i++) {
        values[i] = node_get(field->json, keys[i]);
        if (values[i])
            buffer_printf(&moved, ",%s\"%s\"%s%s", gap, keys[i], colon,
                          edit_text_of(&editor, values[i]));
    }
    edit_remove_children(&editor, field->json, values, count);
    if (type->json->text)
        edit_replace(&editor, type->json->span,
                     arena_printf(reporter->scratch, "{\"type\"%s%s%s}", colon,
                                  edit_text_of(&editor, type->json), buffer_text(&moved)));
    else
        edit_insert(&editor, node_get(type->json, "type")->span.end, buffer_text(&moved));
}
