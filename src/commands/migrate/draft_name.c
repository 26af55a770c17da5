/* Renames a type in two steps: the old name with the new one as an alias, and then the reverse. */
#include "commands/migrate/draft.h"

/* The type's aliases in the step become the target's, without `dropped` and with `added`. */
static void change_aliases(struct draft *draft, const struct type *target, const char *dropped,
                           const char *added)
{
    struct type_draft *type = draft_of_type(draft, target);
    string_list aliases = {0};
    size_t count =
        type->has_other_aliases ? type->aliases.count : target->definition->aliases.count;
    for (size_t i = 0; i < count; i++) {
        const char *alias = type->has_other_aliases ? type->aliases.items[i]
                                                    : target->definition->aliases.items[i].full;
        if (!text_equal(alias, dropped) && !text_equal(alias, added))
            PUSH(draft->arena, &aliases, alias);
    }
    if (added)
        PUSH(draft->arena, &aliases, added);
    type->aliases = aliases;
    type->has_other_aliases = true;
}

static void tell_rename(struct draft *draft, enum move_kind kind, struct name from, struct name to)
{
    bool has_moved = !text_equal(from.space, to.space);
    draft_move(draft, (struct move){.kind = kind,
                                    .is_of_type = true,
                                    .saves_values =
                                        draft->mode && draft->target->files.items[0]->is_type_set,
                                    .name = has_moved ? from.full : from.simple,
                                    .other = has_moved ? to.full : to.simple});
}

static void tell_dropped_aliases(struct draft *draft, const struct type *current,
                                 const struct type *target)
{
    for (size_t i = 0; i < current->definition->aliases.count; i++) {
        struct name alias = current->definition->aliases.items[i];
        if (!type_has_alias(target, alias.full))
            draft_move(draft, (struct move){.kind = MOVE_DROP_ALIAS,
                                            .name = target->name.simple,
                                            .other = text_equal(alias.space, target->name.space)
                                                         ? alias.simple
                                                         : alias.full});
    }
}

/* The checker goes by short names, so a new namespace alone needs no alias. The decoder does need
 * one in some unions, which the step's trial finds out. */
static bool needs_aliases(struct draft *draft, const struct type *current,
                          const struct type *target)
{
    if (!text_equal(current->name.simple, target->name.simple))
        return true;
    return !text_equal(current->name.full, target->name.full) &&
           (type_has_alias(current, target->name.full) ||
            table_get_pair(&draft->distrusted, current, NULL));
}

void draft_name(struct draft *draft, const struct type *target)
{
    struct type_draft *type = draft_of_type(draft, target);
    const struct type *current = type->partner;
    if (!needs_aliases(draft, current, target)) {
        draft->has_other_changes |= !text_equal(current->name.full, target->name.full);
        tell_dropped_aliases(draft, current, target);
        return;
    }
    /* It is a stand-in, and the type that it replaces still holds the name. */
    if (release_type(draft->current, target->name.full)) {
        type->name = current->name;
        draft_move(draft, (struct move){.kind = MOVE_WAIT});
        return;
    }

    /* No alias reaches from a namespace to a type without one, so such a type moves first. */
    bool moves_first = !*current->name.space != !*target->name.space;
    if (moves_first ||
        ((draft->mode & BREAKS_FORWARD) && !type_has_alias(current, target->name.full))) {
        type->name = moves_first
                         ? name_qualify(draft->arena, current->name.simple, target->name.space)
                         : current->name;
        change_aliases(draft, target, type->name.full, target->name.full);
        tell_rename(draft, MOVE_ANNOUNCE_NAME, type->name, target->name);
    } else if ((draft->mode & BREAKS_BACKWARD) && !type_has_alias(target, current->name.full)) {
        change_aliases(draft, target, NULL, current->name.full);
        tell_rename(draft, MOVE_RENAME_ALIASED, current->name, target->name);
    } else {
        tell_rename(draft, MOVE_RENAME, current->name, target->name);
    }
}

void draft_avoid_clashes(struct draft *draft, const struct type *target)
{
    struct type_draft *type = draft_of_type(draft, target);
    const struct type *partner = type->partner;
    const struct type *namesake = release_type(draft->current, target->name.full);
    if (!partner && namesake &&
        (table_get(&draft->kept_types, target->name.full) ||
         table_get_pair(&draft->successors, namesake, NULL))) {
        const char *simple = arena_printf(draft->arena, "%s" TYPE_SUFFIX, target->name.simple);
        type->name = name_qualify(draft->arena, simple, target->name.space);
        tell_rename(draft, MOVE_NAME_STAND_IN, target->name, type->name);
    }
    for (size_t i = 0; i < target->definition->aliases.count; i++) {
        const char *alias = target->definition->aliases.items[i].full;
        const struct type *captured = release_type(draft->current, alias);
        const struct type *live = release_type(draft->target, alias);
        if (captured && captured != partner && (!live || live == target)) {
            change_aliases(draft, target, alias, NULL);
            draft_move(draft, (struct move){.kind = MOVE_WAIT});
        }
    }
}
