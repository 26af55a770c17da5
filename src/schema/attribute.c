#include "schema/describe.h"

#include <stdlib.h>

/* These keys are correct somewhere in a schema, so they are never taken for a misspelling. */
static const char *const known_keys[] = {
    "name",  "type", "doc",       "default", "order",       "aliases",   "fields", "symbols",
    "items", "size", "namespace", "values",  "logicalType", "precision", "scale",  NULL,
};

/* Real words one letter away from a key, which people use for attributes of their own. */
static const char *const innocent_words[] = {"dob",    "dot",      "dock",  "loc",   "docId",
                                             "border", "alias_of", "local", "scope", NULL};

static const char *key_meant(const struct node *object, const char *key, const char *const *keys)
{
    if (text_is_among(key, known_keys) || text_is_among(key, innocent_words))
        return NULL;
    const char *meant = is_same_word(key, "defaultValue") ? "default" : suggest_among(key, keys);
    return meant && text_is_among(meant, keys) && !node_get(object, meant) ? meant : NULL;
}

/* Required keys are not listed: a missing one is an error, which points out the misspelling. */
const char *field_key_meant(const struct field *field, const struct node *member)
{
    static const char *const keys[] = {"default", "doc", "aliases", "order", "logicalType", NULL};
    if (member == field->name_json || member == field->type->json || member == field->default_json)
        return NULL;
    return key_meant(field->json, member->key->text, keys);
}

const char *type_key_meant(const struct type *type, const struct node *member)
{
    static const char *const plain_keys[] = {"logicalType", NULL};
    static const char *const named_keys[] = {"namespace", "doc", "aliases", "logicalType", NULL};
    static const char *const enum_keys[] = {"namespace", "doc", "aliases", "default", NULL};
    static const char *const decimal_keys[] = {"precision", "scale", NULL};

    const char *key = member->key->text;
    const char *const *keys = type->kind == TYPE_ENUM ? enum_keys
                              : type->definition      ? named_keys
                                                      : plain_keys;
    const char *meant = key_meant(type->json, key, keys);
    if (!meant && text_equal(node_get_string(type->json, "logicalType"), "decimal"))
        meant = key_meant(type->json, key, decimal_keys);
    return meant;
}

bool type_ignores_default(const struct type *type)
{
    return node_get(type->json, "default") && !(type->definition && type->definition->enum_default);
}

struct attribute stray_default(const struct field *field)
{
    if (field->default_json)
        return (struct attribute){0};
    FOR_EACH_MEMBER (member, field->json)
        if (text_equal(field_key_meant(field, member), "default"))
            return (struct attribute){member, field->json};
    FOR_EACH (const struct type *branch, BRANCHES_OF(field->type))
        if (type_ignores_default(branch))
            return (struct attribute){node_get(branch->json, "default"), branch->json};
    return (struct attribute){0};
}

static bool asks_for(const struct node *object, struct logical logical)
{
    int32_t scale = 0;
    bool has_name = false;
    if (!node_is(object, NODE_OBJECT))
        return false;
    FOR_EACH_MEMBER (member, object) {
        if (member->kind == NODE_STRING && is_near_miss(member->key->text, "logicalType"))
            has_name |= text_equal(logical_name_meant(member->text), logical.type->name);
        else if (member->text && is_near_miss(member->key->text, "scale"))
            scale = (int32_t)strtoll(member->text, NULL, 10);
    }
    return has_name && (logical.type->family != LOGICAL_DECIMAL || scale == logical.scale);
}

bool logical_was_intended(const struct type *type, struct logical logical)
{
    return asks_for(type->json, logical) || (type->parent && asks_for(type->parent->json, logical));
}
