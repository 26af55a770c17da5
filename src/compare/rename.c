#include "compare/compare.h"

bool rename_is_declared(const struct field *old_field, const struct field *new_field)
{
    return string_list_has(&new_field->aliases, old_field->name) ||
           string_list_has(&old_field->aliases, new_field->name);
}

/* NULL past either end of the record. */
static const char *name_at(const struct field *field, size_t position)
{
    const field_list *fields = &field->record->definition->fields;
    return position < fields->count ? fields->items[position]->name : NULL;
}

static bool have_same_neighbours(const struct field *one, const struct field *other)
{
    return text_equal(name_at(one, one->position - 1), name_at(other, other->position - 1)) &&
           text_equal(name_at(one, one->position + 1), name_at(other, other->position + 1));
}

bool rename_is_evident(const struct field *old_field, const struct field *new_field)
{
    if (rename_is_declared(old_field, new_field))
        return true;
    if (!types_alike(old_field->type, new_field->type))
        return false;
    if (is_same_word(old_field->name, new_field->name))
        return true;

    const char *old_doc = node_get_string(old_field->json, "doc");
    const char *new_doc = node_get_string(new_field->json, "doc");
    if (old_doc && new_doc && *old_doc && *new_doc)
        return text_equal(old_doc, new_doc);

    /* Optional fields come and go freely, so for two of them the place alone proves nothing. */
    bool are_optional = old_field->default_json && new_field->default_json;
    return have_same_neighbours(old_field, new_field) &&
           (!are_optional || strstr(old_field->name, new_field->name) ||
            strstr(new_field->name, old_field->name));
}
