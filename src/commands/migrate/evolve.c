/* Decides whether a type can change in place, and pairs the named types of two releases. */
#include "commands/migrate/draft.h"

struct partners {
    const struct type *current, *target;
};

/* Named types become partners only if all of the type that they stand in can evolve. */
struct attempt {
    struct draft *draft;
    VECTOR(struct partners) partners;
};

static bool is_stand_in(struct draft *draft, const struct type *current, const struct type *target)
{
    return text_equal(text_without_suffix(draft->arena, current->name.full, TYPE_SUFFIX),
                      target->name.full);
}

/* A type whose old name lives on, or whose new name was in use, was not renamed but swapped.
 * The roots have no other way, even if one is now wrapped in the other. */
static bool can_be_partners(struct draft *draft, const struct type *current,
                            const struct type *target)
{
    const struct type *successor = table_get_pair(&draft->successors, current, NULL);
    if (successor || draft_of_type(draft, target)->partner)
        return successor == target;
    return text_equal(current->name.full, target->name.full) ||
           (current == release_root(draft->current) && target == release_root(draft->target)) ||
           (!release_type(draft->target, current->name.full) &&
            (!release_type(draft->current, target->name.full) ||
             is_stand_in(draft, current, target)));
}

static bool named_can_evolve(struct attempt *attempt, const struct type *current,
                             const struct type *target)
{
    const struct definition *before = current->definition;
    const struct definition *after = target->definition;
    if (before->size != after->size || (before->symbols.count == 0) != (after->symbols.count == 0))
        return false;
    /* Namesakes may read each other as they are. If they do not, the step's trial shows it. */
    if (!can_be_partners(attempt->draft, current, target))
        return text_equal(current->name.simple, target->name.simple);
    PUSH(attempt->draft->arena, &attempt->partners, (struct partners){current, target});
    return true;
}

static bool can_read(struct attempt *attempt, enum direction direction, const struct type *current,
                     const struct type *target);

/* Debezium and Kafka Connect may give a number's unit in an attribute of their own. */
static bool differ_in_unit(const struct type *current, const struct type *target)
{
    struct logical before = type_meaning(current);
    struct logical after = type_meaning(target);
    return before.type && after.type && !logical_same_meaning(before, after);
}

static bool can_read_branch(struct attempt *attempt, enum direction direction,
                            const struct type *current, const struct type *target)
{
    struct draft *draft = attempt->draft;
    current = first_definition(current);
    target = first_definition(target);
    if (differ_in_unit(current, target)) {
        draft->changes_unit = true;
        return false;
    }
    draft->has_other_changes |= current->logical.type != target->logical.type;
    if (current->kind != target->kind)
        return direction == BACKWARD ? is_promotion(target->kind, current->kind)
                                     : is_promotion(current->kind, target->kind);
    if (current->definition)
        return named_can_evolve(attempt, current, target);
    return !current->items || can_read(attempt, direction, current->items, target->items);
}

static bool have_same_members(const struct type *one, const struct type *other)
{
    const struct definition *left = one->definition;
    const struct definition *right = other->definition;
    if (!left || one->kind != other->kind || left->fields.count != right->fields.count ||
        left->symbols.count != right->symbols.count)
        return false;
    for (size_t i = 0; i < left->fields.count; i++)
        if (!record_field(other, left->fields.items[i]->name))
            return false;
    for (size_t i = 0; i < left->symbols.count; i++)
        if (!enum_symbol(other, left->symbols.items[i]))
            return false;
    return true;
}

/* For a branch that no name pairs: the reader's in the same position if that looks like the same
 * type renamed, or else one to which the value can be promoted. */
static const struct type *other_reader(struct draft *draft, const struct table *pairs,
                                       const struct type *reader, const struct type *writer,
                                       size_t index)
{
    const struct type *written = type_resolve(branch_at(writer, index));
    const struct type *opposite = index < branch_count(reader) ? branch_at(reader, index) : NULL;
    if (opposite && !table_get_pair(pairs, opposite, NULL) &&
        have_same_members(written, type_resolve(opposite)))
        return opposite;
    for (enum type_kind kind = TYPE_LONG; kind <= TYPE_STRING; kind++) {
        const struct type *wider = branch_with_key(&draft->indexes, reader, kind_name(kind));
        if (wider && is_promotion(kind, written->kind))
            return wider;
    }
    return NULL;
}

static bool can_read(struct attempt *attempt, enum direction direction, const struct type *current,
                     const struct type *target)
{
    if (current->kind != TYPE_UNION && target->kind != TYPE_UNION)
        return can_read_branch(attempt, direction, current, target);

    struct draft *draft = attempt->draft;
    bool reader_is_target = direction == BACKWARD;
    const struct type *reader = reader_is_target ? target : current;
    const struct type *writer = reader_is_target ? current : target;
    if (!reader_is_target && draft->is_list_of_types && target == release_root(draft->target))
        return true;
    struct table pairs = pair_branches(&draft->indexes, current, target);
    for (size_t i = 0; i < branch_count(writer); i++) {
        const struct type *written = branch_at(writer, i);
        const struct type *read = table_get_pair(&pairs, written, NULL);
        if (!read)
            read = other_reader(draft, &pairs, reader, writer, i);
        if (!read || !can_read_branch(attempt, direction, reader_is_target ? written : read,
                                      reader_is_target ? read : written))
            return false;
    }
    return true;
}

static bool try_to_evolve(struct attempt *attempt, const struct type *current,
                          const struct type *target)
{
    for (enum direction direction = BACKWARD; direction < DIRECTION_COUNT; direction++)
        if ((attempt->draft->mode & 1U << direction) &&
            !can_read(attempt, direction, current, target))
            return false;
    return true;
}

bool types_can_evolve(struct draft *draft, const struct type *current, const struct type *target)
{
    return try_to_evolve(&(struct attempt){.draft = draft}, current, target);
}

bool types_evolve(struct draft *draft, const struct type *current, const struct type *target)
{
    struct attempt attempt = {.draft = draft};
    if (!try_to_evolve(&attempt, current, target))
        return false;
    for (size_t i = 0; i < attempt.partners.count; i++) {
        struct partners pair = attempt.partners.items[i];
        struct type_draft *type = draft_of_type(draft, pair.target);
        if (type->partner || table_get_pair(&draft->successors, pair.current, NULL))
            continue;
        type->partner = pair.current;
        *table_slot_pair(draft->arena, &draft->successors, pair.current, NULL) =
            (void *)pair.target;
        PUSH(draft->arena, &draft->paired, pair.target);
    }
    return true;
}
