/* Decides whether a type can change in place, and pairs the named types of two releases. */
#include "commands/migrate/draft.h"

/* Named types become partners only if all of the type that they stand in can evolve. */
struct attempt {
    struct draft *draft;
    enum direction direction; /* that is being tried */
    counterpart_list partners;
    bool alters; /* in a way that no move tells of */
};

const struct type *stand_in_branch(struct draft *draft, const struct type *current,
                                   const struct type *branch)
{
    return branch_with_key(&draft->versions->indexes, current,
                           arena_printf(draft->arena, "%s" TYPE_SUFFIX, type_key(branch)));
}

/* Beyond the types that correspond, there are those that only the plan relates: a stand-in, a type
 * that a kept field brings along, and the roots, even if one is now wrapped in the other. A type
 * whose name lives on in a shared file was not renamed but swapped. */
static bool can_be_partners(struct draft *draft, const struct type *current,
                            const struct type *target)
{
    const struct type *successor = successor_of(draft, current);
    if (successor || draft_of_type(draft, target)->partner)
        return successor == target;
    if (text_equal(current->name.full, target->name.full) ||
        (current == release_root(draft->current) && target == release_root(draft->target)))
        return true;
    const char *real_name = text_without_suffix(draft->arena, current->name.full, TYPE_SUFFIX);
    return !release_type(draft->target, current->name.full) &&
           (text_equal(real_name, target->name.full) ||
            (type_continues(draft->versions, current, target) &&
             !release_type(draft->current, target->name.full)));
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
    PUSH(attempt->draft->arena, &attempt->partners, (struct counterpart){current, target});
    return true;
}

static bool can_read(struct attempt *attempt, const struct type *current,
                     const struct type *target);

static bool can_read_branch(struct attempt *attempt, const struct type *current,
                            const struct type *target)
{
    struct draft *draft = attempt->draft;
    current = first_definition(current);
    target = first_definition(target);
    if (meanings_differ(current, target)) {
        draft->changes_meaning = true;
        return false;
    }
    attempt->alters |=
        current->kind != target->kind || current->logical.type != target->logical.type;
    if (current->kind != target->kind)
        return attempt->direction == BACKWARD ? is_promotion(target->kind, current->kind)
                                              : is_promotion(current->kind, target->kind);
    if (current->definition)
        return named_can_evolve(attempt, current, target);
    return !current->items || can_read(attempt, current->items, target->items);
}

/* For a written branch that corresponds to none: the reader's that stands in for it or that it
 * stands in for, or else one to which the value can be promoted. */
static const struct type *other_reader(struct draft *draft, const struct type *reader,
                                       const struct type *written, enum direction direction)
{
    if (written->definition && direction == FORWARD)
        return stand_in_branch(draft, reader, written);
    if (written->definition) {
        const char *name = text_without_suffix(draft->arena, written->name.full, TYPE_SUFFIX);
        return name ? branch_with_key(&draft->versions->indexes, reader, name) : NULL;
    }
    for (enum type_kind kind = TYPE_LONG; kind <= TYPE_STRING; kind++) {
        const struct type *wider =
            branch_with_key(&draft->versions->indexes, reader, kind_name(kind));
        if (wider && is_promotion(kind, written->kind))
            return wider;
    }
    return NULL;
}

static bool can_read(struct attempt *attempt, const struct type *current, const struct type *target)
{
    if (current->kind != TYPE_UNION && target->kind != TYPE_UNION)
        return can_read_branch(attempt, current, target);

    struct draft *draft = attempt->draft;
    bool reader_is_target = attempt->direction == BACKWARD;
    const struct type *reader = reader_is_target ? target : current;
    const struct type *writer = reader_is_target ? current : target;
    struct table pairs = corresponding_branches(draft->versions, current, target);
    for (size_t i = 0; i < branch_count(writer); i++) {
        const struct type *written = branch_at(writer, i);
        const struct type *read = table_get_pair(&pairs, written, NULL);
        if (!read)
            read = other_reader(draft, reader, type_resolve(written), attempt->direction);
        if (!read || !can_read_branch(attempt, reader_is_target ? written : read,
                                      reader_is_target ? read : written))
            return false;
    }
    return true;
}

static bool try_to_evolve(struct attempt *attempt, const struct type *current,
                          const struct type *target)
{
    for (; attempt->direction < DIRECTION_COUNT; attempt->direction++)
        if ((attempt->draft->mode & 1U << attempt->direction) &&
            !can_read(attempt, current, target))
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
    draft->has_other_changes |= attempt.alters;
    FOR_EACH (struct counterpart pair, attempt.partners) {
        struct type_draft *type = draft_of_type(draft, pair.new_type);
        if (type->partner || successor_of(draft, pair.old_type))
            continue;
        type->partner = pair.old_type;
        *table_slot_pair(draft->arena, &draft->successors, pair.old_type, NULL) =
            (void *)pair.new_type;
        PUSH(draft->arena, &draft->paired, type);
    }
    return true;
}
