#include "schema/schema.h"

const char *const reserved_type_keys[] = {"type",    "name",    "namespace", "doc",
                                          "aliases", "fields",  "items",     "values",
                                          "size",    "symbols", NULL};

const char *const kind_names[] = {
    "null",   "boolean", "int",   "long",  "float", "double", "bytes",     "string",
    "record", "enum",    "fixed", "array", "map",   "union",  "reference", "invalid",
};

const struct type *first_definition(const struct type *type)
{
    type = type_resolve(type);
    const struct type *first =
        type->definition ? table_get(&type->schema->by_name, type->name.full) : NULL;
    return first ? first : type;
}

bool type_is_named(const struct type *type)
{
    return type_resolve(type)->definition != NULL;
}

bool type_is_unknown(const struct type *type)
{
    return type_is(type, TYPE_REFERENCE) || type_is(type, TYPE_INVALID);
}

const char *type_key(const struct type *type)
{
    type = type_resolve(type);
    return type->name.full ? type->name.full : kind_name(type->kind);
}

void add_parts(struct arena *arena, type_list *types)
{
    FOR_EACH (const struct type *type, *types) {
        if (type->items)
            PUSH(arena, types, type->items);
        APPEND(arena, types, type->branches);
    }
}

const struct type *null_branch(const struct type *type)
{
    for (size_t i = 0; i < branch_count(type); i++)
        if (branch_at(type, i)->kind == TYPE_NULL)
            return branch_at(type, i);
    return NULL;
}

const struct type *only_non_null_branch(const struct type *type)
{
    const struct type *found = NULL;
    for (size_t i = 0; i < branch_count(type); i++) {
        if (branch_at(type, i)->kind == TYPE_NULL)
            continue;
        if (found)
            return NULL;
        found = branch_at(type, i);
    }
    return found;
}

const struct type *type_held(const struct field *field, enum type_kind kind)
{
    const struct type *only = only_non_null_branch(field->type);
    return only && type_is(only, kind) ? type_resolve(only) : NULL;
}

const struct field *record_field(const struct type *record, const char *name)
{
    return table_get(&type_resolve(record)->definition->members, name);
}

const struct node *enum_symbol(const struct type *type, const char *symbol)
{
    return table_get(&type_resolve(type)->definition->members, symbol);
}

const char *field_sort_order(const struct field *field)
{
    const char *order = node_get_string(field->json, "order");
    return order ? order : "ascending";
}

static void collect_named(struct arena *arena, const struct type *type, struct table *seen,
                          type_list *found)
{
    type = type_resolve(type);
    if (type->definition && table_add_pair(arena, seen, type, NULL))
        PUSH(arena, found, type);
    if (type->items)
        collect_named(arena, type->items, seen, found);
    FOR_EACH (const struct type *branch, type->branches)
        collect_named(arena, branch, seen, found);
}

type_list newly_reachable_types(struct arena *arena, const struct type *root, struct table *seen)
{
    type_list found = {0};
    collect_named(arena, root, seen, &found);
    FOR_EACH (const struct type *type, found)
        FOR_EACH (const struct field *field, type->definition->fields)
            collect_named(arena, field->type, seen, &found);
    return found;
}

type_list reachable_types(struct arena *arena, const struct type *root)
{
    return newly_reachable_types(arena, root, &(struct table){0});
}

const struct node *reference_word(const struct type *reference)
{
    return reference->json->text ? reference->json : node_get(reference->json, "type");
}

const char *reference_fallback(const struct type *reference)
{
    const char *written = reference_word(reference)->text;
    bool is_idl = reference->schema->source->language == LANGUAGE_IDL;
    return is_idl || strchr(written, '.') || !*reference->name.space ? NULL : written;
}

void schema_link(struct schema *schema, type_finder *find, void *context)
{
    FOR_EACH (struct type *reference, schema->foreign) {
        const char *fallback = reference_fallback(reference);
        reference->target = find(context, reference->name.full);
        if (!reference->target && fallback)
            reference->target = find(context, fallback);
    }
}

bool type_has_alias(const struct type *type, const char *full_name)
{
    FOR_EACH_AT (const struct name *alias, type->definition->aliases)
        if (text_equal(alias->full, full_name))
            return true;
    return false;
}

bool schema_has_attribute(const struct schema *schema, const char *key)
{
    FOR_EACH (const struct type *type, schema->spelled_out)
        if (node_get(type->json, key))
            return true;
    return false;
}
