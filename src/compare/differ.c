/* Lists all that differs between the types and fields that correspond. */
#include "compare/difference.h"

#include "compare/correspondence.h"
#include "schema/describe.h"

struct differ {
    struct arena *arena;
    struct correspondence *versions;
    difference_list differences;

    /* Where it is in the new version: at a type, or at a record's field of that name. */
    const struct type *type;
    const char *field;
    bool is_retyped; /* the types that are written there part somewhere */
};

/* ---- Adding to the list. Text is built only here, so equal schemas cost none. */

static void move_to(struct differ *differ, const struct type *type, const char *field)
{
    differ->type = type;
    differ->field = field;
    differ->is_retyped = false;
}

/* NULL means absent. */
static struct difference *add(struct differ *differ, const char *what, const char *aspect,
                              const char *before, const char *after)
{
    struct arena *arena = differ->arena;
    const struct type *type = differ->type;
    const char *field = differ->field;
    const char *owner = type->definition ? text_clip(arena, type->name.simple) : "";
    enum difference_kind kind = before ? DIFFERENCE_REMOVED : DIFFERENCE_ADDED;
    PUSH(arena, &differ->differences,
         (struct difference){before && after ? DIFFERENCE_CHANGED : kind, what, aspect, before,
                             after, .file = type->schema->source->name,
                             .path = field ? member_path(arena, type, field)
                                           : field_path(arena, type->parent),
                             .label = field ? member_label(arena, type, field) : owner,
                             .name = field ? arena_printf(arena, "%s.%s", owner, field) : owner});
    return &differ->differences.items[differ->differences.count - 1];
}

static void compare_values(struct differ *differ, const char *what, const char *before,
                           const char *after)
{
    if (text_equal(before, after))
        return;
    const char *words = text_replace(differ->arena, what, "-", " ");
    const char *link = !before ? "to" : !after ? "from" : "of";
    add(differ, what, arena_printf(differ->arena, "%s %s", words, link), before, after);
}

/* Adds a difference if two lists of the same names are in different orders. */
static void compare_orders(struct differ *differ, const char *what, string_list before,
                           string_list after)
{
    if (!string_lists_equal(before, after))
        compare_values(differ, what, text_join(differ->arena, &before, ", "),
                       text_join(differ->arena, &after, ", "));
}

/* Reports each of `members` that `others` lacks, and returns the rest. */
static string_list report_unmatched(struct differ *differ, const char *what, bool are_new,
                                    string_list members, string_list others)
{
    struct table known = table_of(differ->arena, &others);
    string_list kept = {0};
    FOR_EACH (const char *member, members)
        if (table_get(&known, member))
            PUSH(differ->arena, &kept, member);
        else
            compare_values(differ, what, are_new ? NULL : member, are_new ? member : NULL);
    return kept;
}

/* Adds a difference for each member that only one list has, and one if the others are reordered.
 * Without `order`, the word for that difference, the order means nothing. */
static void compare_members(struct differ *differ, const char *what, const char *order,
                            string_list before, string_list after)
{
    if (string_lists_equal(before, after))
        return;
    string_list new_order = report_unmatched(differ, what, true, after, before);
    string_list old_order = report_unmatched(differ, what, false, before, after);
    if (order)
        compare_orders(differ, order, old_order, new_order);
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

static void compare_docs(struct differ *differ, const struct node *before, const struct node *after)
{
    const char *old_doc = written_doc(before);
    const char *new_doc = written_doc(after);
    if (!text_equal(old_doc, new_doc) &&
        !same_words(old_doc ? old_doc : "", new_doc ? new_doc : ""))
        compare_values(differ, "doc", old_doc, new_doc);
}

/* An attribute's value is given with its key, so that `old` and `new` say which one it is. */
static const char *as_json(struct arena *arena, const char *key, const struct node *value)
{
    if (!value)
        return NULL;
    struct buffer text = {.arena = arena};
    if (key)
        buffer_printf(&text, "%s: ", key);
    node_write(&text, value);
    return buffer_text(&text);
}

/* Either value may be NULL. Without a key, they are defaults. */
static void compare_json(struct differ *differ, const char *key, const struct node *before,
                         const struct node *after)
{
    if (!before || !after || node_digest(before) != node_digest(after))
        compare_values(differ, key ? "attribute" : "default", as_json(differ->arena, key, before),
                       as_json(differ->arena, key, after));
}

/* The attributes of an object that are the author's own. Keys are JSON, since one may hold a NUL.
 */
struct attributes {
    string_list keys;
    struct table values;
};

/* `more_known` may be NULL. */
static struct attributes own_attributes(struct arena *arena, const struct node *object,
                                        const char *const *known, const char *const *more_known)
{
    struct attributes own = {0};
    if (!node_is(object, NODE_OBJECT))
        return own;
    FOR_EACH_MEMBER (member, object) {
        if (node_has_key_among(member, known) ||
            (more_known && node_has_key_among(member, more_known)))
            continue;
        const char *key = as_json(arena, NULL, member->key);
        PUSH(arena, &own.keys, key);
        *table_slot(arena, &own.values, key) = (void *)member;
    }
    return own;
}

static void compare_attributes(struct differ *differ, struct attributes before,
                               struct attributes after)
{
    FOR_EACH (const char *key, after.keys)
        compare_json(differ, key, table_get(&before.values, key), table_get(&after.values, key));
    FOR_EACH (const char *key, before.keys)
        if (!table_get(&after.values, key))
            compare_json(differ, key, table_get(&before.values, key), NULL);
}

/* A renamed field's aliases without the other version's name, which the rename already tells. */
static string_list other_aliases(struct arena *arena, const struct field *field,
                                 const struct field *counterpart)
{
    string_list aliases = {0};
    FOR_EACH (const char *alias, field->aliases)
        if (!text_equal(alias, counterpart->name) || text_equal(alias, field->name))
            PUSH(arena, &aliases, alias);
    return aliases;
}

static string_list type_aliases(struct arena *arena, const struct type *type)
{
    string_list names = {0};
    FOR_EACH (struct name alias, type->definition->aliases)
        PUSH(arena, &names, alias.full);
    return names;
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
    if (after->kind == TYPE_ENUM)
        return of_enum;
    if (is_decimal(before) || is_decimal(after))
        return of_decimal;
    return before->logical.type || after->logical.type ? of_logical : NULL;
}

static void compare_type_attributes(struct differ *differ, const struct type *before,
                                    const struct type *after)
{
    struct arena *arena = differ->arena;
    compare_values(differ, "logical-type",
                   before->logical.type ? logical_describe(arena, before->logical) : NULL,
                   after->logical.type ? logical_describe(arena, after->logical) : NULL);
    compare_docs(differ, before->json, after->json);
    if (after->definition) {
        compare_members(differ, "alias", NULL, type_aliases(arena, before),
                        type_aliases(arena, after));
        compare_json(differ, NULL, before->definition->enum_default,
                     after->definition->enum_default);
    }
    const char *const *keys = interpreted_keys(before, after);
    compare_attributes(differ, own_attributes(arena, before->json, reserved_type_keys, keys),
                       own_attributes(arena, after->json, reserved_type_keys, keys));
}

/* ---- Types and fields. */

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

static void compare_uses(struct differ *differ, const struct type *before,
                         const struct type *after);

/* Compares the branches that both have. Only between two unions are the others listed: where a
 * type became a union, or the reverse, its change of type says it all. */
static void compare_branches(struct differ *differ, const struct type *before,
                             const struct type *after)
{
    struct arena *arena = differ->arena;
    struct table partners = corresponding_branches(differ->versions, before, after);
    string_list old_order = {0};
    string_list new_order = {0};
    FOR_EACH (const struct type *branch, BRANCHES_OF(after)) {
        const struct type *old = table_get_pair(&partners, branch, NULL);
        if (old) {
            compare_uses(differ, old, branch);
            PUSH(arena, &new_order, type_key(branch));
        } else if (before->kind == after->kind) {
            compare_values(differ, "branch", NULL, type_describe(arena, branch));
        }
    }
    if (before->kind != after->kind) {
        differ->is_retyped = true;
        return;
    }
    FOR_EACH (const struct type *branch, before->branches) {
        const struct type *new = table_get_pair(&partners, branch, NULL);
        if (new)
            PUSH(arena, &old_order, type_key(new));
        else
            compare_values(differ, "branch", type_describe(arena, branch), NULL);
    }
    compare_orders(differ, "branch-order", old_order, new_order);
}

/* Compares two types as they are written. Named types have their own turn. */
static void compare_uses(struct differ *differ, const struct type *before, const struct type *after)
{
    if (before->kind == TYPE_UNION || after->kind == TYPE_UNION) {
        compare_branches(differ, before, after);
    } else if (!continues(differ, before, after)) {
        differ->is_retyped = true;
    } else if (!type_is_named(after) && !type_is_unknown(after) && !type_is_unknown(before)) {
        compare_type_attributes(differ, before, after);
        if (after->items)
            compare_uses(differ, before->items, after->items);
    }
}

/* A change of type is told once for the whole field or root, however deep in it the types part. */
static void compare_types(struct differ *differ, const struct type *before,
                          const struct type *after)
{
    struct arena *arena = differ->arena;
    compare_uses(differ, before, after);
    if (!differ->is_retyped)
        return;
    const char *old_words = describe_use(arena, before);
    const char *new_words = describe_use(arena, after);
    if (text_equal(old_words, new_words))
        add(differ, "type", "type of", type_sketch(arena, before), type_sketch(arena, after));
    else
        add(differ, "type", "type of", old_words, new_words);
}

static const char *field_summary(struct arena *arena, const struct field *field)
{
    const char *type = describe_use(arena, field->type);
    if (!field->default_json)
        return arena_printf(arena, "%s, no default", type);
    return arena_printf(arena, "%s, default %s", type, node_preview(arena, field->default_json));
}

static void compare_field(struct differ *differ, struct field_match match,
                          const struct field *after)
{
    static const char *const keys[] = {"name", "type", "doc", "default", "aliases", "order", NULL};
    struct arena *arena = differ->arena;
    const struct field *before = match.other;
    if (match.evidence != EVIDENCE_NAME) {
        struct difference *rename = add(differ, "field", "field", before->name, after->name);
        rename->kind = DIFFERENCE_RENAMED;
        rename->lacks_alias = match.evidence != EVIDENCE_ALIAS;
    }
    compare_types(differ, before->type, after->type);
    compare_json(differ, NULL, before->default_json, after->default_json);
    compare_docs(differ, before->json, after->json);
    compare_members(differ, "alias", NULL, other_aliases(arena, before, after),
                    other_aliases(arena, after, before));
    if (!text_equal_caseless(field_sort_order(before), field_sort_order(after)))
        compare_values(differ, "sort-order", field_sort_order(before), field_sort_order(after));
    compare_attributes(differ, own_attributes(arena, before->json, keys, NULL),
                       own_attributes(arena, after->json, keys, NULL));
}

/* A field that only resembles an old one is listed as added, and that one as removed, where it
 * would stand in the new version. */
static void compare_fields(struct differ *differ, const struct type_pair *pair)
{
    struct arena *arena = differ->arena;
    string_list old_order = {0};
    string_list new_order = {0};
    FOR_EACH (const struct field *field, pair->new_type->definition->fields) {
        struct field_match match = pair->fields.of_new[field->position];
        move_to(differ, pair->new_type, field->name);
        if (match.evidence >= EVIDENCE_STRONG) {
            compare_field(differ, match, field);
            PUSH(arena, &new_order, field->name);
        } else {
            add(differ, "field", "field", NULL, field_summary(arena, field));
        }
    }
    FOR_EACH (const struct field *field, pair->old_type->definition->fields) {
        struct field_match match = pair->fields.of_old[field->position];
        move_to(differ, pair->new_type, field->name);
        if (match.evidence >= EVIDENCE_STRONG)
            PUSH(arena, &old_order, match.other->name);
        else
            add(differ, "field", "field", field_summary(arena, field), NULL);
    }
    move_to(differ, pair->new_type, NULL);
    compare_orders(differ, "field-order", old_order, new_order);
}

static void compare_definitions(struct differ *differ, const struct type_pair *pair)
{
    const struct type *before = pair->old_type;
    const struct type *after = pair->new_type;
    move_to(differ, after, NULL);
    if (!text_equal(before->name.simple, after->name.simple))
        add(differ, "type", kind_name(after->kind), before->name.simple, after->name.simple)->kind =
            DIFFERENCE_RENAMED;
    if (!pair->moves_with_parent)
        compare_values(differ, "namespace", *before->name.space ? before->name.space : NULL,
                       *after->name.space ? after->name.space : NULL);
    /* An "error" is a record to all but the code generator. */
    compare_values(differ, "type", node_get_string(before->json, "type"),
                   node_get_string(after->json, "type"));
    compare_type_attributes(differ, before, after);
    /* What seems absent from a damaged definition may only be unreadable. */
    if (before->definition->is_damaged || after->definition->is_damaged)
        return;
    compare_fields(differ, pair);
    compare_members(differ, "symbol", "symbol-order", before->definition->symbols,
                    after->definition->symbols);
    if (before->definition->size != after->definition->size)
        compare_values(differ, "size",
                       arena_printf(differ->arena, "%d", (int)before->definition->size),
                       arena_printf(differ->arena, "%d", (int)after->definition->size));
}

/* A set's types stand on their own, so one that comes or goes is a difference in itself. */
static void compare_sets(struct differ *differ, const struct schema *before,
                         const struct schema *after)
{
    struct table known = visible_types(differ->arena, before);
    FOR_EACH (const struct type *type, after->named) {
        move_to(differ, type, NULL);
        if (after->is_type_set && !pair_of_new(differ->versions, type) &&
            !table_get(&known, type->name.full))
            add(differ, "type", kind_name(type->kind), NULL, type->name.full);
    }
    FOR_EACH (const struct type *type, differ->versions->roots.gone) {
        if (pair_of_old(differ->versions, type))
            continue;
        move_to(differ, type, NULL);
        struct difference *removal =
            add(differ, "type", kind_name(type->kind), type->name.full, NULL);
        removal->file = after->source->name;
        removal->path = "";
    }
}

difference_list differences_between(struct arena *arena, const struct type *before,
                                    const struct type *after)
{
    struct differ differ = {.arena = arena, .versions = correspondence_of(arena, before, after)};
    const struct root_pairs *roots = &differ.versions->roots;
    for (size_t i = 0; i < roots->news.count; i++) {
        move_to(&differ, roots->news.items[i], NULL);
        compare_types(&differ, roots->olds.items[i], roots->news.items[i]);
    }
    FOR_EACH (const struct type_pair *pair, differ.versions->pairs)
        compare_definitions(&differ, pair);
    if (type_is_whole_set(before) || type_is_whole_set(after))
        compare_sets(&differ, before->schema, after->schema);
    return differ.differences;
}
