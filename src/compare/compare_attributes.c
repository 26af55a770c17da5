/* Differences in what is written beside a name and a type. */
#include "compare/differ.h"

static const char BLANKS[] = " \t\r\n";

/* Wrapping or indenting a doc anew is layout. An empty doc is the same as none. */
static bool same_words(const char *one, const char *other)
{
    for (;;) {
        one += strspn(one, BLANKS);
        other += strspn(other, BLANKS);
        size_t length = strcspn(one, BLANKS);
        if (length != strcspn(other, BLANKS) || strncmp(one, other, length) != 0)
            return false;
        if (length == 0)
            return true;
        one += length;
        other += length;
    }
}

static void compare_docs(struct differ *differ, struct site site, const struct node *before,
                         const struct node *after)
{
    const char *old_doc = node_get_string(before, "doc");
    const char *new_doc = node_get_string(after, "doc");
    if (!text_equal(old_doc, new_doc) &&
        !same_words(old_doc ? old_doc : "", new_doc ? new_doc : ""))
        compare_values(differ, site, "doc", old_doc && *old_doc ? old_doc : NULL,
                       new_doc && *new_doc ? new_doc : NULL);
}

static const char *as_json(struct arena *arena, const struct node *value)
{
    struct buffer text = {.arena = arena};
    if (value)
        node_write(&text, value);
    return value ? buffer_text(&text) : NULL;
}

static bool same_json(const struct node *one, const struct node *other)
{
    return one && other ? node_digest(one) == node_digest(other) : one == other;
}

static void compare_defaults(struct differ *differ, struct site site, const struct node *before,
                             const struct node *after)
{
    if (!same_json(before, after))
        compare_values(differ, site, "default", as_json(differ->arena, before),
                       as_json(differ->arena, after));
}

/* An attribute's value is given with its key, so that `old` and `new` say which one it is. */
static void compare_attribute(struct differ *differ, struct site site, const struct node *before,
                              const struct node *after)
{
    struct arena *arena = differ->arena;
    if (same_json(before, after))
        return;
    const char *key = as_json(arena, (before ? before : after)->key);
    compare_values(differ, site, "attribute",
                   before ? arena_printf(arena, "%s: %s", key, as_json(arena, before)) : NULL,
                   after ? arena_printf(arena, "%s: %s", key, as_json(arena, after)) : NULL);
}

static node_list members_other_than(struct arena *arena, const struct node *object,
                                    const char *const *keys, const char *const *more_keys)
{
    node_list members = {0};
    if (node_is(object, NODE_OBJECT))
        FOR_EACH_MEMBER (member, object)
            if (!node_has_key_among(member, keys) && !node_has_key_among(member, more_keys))
                PUSH(arena, &members, member);
    return members;
}

/* The attributes that are the author's own. Both lists of other keys end with NULL. */
static void compare_custom(struct differ *differ, struct site site, const struct node *before,
                           const struct node *after, const char *const *keys,
                           const char *const *more_keys)
{
    node_list olds = members_other_than(differ->arena, before, keys, more_keys);
    node_list news = members_other_than(differ->arena, after, keys, more_keys);
    struct table unmatched = {0};
    for (size_t i = 0; i < olds.count; i++)
        *table_slot(differ->arena, &unmatched, as_json(differ->arena, olds.items[i]->key)) =
            (void *)olds.items[i];
    for (size_t i = 0; i < news.count; i++) {
        void **old =
            table_slot(differ->arena, &unmatched, as_json(differ->arena, news.items[i]->key));
        compare_attribute(differ, site, *old, news.items[i]);
        *old = NULL;
    }
    for (size_t i = 0; i < olds.count; i++)
        if (table_get(&unmatched, as_json(differ->arena, olds.items[i]->key)))
            compare_attribute(differ, site, olds.items[i], NULL);
}

/* A renamed field's aliases without the other version's name, which the rename already tells. */
static string_list other_aliases(struct arena *arena, const struct field *field,
                                 const struct field *counterpart)
{
    if (text_equal(field->name, counterpart->name))
        return field->aliases;
    string_list aliases = {0};
    for (size_t i = 0; i < field->aliases.count; i++)
        if (!text_equal(field->aliases.items[i], counterpart->name))
            PUSH(arena, &aliases, field->aliases.items[i]);
    return aliases;
}

void compare_field_attributes(struct differ *differ, const struct field *before,
                              const struct field *after)
{
    static const char *const keys[] = {"name", "type", "doc", "default", "aliases", "order", NULL};
    static const char *const no_keys[] = {NULL};
    struct site site = {.field = after};
    compare_defaults(differ, site, before->default_json, after->default_json);
    compare_docs(differ, site, before->json, after->json);
    string_list old_aliases = other_aliases(differ->arena, before, after);
    string_list new_aliases = other_aliases(differ->arena, after, before);
    compare_members(differ, site, "alias", NULL, &old_aliases, &new_aliases);
    if (!text_equal_caseless(field_sort_order(before), field_sort_order(after)))
        compare_values(differ, site, "sort-order", field_sort_order(before),
                       field_sort_order(after));
    compare_custom(differ, site, before->json, after->json, keys, no_keys);
}

static string_list alias_names(struct arena *arena, const struct type *type)
{
    string_list names = {0};
    for (size_t i = 0; i < type->definition->aliases.count; i++)
        PUSH(arena, &names, type->definition->aliases.items[i].full);
    return names;
}

static void compare_logical_types(struct differ *differ, struct site site, struct logical before,
                                  struct logical after)
{
    if (before.type != after.type || before.precision != after.precision ||
        before.scale != after.scale)
        compare_values(differ, site, "logical-type",
                       before.type ? logical_describe(differ->arena, before) : NULL,
                       after.type ? logical_describe(differ->arena, after) : NULL);
}

static bool is_decimal(const struct type *type)
{
    return type->logical.type && type->logical.type->family == LOGICAL_DECIMAL;
}

/* The keys, beyond the reserved ones, that are compared by their meaning and not as written. */
static const char *const *interpreted_keys(const struct type *before, const struct type *after)
{
    static const char *const of_enum[] = {"default", NULL};
    static const char *const of_decimal[] = {"logicalType", "precision", "scale", NULL};
    static const char *const of_logical[] = {"logicalType", NULL};
    static const char *const none[] = {NULL};
    if (after->kind == TYPE_ENUM)
        return of_enum;
    if (is_decimal(before) || is_decimal(after))
        return of_decimal;
    return before->logical.type || after->logical.type ? of_logical : none;
}

void compare_type_attributes(struct differ *differ, struct site site, const struct type *before,
                             const struct type *after)
{
    compare_logical_types(differ, site, before->logical, after->logical);
    compare_docs(differ, site, before->json, after->json);
    if (after->definition) {
        string_list old_aliases = alias_names(differ->arena, before);
        string_list new_aliases = alias_names(differ->arena, after);
        compare_members(differ, site, "alias", NULL, &old_aliases, &new_aliases);
        compare_defaults(differ, site, before->definition->enum_default,
                         after->definition->enum_default);
    }
    compare_custom(differ, site, before->json, after->json, reserved_type_keys,
                   interpreted_keys(before, after));
}
