#include "schema/schema.h"

static const char *const field_keys[] = {"type", "name", "doc", "aliases", "order", NULL};

static uint64_t other_attributes(const struct node *json, const char *const *known, bool is_enum)
{
    uint64_t digest = 0;
    if (node_is(json, NODE_OBJECT))
        FOR_EACH_MEMBER (member, json)
            if (!node_has_key_among(member, known) && !(is_enum && node_has_key(member, "default")))
                digest += hash_number(node_digest(member->key), node_digest(member));
    return digest;
}

static bool attributes_equal(const struct type *left, const struct type *right)
{
    return other_attributes(left->json, reserved_type_keys, left->kind == TYPE_ENUM) ==
           other_attributes(right->json, reserved_type_keys, right->kind == TYPE_ENUM);
}

static bool uses_equal(const struct type *left, const struct type *right,
                       const struct renaming *renaming)
{
    left = type_resolve(left);
    right = type_resolve(right);
    if (left->name.full || right->name.full)
        return text_equal(left->name.full, renaming && right->name.full
                                               ? renaming->type_name(renaming->context, right)
                                               : right->name.full);
    if (left->kind != right->kind || left->branches.count != right->branches.count ||
        !attributes_equal(left, right))
        return false;
    for (size_t i = 0; i < left->branches.count; i++)
        if (!uses_equal(left->branches.items[i], right->branches.items[i], renaming))
            return false;
    return !left->items || uses_equal(left->items, right->items, renaming);
}

static bool fields_equal(const struct field *left, const struct field *right,
                         const struct renaming *renaming)
{
    const char *name = renaming ? renaming->field_name(renaming->context, right) : right->name;
    return text_equal(left->name, name) && uses_equal(left->type, right->type, renaming) &&
           text_equal_caseless(field_sort_order(left), field_sort_order(right)) &&
           other_attributes(left->json, field_keys, false) ==
               other_attributes(right->json, field_keys, false);
}

static bool members_equal(const struct type *left, const struct type *right,
                          const struct renaming *renaming)
{
    const struct definition *one = left->definition;
    const struct definition *other = right->definition;
    if (left->kind != right->kind || one->size != other->size || !attributes_equal(left, right) ||
        one->fields.count != other->fields.count ||
        !string_lists_equal(one->symbols, other->symbols))
        return false;
    for (size_t i = 0; i < one->fields.count; i++)
        if (!fields_equal(one->fields.items[i], other->fields.items[i], renaming))
            return false;
    return true;
}

bool definitions_equal(const struct type *left, const struct type *right)
{
    return members_equal(left, right, NULL);
}

bool schemas_equal(struct arena *arena, const struct type *left, const struct type *right)
{
    return schemas_equal_renamed(arena, left, right, NULL);
}

bool schemas_equal_renamed(struct arena *arena, const struct type *left, const struct type *right,
                           const struct renaming *renaming)
{
    type_list ones = reachable_types(arena, left);
    type_list others = reachable_types(arena, right);
    if (!uses_equal(left, right, renaming) || ones.count != others.count)
        return false;
    /* Most changes add or remove a field, which shows without a look at any attribute. */
    for (size_t i = 0; i < ones.count; i++)
        if (ones.items[i]->definition->fields.count != others.items[i]->definition->fields.count)
            return false;
    for (size_t i = 0; i < ones.count; i++)
        if (!members_equal(ones.items[i], others.items[i], renaming))
            return false;
    return true;
}

bool types_alike(const struct type *left, const struct type *right)
{
    left = type_resolve(left);
    right = type_resolve(right);
    if (!text_equal(left->name.simple, right->name.simple) || left->kind != right->kind ||
        left->logical.type != right->logical.type || left->branches.count != right->branches.count)
        return false;
    for (size_t i = 0; i < left->branches.count; i++)
        if (!types_alike(left->branches.items[i], right->branches.items[i]))
            return false;
    return !left->items || types_alike(left->items, right->items);
}

static uint64_t hash_texts(uint64_t hash, string_list texts)
{
    FOR_EACH (const char *text, texts)
        hash = hash_text(hash, text);
    return hash;
}

static uint64_t hash_use(uint64_t hash, const struct type *type)
{
    hash = hash_text(hash, type_key(type));
    if (type->logical.type) {
        hash = hash_text(hash, type->logical.type->name);
        hash = hash_number(hash,
                           (uint64_t)type->logical.precision << 32 | (uint64_t)type->logical.scale);
    }
    FOR_EACH (const struct type *branch, type->branches)
        hash = hash_use(hash, branch);
    return type->items ? hash_use(hash, type->items) : hash;
}

/* Unless `is_whole`, it leaves out the docs and the type's own aliases. */
static uint64_t hash_definition(uint64_t hash, const struct type *type, bool is_whole)
{
    const struct definition *definition = type->definition;
    hash = hash_text(hash_use(hash, type), kind_name(type->kind));
    hash = hash_text(hash, is_whole ? node_get_string(type->json, "doc") : NULL);
    hash = hash_text(hash, node_string(definition->enum_default));
    for (size_t i = 0; is_whole && i < definition->aliases.count; i++)
        hash = hash_text(hash, definition->aliases.items[i].full);
    hash = hash_texts(hash, definition->symbols);
    FOR_EACH (const struct field *field, definition->fields) {
        hash = hash_use(hash_text(hash, field->name), field->type);
        hash = hash_text(hash, is_whole ? node_get_string(field->json, "doc") : NULL);
        hash = hash_texts(hash, field->aliases);
        hash = hash_number(hash, field->default_json ? node_digest(field->default_json) : 0);
    }
    return hash_number(hash, (uint64_t)definition->size);
}

uint64_t schema_digest(const struct schema *schema)
{
    uint64_t hash = hash_use(HASH_START, schema->root);
    FOR_EACH (const struct type *type, schema->named)
        hash = hash_definition(hash, type, true);
    return hash;
}

uint64_t type_digest(const struct type *type)
{
    return hash_use(HASH_START, type);
}

uint64_t field_digest(const struct field *field)
{
    uint64_t hash = hash_text(type_digest(field->type), field->name);
    return hash_number(hash, field->default_json ? node_digest(field->default_json) : 0);
}

uint64_t definition_digest(const struct type *type)
{
    return hash_definition(HASH_START, type, false);
}
