#include "commands/migrate/draft.h"

struct type_draft *draft_of_type(struct draft *draft, const struct type *target)
{
    struct type_draft *type =
        TABLE_ENSURE_PAIR(draft->arena, &draft->types, target, NULL, struct type_draft);
    if (!type->name.full)
        type->name = target->name;
    return type;
}

struct field_draft *draft_of_field(struct draft *draft, const struct field *field)
{
    struct field_draft *drafted =
        TABLE_ENSURE_PAIR(draft->arena, &draft->fields, field, NULL, struct field_draft);
    if (!drafted->name)
        *drafted = (struct field_draft){.name = field->name, .aliases = field->aliases};
    return drafted;
}

struct move *draft_move(struct draft *draft, struct move move)
{
    struct move *kept = NEW(draft->arena, struct move);
    *kept = move;
    PUSH(draft->arena, &draft->moves, kept);
    return kept;
}

static uint64_t digest_of_attributes(const struct node *object)
{
    static const char *const covered[] = {"type",    "name",    "namespace", "aliases",
                                          "default", "symbols", "fields",    NULL};
    uint64_t digest = 0;
    FOR_EACH_MEMBER (member, object)
        if (!node_has_key_among(member, covered))
            digest += hash_number(node_digest(member->key), node_digest(member));
    return digest;
}

void draft_compare_attributes(struct draft *draft, const struct node *current,
                              const struct node *target)
{
    draft->has_other_changes |= digest_of_attributes(current) != digest_of_attributes(target);
}

/* A field that is kept brings its types along. Each either evolves into the target's type of the
 * same name, or stays in the step as it is. */
static void carry(struct draft *draft, const struct type *type)
{
    type = first_definition(type);
    if (type->items)
        PUSH(draft->arena, &draft->carried, type->items);
    for (size_t i = 0; i < type->branches.count; i++)
        PUSH(draft->arena, &draft->carried, type->branches.items[i]);
    if (!type->definition || table_get_pair(&draft->successors, type, NULL) ||
        table_get(&draft->kept_types, type->name.full))
        return;

    const struct type *namesake = release_type(draft->target, type->name.full);
    if (namesake && !draft_of_type(draft, namesake)->partner && types_evolve(draft, type, namesake))
        return;
    table_add(draft->arena, &draft->kept_types, type->name.full);
    for (size_t i = 0; i < type->definition->fields.count; i++)
        PUSH(draft->arena, &draft->carried, type->definition->fields.items[i]->type);
}

static void draft_type(struct draft *draft, const struct type *target)
{
    draft_compare_attributes(draft, draft_of_type(draft, target)->partner->json, target->json);
    draft_name(draft, target);
    if (target->kind == TYPE_ENUM)
        draft_symbols(draft, target);
    else if (target->kind == TYPE_RECORD)
        draft_fields(draft, target);
}

static void evolve_roots(struct draft *draft)
{
    const struct root_pairs *roots = &draft->versions->roots;
    for (size_t i = 0; i < roots->olds.count; i++)
        types_evolve(draft, roots->olds.items[i], roots->news.items[i]);
    for (size_t i = 0; i < roots->gone.count; i++) {
        const struct type_pair *renamed = pair_of_old(draft->versions, roots->gone.items[i]);
        if (renamed)
            types_evolve(draft, renamed->old_type, renamed->new_type);
    }
}

void draft_step(struct draft *draft)
{
    draft->versions = correspondence_of_schemas(draft->arena, draft->current->files.items[0],
                                                draft->target->files.items[0]);
    evolve_roots(draft);

    /* Partners go first: a type that a kept field uses may turn out to be renamed elsewhere. */
    size_t drafted = 0;
    size_t carried = 0;
    while (drafted < draft->paired.count || carried < draft->carried.count) {
        if (drafted < draft->paired.count)
            draft_type(draft, draft->paired.items[drafted++]);
        else
            carry(draft, draft->carried.items[carried++]);
    }
    type_list types = reachable_types(draft->arena, release_root(draft->target));
    for (size_t i = 0; i < types.count; i++)
        draft_avoid_clashes(draft, types.items[i]);
}
