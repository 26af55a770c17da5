/* Walks two versions side by side, and decides which types and fields continue which. */
#include "compare/differ.h"

#include "schema/describe.h"

static struct difference difference_in(const char *what, const char *aspect,
                                       enum difference_kind kind, const char *before,
                                       const char *after)
{
    return (struct difference){
        .kind = kind, .what = what, .aspect = aspect, .before = before, .after = after};
}

static void pair_types(struct differ *differ, const struct type *before, const struct type *after)
{
    struct type_pair outer = differ->current;
    *table_slot(differ->arena, &differ->successors, before->name.full) = (void *)after;
    *table_slot(differ->arena, &differ->predecessors, after->name.full) = (void *)before;
    PUSH(differ->arena, &differ->queue,
         (struct type_pair){before, after,
                            outer.after && outer.after->schema == after->schema &&
                                text_equal(outer.before->name.space, before->name.space) &&
                                text_equal(outer.after->name.space, after->name.space)});
}

/* Whether the old name is gone and the new name is new, as after a rename or a move. */
static bool replaces_name(const struct differ *differ, struct name before, struct name after)
{
    if (text_equal(before.simple, after.simple))
        return !table_get(&differ->news.by_full_name, before.full) &&
               !table_get(&differ->olds.by_full_name, after.full);
    return !table_get(&differ->news.by_simple_name, before.simple) &&
           !table_get(&differ->olds.by_simple_name, after.simple);
}

/* Whether two named types are versions of one. The first time, it queues them. */
static bool try_pairing(struct differ *differ, const struct type *before, const struct type *after)
{
    const struct type *successor = table_get(&differ->successors, before->name.full);
    if (successor || table_get(&differ->predecessors, after->name.full))
        return successor && text_equal(successor->name.full, after->name.full);
    before = table_get(&differ->olds.by_full_name, before->name.full);
    after = table_get(&differ->news.by_full_name, after->name.full);
    if (before->kind != after->kind || (!text_equal(before->name.full, after->name.full) &&
                                        !replaces_name(differ, before->name, after->name)))
        return false;
    pair_types(differ, before, after);
    return true;
}

/* Whether one type continues the other, so that their parts are worth comparing. */
static bool continues(struct differ *differ, const struct type *before, const struct type *after)
{
    before = type_resolve(before);
    after = type_resolve(after);
    if (before->definition && after->definition)
        return try_pairing(differ, before, after);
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
    struct table partners = pair_branches(&differ->indexes, before, after);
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

/* Compares two types as they are written at one site. Named types are only queued. */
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

/* Maps each renamed field of either version to its counterpart, by the aliases of `record`. */
static void pair_by_aliases(struct arena *arena, struct table *renamed, const struct type *record,
                            const struct type *other_record)
{
    for (size_t i = 0; i < record->definition->fields.count; i++) {
        const struct field *field = record->definition->fields.items[i];
        for (size_t j = 0; j < field->aliases.count; j++) {
            const struct field *other = record_field(other_record, field->aliases.items[j]);
            if (!other || record_field(other_record, field->name) ||
                record_field(record, other->name) || table_get_pair(renamed, field, NULL) ||
                table_get_pair(renamed, other, NULL))
                continue;
            *table_slot_pair(arena, renamed, field, NULL) = (void *)other;
            *table_slot_pair(arena, renamed, other, NULL) = (void *)field;
        }
    }
}

static const struct field *counterpart(const struct table *renamed, const struct field *field,
                                       const struct type *other_record)
{
    const struct field *other = record_field(other_record, field->name);
    return other ? other : table_get_pair(renamed, field, NULL);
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
    if (!text_equal(before->name, after->name))
        add_difference(
            differ, site,
            difference_in("field", "field", DIFFERENCE_RENAMED, before->name, after->name));
    compare_types(differ, site, before->type, after->type);
    compare_field_attributes(differ, before, after);
}

static void compare_fields(struct differ *differ, const struct type *before,
                           const struct type *after)
{
    struct arena *arena = differ->arena;
    struct table renamed = {0};
    pair_by_aliases(arena, &renamed, after, before);
    pair_by_aliases(arena, &renamed, before, after);
    string_list old_order = {0};
    string_list new_order = {0};
    for (size_t i = 0; i < after->definition->fields.count; i++) {
        const struct field *field = after->definition->fields.items[i];
        const struct field *old = counterpart(&renamed, field, before);
        if (old) {
            compare_field(differ, old, field);
            PUSH(arena, &new_order, field->name);
        } else {
            table_add_pair(arena, &differ->added_fields, field, NULL);
            add_difference(differ, (struct site){.field = field},
                           difference_in("field", "field", DIFFERENCE_ADDED, NULL,
                                         field_summary(arena, field)));
        }
    }
    for (size_t i = 0; i < before->definition->fields.count; i++) {
        const struct field *old = before->definition->fields.items[i];
        const struct field *field = counterpart(&renamed, old, after);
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

static void compare_definitions(struct differ *differ, struct type_pair pair)
{
    const struct type *before = pair.before;
    const struct type *after = pair.after;
    struct site site = {.type = after};
    if (!text_equal(before->name.simple, after->name.simple))
        add_difference(differ, site,
                       difference_in("type", kind_name(after->kind), DIFFERENCE_RENAMED,
                                     before->name.simple, after->name.simple));
    if (!pair.moves_with_parent)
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
        compare_fields(differ, before, after);
    else if (after->kind == TYPE_ENUM)
        compare_members(differ, site, "symbol", "symbol-order", &before->definition->symbols,
                        &after->definition->symbols);
    else if (before->definition->size != after->definition->size)
        compare_values(differ, site, "size",
                       arena_printf(differ->arena, "%d", (int)before->definition->size),
                       arena_printf(differ->arena, "%d", (int)after->definition->size));
}

/* Comparing a pair may queue more. Returns where the queue then ends. */
static size_t compare_queued(struct differ *differ, size_t start)
{
    for (size_t i = start; i < differ->queue.count; i++) {
        differ->current = differ->queue.items[i];
        compare_definitions(differ, differ->current);
    }
    differ->current = (struct type_pair){0};
    return differ->queue.count;
}

static void index_first(struct arena *arena, struct table *table, const char *name,
                        const struct type *type)
{
    void **slot = table_slot(arena, table, name);
    if (!*slot)
        *slot = (void *)type;
}

/* `paired` are further roots: a set's type may have moved to a file that the set only imports. */
static struct type_index index_types(struct arena *arena, const struct type *root, type_list paired)
{
    struct type roots = {.kind = TYPE_UNION};
    PUSH(arena, &roots.branches, root);
    for (size_t i = 0; i < paired.count; i++)
        PUSH(arena, &roots.branches, paired.items[i]);
    struct type_index index = {.all = reachable_types(arena, &roots)};
    for (size_t i = 0; i < index.all.count; i++) {
        const struct type *type = index.all.items[i];
        /* A file may repeat a definition, and its first one counts. */
        const struct type *first = table_get(&type->schema->by_name, type->name.full);
        index_first(arena, &index.by_full_name, type->name.full, first ? first : type);
        index_first(arena, &index.by_simple_name, type->name.simple, type);
    }
    return index;
}

static bool is_whole_set(const struct type *type)
{
    return type->schema->is_type_set && type == type->schema->root;
}

/* A set's types stand on their own, so one that comes or goes is a difference in itself. */
static void compare_set_members(struct differ *differ, const struct schema *before,
                                const struct schema *after, const type_list *gone)
{
    struct arena *arena = differ->arena;
    struct table known = visible_types(arena, before);
    for (size_t i = 0; after->is_type_set && i < after->named.count; i++) {
        const struct type *type = after->named.items[i];
        if (!table_get(&differ->predecessors, type->name.full) &&
            !table_get(&known, type->name.full))
            add_difference(differ, (struct site){.type = type},
                           difference_in("type", kind_name(type->kind), DIFFERENCE_ADDED, NULL,
                                         type->name.full));
    }
    for (size_t i = 0; i < gone->count; i++) {
        const struct type *type = gone->items[i];
        /* It is reported in the new version's file. */
        const struct type absent = {
            .name = type->name, .definition = type->definition, .schema = after};
        if (!table_get(&differ->successors, type->name.full))
            add_difference(differ, (struct site){.type = &absent},
                           difference_in("type", kind_name(type->kind), DIFFERENCE_REMOVED,
                                         type->name.full, NULL));
    }
}

static struct differ compare_versions(struct arena *arena, const struct type *before,
                                      const struct type *after)
{
    bool has_set = is_whole_set(before) || is_whole_set(after);
    struct root_pairs roots = has_set ? pair_roots(arena, before->schema, after->schema)
                                      : (struct root_pairs){{&before, 1, 1}, {&after, 1, 1}, {0}};
    struct differ differ = {.arena = arena,
                            .indexes = {.arena = arena},
                            .olds = index_types(arena, before, roots.olds),
                            .news = index_types(arena, after, roots.news)};
    for (size_t i = 0; i < roots.news.count; i++)
        compare_types(&differ, (struct site){.type = roots.news.items[i]}, roots.olds.items[i],
                      roots.news.items[i]);
    size_t compared = compare_queued(&differ, 0);

    /* A type that the versions use at different fields was not met on the way. */
    for (size_t i = 0; i < differ.news.all.count; i++) {
        const struct type *type = differ.news.all.items[i];
        const struct type *old = table_get(&differ.olds.by_full_name, type->name.full);
        if (!old)
            old = table_get(&differ.olds.by_simple_name, type->name.simple);
        if (old && try_pairing(&differ, old, type))
            compared = compare_queued(&differ, compared);
    }
    if (has_set)
        compare_set_members(&differ, before->schema, after->schema, &roots.gone);
    return differ;
}

difference_list differences_between(struct arena *arena, const struct type *before,
                                    const struct type *after)
{
    return compare_versions(arena, before, after).differences;
}

struct table additions_between(struct arena *arena, const struct type *before,
                               const struct type *after)
{
    struct differ differ = compare_versions(arena, before, after);
    struct table additions = differ.added_fields;
    for (size_t i = 0; i < differ.news.all.count; i++) {
        const struct type *type = differ.news.all.items[i];
        const struct type *old = table_get(&differ.predecessors, type->name.full);
        const struct definition *definition = type->definition;
        if (!old)
            table_add_pair(arena, &additions, type, NULL);
        for (size_t j = 0; !old && j < definition->fields.count; j++)
            table_add_pair(arena, &additions, definition->fields.items[j], NULL);
        for (size_t j = 0; j < definition->symbols.count; j++)
            if (!old || old->kind != TYPE_ENUM || !enum_symbol(old, definition->symbols.items[j]))
                table_add_pair(arena, &additions, enum_symbol(type, definition->symbols.items[j]),
                               NULL);
    }
    return additions;
}
