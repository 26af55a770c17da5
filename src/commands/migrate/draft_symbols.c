/* Gives an enum a default before it gains or loses a symbol. The default satisfies the checker;
 * the order of the steps sees to it that no consumer ever falls back on it. */
#include "commands/migrate/draft.h"

#include "rules/support/support.h"

/* The symbols of one enum that the other lacks. */
static string_list symbols_beyond(struct arena *arena, const struct type *one,
                                  const struct type *other)
{
    string_list symbols = {0};
    for (size_t i = 0; i < one->definition->symbols.count; i++)
        if (!enum_symbol(other, one->definition->symbols.items[i]))
            PUSH(arena, &symbols, one->definition->symbols.items[i]);
    return symbols;
}

static struct move *tell(struct draft *draft, enum move_kind kind, const struct type *target,
                         string_list symbols)
{
    return draft_move(draft,
                      (struct move){.kind = kind, .name = target->name.simple, .symbols = symbols});
}

/* Gives the step's enum a default for the sake of these symbols, which it gains or loses. */
static void give_default(struct draft *draft, enum move_kind kind, const struct type *target,
                         string_list symbols)
{
    struct type_draft *type = draft_of_type(draft, target);
    const struct type *shown = type->keeps_symbols ? type->partner : target;
    const struct type *other = type->keeps_symbols ? target : type->partner;
    type->enum_default = fallback_symbol(shown, other);
    bool is_chosen = text_equal(type->enum_default, node_string(other->definition->enum_default));

    struct move *move = tell(draft, kind, target, symbols);
    move->value = json_quote(draft->arena, type->enum_default);
    move->is_placeholder = !is_chosen;
    move->is_done = is_chosen && other == type->partner;
    move->lacks_unknown = !target->definition->enum_default && !move->is_done &&
                          !is_placeholder_symbol(fallback_symbol(target, target));
}

void draft_symbols(struct draft *draft, const struct type *target)
{
    struct type_draft *type = draft_of_type(draft, target);
    const struct type *current = type->partner;
    string_list gained = symbols_beyond(draft->arena, target, current);
    string_list lost = symbols_beyond(draft->arena, current, target);
    bool has_default = current->definition->enum_default != NULL;
    bool gets_default = target->definition->enum_default != NULL;
    if (gained.count > 0 && (draft->mode & BREAKS_FORWARD) && !has_default) {
        type->keeps_symbols = true;
        give_default(draft, MOVE_ENUM_DEFAULT, target, gained);
        return;
    }
    if (gained.count > 0)
        tell(draft, MOVE_ADD_SYMBOLS, target, gained);

    /* A new symbol may replace an old one, which producers then need until they can send it. */
    bool protects_old_events = lost.count > 0 && (draft->mode & BREAKS_BACKWARD);
    if (protects_old_events && gained.count > 0) {
        type->kept_symbols = lost;
        tell(draft, MOVE_KEEP_SYMBOLS, target, lost)->saves_values = true;
        if (!gets_default)
            type->enum_default = node_string(current->definition->enum_default);
        return;
    }
    if (lost.count > 0)
        tell(draft, MOVE_REMOVE_SYMBOLS, target, lost);
    if (protects_old_events && !gets_default)
        give_default(draft, MOVE_COVER_REMOVAL, target, lost);
    else if (has_default && !gets_default)
        tell(draft, MOVE_DROP_ENUM_DEFAULT, target, (string_list){0});
    else if (gets_default)
        draft->has_other_changes |= !text_equal(node_string(current->definition->enum_default),
                                                target->definition->enum_default->text);
}
