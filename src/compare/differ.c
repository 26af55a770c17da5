/* Lists all that differs between the types and fields that correspond. */
#include "compare/difference.h"

#include "compare/correspondence.h"
#include "schema/describe.h"

struct differ {
    struct arena *arena;
    struct correspondence *versions;
    difference_list differences;
};

/* Where a difference is, in the new version: at a field, or else at a type. */
struct site {
    const struct field *field;
    const struct type *type;
};

/* ---- Adding to the list. Text is built only here, so equal schemas cost none. */

/* Fills in where the difference is, and adds it. */
static void add_difference(struct differ *differ, struct site site, struct difference difference)
{
    struct arena *arena = differ->arena;
    const struct field *field = site.field;
    const struct type *type = field ? field->record : site.type;
    const char *owner = type->definition ? text_clip(arena, type->name.simple) : "";
    difference.file = type->schema->source->name;
    difference.path = field_path(arena, field ? field : type->parent);
    difference.label = field ? field_label(arena, field) : owner;
    difference.name = field ? arena_printf(arena, "%s.%s", owner, field->name) : owner;
    PUSH(arena, &differ->differences, difference);
}

/* Adds a difference unless the texts are equal. NULL means absent. */
static void compare_values(struct differ *differ, struct site site, const char *what,
                           const char *before, const char *after)
{
    if (text_equal(before, after))
        return;
    struct arena *arena = differ->arena;
    struct difference difference = {.what = what, .before = before, .after = after};
    difference.kind = !before ? DIFFERENCE_ADDED : !after ? DIFFERENCE_REMOVED : DIFFERENCE_CHANGED;
    difference.aspect = arena_printf(arena, "%s %s", text_replace(arena, what, "-", " "),
                                     !before  ? "to"
                                     : !after ? "from"
                                              : "of");
    add_difference(differ, site, difference);
}

static const char *joined(struct arena *arena, const string_list *names)
{
    struct buffer text = {.arena = arena};
    for (size_t i = 0; i < names->count; i++)
        buffer_printf(&text, "%s%s", i > 0 ? ", " : "", names->items[i]);
    return buffer_text(&text);
}

/* Adds a difference if two lists of the same names are in different orders. */
static void compare_orders(struct differ *differ, struct site site, const char *what,
                           const string_list *before, const string_list *after)
{
    if (!string_lists_equal(*before, *after))
        compare_values(differ, site, what, joined(differ->arena, before),
                       joined(differ->arena, after));
}

/* Reports each of `members` that `others` lacks, and returns the rest. */
static string_list report_unmatched(struct differ *differ, struct site site,
                                    enum difference_kind kind, const char *what,
                                    const string_list *members, const string_list *others)
{
    struct table known = table_for(differ->arena, others->count);
    FOR_EACH (const char *other, *others)
        table_add(differ->arena, &known, other);
    string_list kept = {0};
    FOR_EACH (const char *member, *members) {
        if (table_get(&known, member))
            PUSH(differ->arena, &kept, member);
        else if (kind == DIFFERENCE_ADDED)
            compare_values(differ, site, what, NULL, member);
        else
            compare_values(differ, site, what, member, NULL);
    }
    return kept;
}

/* Adds a difference for each member that only one list has, and one if the others are reordered.
 * Without `order`, the word for that difference, the order means nothing. */
static void compare_members(struct differ *differ, struct site site, const char *what,
                            const char *order, const string_list *before, const string_list *after)
{
    if (string_lists_equal(*before, *after))
        return;
    string_list new_order = report_unmatched(differ, site, DIFFERENCE_ADDED, what, after, before);
    string_list old_order = report_unmatched(differ, site, DIFFERENCE_REMOVED, what, before, after);
    if (order)
        compare_orders(differ, site, order, &old_order, &new_order);
}

/* ---- What is written beside a name and a type. */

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
    FOR_EACH (const struct node *old, olds)
        *table_slot(differ->arena, &unmatched, as_json(differ->arena, old->key)) = (void *)old;
    FOR_EACH (const struct node *node, news) {
        void **old = table_slot(differ->arena, &unmatched, as_json(differ->arena, node->key));
        compare_attribute(differ, site, *old, node);
        *old = NULL;
    }
    FOR_EACH (const struct node *old, olds)
        if (table_get(&unmatched, as_json(differ->arena, old->key)))
            compare_attribute(differ, site, old, NULL);
}

/* A renamed field's aliases without the other version's name, which the rename already tells. */
static string_list other_aliases(struct arena *arena, const struct field *field,
                                 const struct field *counterpart)
{
    if (text_equal(field->name, counterpart->name))
        return field->aliases;
    string_list aliases = {0};
    FOR_EACH (const char *alias, field->aliases)
        if (!text_equal(alias, counterpart->name))
            PUSH(arena, &aliases, alias);
    return aliases;
}

/* All but the name and the type: the doc, the default, and whatever else the author wrote. */
static void compare_field_attributes(struct differ *differ, const struct field *before,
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
    FOR_EACH_AT (const struct name *alias, type->definition->aliases)
        PUSH(arena, &names, alias->full);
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

static void compare_type_attributes(struct differ *differ, struct site site,
                                    const struct type *before, const struct type *after)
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

/* ---- Types and fields. */

static struct difference difference_in(const char *what, const char *aspect,
                                       enum difference_kind kind, const char *before,
                                       const char *after)
{
    return (struct difference){
        .kind = kind, .what = what, .aspect = aspect, .before = before, .after = after};
}

/* Whether one type continues the other, so that their parts are worth comparing. */
static bool continues(const struct differ *differ, const struct type *before,
                      const struct type *after)
{
    before = type_resolve(before);
    after = type_resolve(after);
    if (before->definition && after->definition)
        return type_continues(differ->versions, before, after);
    if (type_is_unknown(before) || type_is_unknown(after))
        return text_equal(type_key(before), type_key(after));
    return before->kind == after->kind;
}

/* Like type_describe, but a union of one is not the same as its branch. */
static const char *describe_use(struct arena *arena, const struct type *type)
{
    const char *words = type_describe(arena, type);
    return type->kind == TYPE_UNION && type->branches.count == 1
               ? arena_printf(arena, "union of %s", words)
               : words;
}

static void compare_uses(struct differ *differ, struct site site, const struct type *before,
                         const struct type *after, bool *is_retyped);

/* Compares the branches that both have. Only between two unions are the others listed: where a
 * type became a union, or the reverse, its change of type says it all. */
static void compare_branches(struct differ *differ, struct site site, const struct type *before,
                             const struct type *after, bool *is_retyped)
{
    struct arena *arena = differ->arena;
    bool lists_branches = before->kind == after->kind;
    struct table partners = corresponding_branches(differ->versions, before, after);
    string_list old_order = {0};
    string_list new_order = {0};
    for (size_t i = 0; i < branch_count(after); i++) {
        const struct type *branch = branch_at(after, i);
        const struct type *old = table_get_pair(&partners, branch, NULL);
        if (old) {
            compare_uses(differ, site, old, branch, is_retyped);
            PUSH(arena, &new_order, type_key(branch));
        } else if (lists_branches) {
            compare_values(differ, site, "branch", NULL, type_describe(arena, branch));
        }
    }
    for (size_t i = 0; lists_branches && i < branch_count(before); i++) {
        const struct type *new = table_get_pair(&partners, branch_at(before, i), NULL);
        if (new)
            PUSH(arena, &old_order, type_key(new));
        else
            compare_values(differ, site, "branch", type_describe(arena, branch_at(before, i)),
                           NULL);
    }
    if (lists_branches)
        compare_orders(differ, site, "branch-order", &old_order, &new_order);
    else
        *is_retyped = true;
}

/* Compares two types as they are written at one site. Named types have their own turn. */
static void compare_uses(struct differ *differ, struct site site, const struct type *before,
                         const struct type *after, bool *is_retyped)
{
    if (before->kind == TYPE_UNION || after->kind == TYPE_UNION) {
        compare_branches(differ, site, before, after, is_retyped);
    } else if (!continues(differ, before, after)) {
        *is_retyped = true;
    } else if (!type_is_named(after) && !type_is_unknown(after) && !type_is_unknown(before)) {
        compare_type_attributes(differ, site, before, after);
        if (after->items)
            compare_uses(differ, site, before->items, after->items, is_retyped);
    }
}

/* A change of type is told once for the whole site, however deep in it the types part. */
static void compare_types(struct differ *differ, struct site site, const struct type *before,
                          const struct type *after)
{
    struct arena *arena = differ->arena;
    bool is_retyped = false;
    compare_uses(differ, site, before, after, &is_retyped);
    if (!is_retyped)
        return;
    const char *old_words = describe_use(arena, before);
    const char *new_words = describe_use(arena, after);
    if (text_equal(old_words, new_words)) {
        old_words = type_sketch(arena, before);
        new_words = type_sketch(arena, after);
    }
    add_difference(differ, site,
                   difference_in("type", "type of", DIFFERENCE_CHANGED, old_words, new_words));
}

/* A field that only resembles an old one is listed as added, and that one as removed. */
static const struct field *continued(struct field_match match)
{
    return match.evidence >= EVIDENCE_STRONG ? match.other : NULL;
}

static const char *field_summary(struct arena *arena, const struct field *field)
{
    const char *type = describe_use(arena, field->type);
    if (!field->default_json)
        return arena_printf(arena, "%s, no default", type);
    return arena_printf(arena, "%s, default %s", type, node_preview(arena, field->default_json));
}

static void compare_field(struct differ *differ, const struct field *before,
                          const struct field *after)
{
    struct site site = {.field = after};
    enum evidence evidence = field_evidence(before, after);
    if (evidence != EVIDENCE_NAME) {
        struct difference rename =
            difference_in("field", "field", DIFFERENCE_RENAMED, before->name, after->name);
        rename.lacks_alias = evidence != EVIDENCE_ALIAS;
        add_difference(differ, site, rename);
    }
    compare_types(differ, site, before->type, after->type);
    compare_field_attributes(differ, before, after);
}

static void compare_fields(struct differ *differ, const struct type_pair *pair)
{
    struct arena *arena = differ->arena;
    const struct type *before = pair->old_type;
    const struct type *after = pair->new_type;
    string_list old_order = {0};
    string_list new_order = {0};
    for (size_t i = 0; i < after->definition->fields.count; i++) {
        const struct field *field = after->definition->fields.items[i];
        const struct field *old = continued(pair->fields.of_new[i]);
        if (old) {
            compare_field(differ, old, field);
            PUSH(arena, &new_order, field->name);
        } else {
            add_difference(differ, (struct site){.field = field},
                           difference_in("field", "field", DIFFERENCE_ADDED, NULL,
                                         field_summary(arena, field)));
        }
    }
    for (size_t i = 0; i < before->definition->fields.count; i++) {
        const struct field *old = before->definition->fields.items[i];
        const struct field *field = continued(pair->fields.of_old[i]);
        /* A removed field is reported where it would stand in the new version. */
        const struct field absent = {.name = old->name, .record = after};
        if (field)
            PUSH(arena, &old_order, field->name);
        else
            add_difference(differ, (struct site){.field = &absent},
                           difference_in("field", "field", DIFFERENCE_REMOVED,
                                         field_summary(arena, old), NULL));
    }
    compare_orders(differ, (struct site){.type = after}, "field-order", &old_order, &new_order);
}

static void compare_definitions(struct differ *differ, const struct type_pair *pair)
{
    const struct type *before = pair->old_type;
    const struct type *after = pair->new_type;
    struct site site = {.type = after};
    if (!text_equal(before->name.simple, after->name.simple))
        add_difference(differ, site,
                       difference_in("type", kind_name(after->kind), DIFFERENCE_RENAMED,
                                     before->name.simple, after->name.simple));
    if (!pair->moves_with_parent)
        compare_values(differ, site, "namespace", *before->name.space ? before->name.space : NULL,
                       *after->name.space ? after->name.space : NULL);
    /* An "error" is a record to all but the code generator. */
    compare_values(differ, site, "type", node_get_string(before->json, "type"),
                   node_get_string(after->json, "type"));
    compare_type_attributes(differ, site, before, after);
    /* What seems absent from a damaged definition may only be unreadable. */
    if (before->definition->is_damaged || after->definition->is_damaged)
        return;
    if (after->kind == TYPE_RECORD)
        compare_fields(differ, pair);
    else if (after->kind == TYPE_ENUM)
        compare_members(differ, site, "symbol", "symbol-order", &before->definition->symbols,
                        &after->definition->symbols);
    else if (before->definition->size != after->definition->size)
        compare_values(differ, site, "size",
                       arena_printf(differ->arena, "%d", (int)before->definition->size),
                       arena_printf(differ->arena, "%d", (int)after->definition->size));
}

/* A set's types stand on their own, so one that comes or goes is a difference in itself. */
static void compare_set_members(struct differ *differ, const struct schema *before,
                                const struct schema *after, const type_list *gone)
{
    struct arena *arena = differ->arena;
    struct table known = visible_types(arena, before);
    for (size_t i = 0; after->is_type_set && i < after->named.count; i++) {
        const struct type *type = after->named.items[i];
        if (!pair_of_new(differ->versions, type) && !table_get(&known, type->name.full))
            add_difference(differ, (struct site){.type = type},
                           difference_in("type", kind_name(type->kind), DIFFERENCE_ADDED, NULL,
                                         type->name.full));
    }
    FOR_EACH (const struct type *type, *gone) {
        /* It is reported in the new version's file. */
        const struct type absent = {
            .name = type->name, .definition = type->definition, .schema = after};
        if (!pair_of_old(differ->versions, type))
            add_difference(differ, (struct site){.type = &absent},
                           difference_in("type", kind_name(type->kind), DIFFERENCE_REMOVED,
                                         type->name.full, NULL));
    }
}

difference_list differences_between(struct arena *arena, const struct type *before,
                                    const struct type *after)
{
    struct differ differ = {.arena = arena, .versions = correspondence_of(arena, before, after)};
    const struct root_pairs *roots = &differ.versions->roots;
    for (size_t i = 0; i < roots->news.count; i++)
        compare_types(&differ, (struct site){.type = roots->news.items[i]}, roots->olds.items[i],
                      roots->news.items[i]);
    FOR_EACH (const struct type_pair *pair, differ.versions->pairs)
        compare_definitions(&differ, pair);
    if (type_is_whole_set(before) || type_is_whole_set(after))
        compare_set_members(&differ, before->schema, after->schema, &roots->gone);
    return differ.differences;
}
