#include "schema/schema.h"

static const struct type *outermost(const struct type *type)
{
    while (type->parent)
        type = type->parent->record;
    return type;
}

type_list unused_records(struct arena *arena, const struct schema *schema)
{
    struct table used = {0};
    FOR_EACH (const struct type *reference, schema->references)
        if (reference->target && reference->parent && outermost(reference) != reference->target)
            table_add_pair(arena, &used, reference->target, NULL);
    type_list records = {0};
    FOR_EACH (const struct type *member, BRANCHES_OF(schema->root)) {
        if (schema->source->language == LANGUAGE_IDL)
            member = type_resolve(member);
        if (member->kind == TYPE_RECORD && !table_get_pair(&used, member, NULL))
            PUSH(arena, &records, member);
    }
    return records;
}

struct pairing {
    struct arena *arena;
    const struct schema *old_schema, *new_schema;
    struct table successors; /* by old type */
    struct table taken;      /* the new types that are one */
};

static void match(struct pairing *pairing, const struct type *old_type, const struct type *new_type)
{
    if (old_type && new_type && !table_get_pair(&pairing->successors, old_type, NULL) &&
        table_add_pair(pairing->arena, &pairing->taken, new_type, NULL))
        *table_slot_pair(pairing->arena, &pairing->successors, old_type, NULL) = (void *)new_type;
}

/* The named types that the file offers on their own, each once, with the unused records first. A
 * file that only gathers imports offers what they bring. */
static type_list members_of(struct arena *arena, const struct schema *schema)
{
    if (schema->is_type_set && schema->named.count == 0)
        return visible_definitions(arena, schema);
    type_list members = unused_records(arena, schema);
    struct table seen = {0};
    FOR_EACH (const struct type *member, members)
        table_add_pair(arena, &seen, member, NULL);
    FOR_EACH (const struct type *branch, BRANCHES_OF(schema->root))
        if (type_is_named(branch) && table_add_pair(arena, &seen, type_resolve(branch), NULL))
            PUSH(arena, &members, type_resolve(branch));
    return members;
}

/* A type with a new full name continues the one that its alias names, or else the one with its
 * short name: Java's checker reads across a change of namespace. */
static void match_renamed(struct pairing *pairing, const type_list *olds)
{
    struct table by_short_name = {0};
    FOR_EACH (const struct type *old, *olds)
        if (!table_get_pair(&pairing->successors, old, NULL))
            *table_slot(pairing->arena, &by_short_name, old->name.simple) = (void *)old;

    struct table known = visible_types(pairing->arena, pairing->old_schema);
    FOR_EACH (const struct type *type, pairing->new_schema->named) {
        if (table_get(&known, type->name.full))
            continue;
        FOR_EACH_AT (const struct name *alias, type->definition->aliases)
            match(pairing, table_get(&pairing->old_schema->by_name, alias->full), type);
        match(pairing, table_get(&by_short_name, type->name.simple), type);
    }
}

const struct type *sole_root(struct arena *arena, const struct schema *schema)
{
    if (!schema->is_type_set)
        return schema->root;
    type_list records = unused_records(arena, schema);
    return records.count == 1 ? records.items[0] : NULL;
}

const struct schema *with_root(struct arena *arena, const struct schema *schema,
                               const struct type *root)
{
    struct schema *copy = NEW_COPY(arena, struct schema, schema);
    copy->root = root;
    copy->is_type_set = false;
    return copy;
}

const struct schema *as_topic_schema(struct arena *arena, const struct schema *schema)
{
    const struct type *event = schema->is_type_set ? sole_root(arena, schema) : NULL;
    return event ? with_root(arena, schema, event) : schema;
}

const struct schema *schema_part(struct arena *arena, const struct schema *schema,
                                 const char *full_name)
{
    const struct type *root = full_name ? table_get(&schema->by_name, full_name) : NULL;
    return root ? with_root(arena, schema, root) : schema;
}

const struct schema *as_union_of_events(struct arena *arena, const struct schema *schema)
{
    struct type *events = NEW_COPY(arena, struct type, schema->root);
    events->branches = unused_records(arena, schema);
    return with_root(arena, schema, events);
}

static void add_pair(struct arena *arena, struct root_pairs *pairs, const struct type *old_type,
                     const struct type *new_type)
{
    PUSH(arena, &pairs->olds, old_type);
    PUSH(arena, &pairs->news, new_type);
}

/* A schema with a root is what its topic holds. If the set on the other side has no type of that
 * name, it is compared with the set's event, or failing that with the set as a union. */
static void pair_lone_root(struct pairing *pairing, struct root_pairs *pairs)
{
    const struct type *old_root =
        type_resolve(as_topic_schema(pairing->arena, pairing->old_schema)->root);
    const struct type *new_root =
        type_resolve(as_topic_schema(pairing->arena, pairing->new_schema)->root);
    bool old_is_set = pairing->old_schema->is_type_set;
    const struct type *root = old_is_set ? new_root : old_root;
    const struct table *matched = old_is_set ? &pairing->taken : &pairing->successors;
    bool lists_names = root->kind == TYPE_UNION && pairing->successors.count > 0;
    if (!lists_names && !table_get_pair(matched, root, NULL))
        add_pair(pairing->arena, pairs, old_root, new_root);
}

struct root_pairs pair_roots(struct arena *arena, const struct schema *old_schema,
                             const struct schema *new_schema)
{
    struct root_pairs pairs = {0};
    if (!old_schema->is_type_set && !new_schema->is_type_set) {
        add_pair(arena, &pairs, old_schema->root, new_schema->root);
        return pairs;
    }
    struct pairing pairing = {.arena = arena, .old_schema = old_schema, .new_schema = new_schema};
    type_list olds = members_of(arena, old_schema);
    struct table visible = visible_types(arena, new_schema);
    FOR_EACH (const struct type *old, olds)
        match(&pairing, old, table_get(&visible, old->name.full));
    match_renamed(&pairing, &olds);
    if (old_schema->is_type_set != new_schema->is_type_set)
        pair_lone_root(&pairing, &pairs);

    const struct type *lone = pairs.olds.count > 0 ? pairs.olds.items[0] : NULL;
    FOR_EACH (const struct type *old, olds) {
        const struct type *successor = table_get_pair(&pairing.successors, old, NULL);
        if (successor)
            add_pair(arena, &pairs, old, successor);
        else if (old != lone)
            PUSH(arena, &pairs.gone, old);
    }
    return pairs;
}
