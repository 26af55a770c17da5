/* Decides one step: the moves on types. Those on fields are in draft_fields.c. */
#include "commands/migrate/draft.h"

#include "rules/support/support.h"

struct type_draft *draft_of_type(struct draft *draft, const struct type *target)
{
    struct type_draft *type =
        TABLE_ENSURE_PAIR(draft->arena, &draft->types, target, NULL, struct type_draft);
    if (!type->name.full) {
        *type = (struct type_draft){target, .name = target->name};
        FOR_EACH (struct name alias, target->definition->aliases)
            PUSH(draft->arena, &type->aliases, alias.full);
    }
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

struct move *draft_move(struct draft *draft, enum move_kind kind, const char *name,
                        const char *other)
{
    struct move *move = NEW(draft->arena, struct move);
    *move = (struct move){.kind = kind, .name = name, .other = other};
    PUSH(draft->arena, &draft->moves, move);
    return move;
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

/* ---- A type is renamed in two steps: the old name with the new one as an alias, and then the
 * reverse. */

string_list aliases_changed(struct arena *arena, string_list aliases, const char *dropped,
                            const char *added)
{
    string_list changed = {0};
    FOR_EACH (const char *alias, aliases)
        if (!text_equal(alias, dropped) && !text_equal(alias, added))
            PUSH(arena, &changed, alias);
    if (added)
        PUSH(arena, &changed, added);
    return changed;
}

static void change_aliases(struct draft *draft, struct type_draft *type, const char *dropped,
                           const char *added)
{
    type->aliases = aliases_changed(draft->arena, type->aliases, dropped, added);
    type->has_other_aliases = true;
}

static void tell_rename(struct draft *draft, enum move_kind kind, struct name from, struct name to)
{
    bool has_moved = !text_equal(from.space, to.space);
    struct move *move = draft_move(draft, kind, has_moved ? from.full : from.simple,
                                   has_moved ? to.full : to.simple);
    move->is_of_type = true;
    move->saves_values = draft->mode && draft->target->files.items[0]->is_type_set;
}

static void draft_name(struct draft *draft, struct type_draft *type)
{
    const struct type *target = type->target;
    const struct type *current = type->partner;
    /* The checker goes by short names, so a new namespace alone needs no alias. The decoder does
     * need one in some unions, which the step's trial finds out. */
    bool has_moved = !text_equal(current->name.space, target->name.space);
    bool is_announced = type_has_alias(current, target->name.full);
    if (text_equal(current->name.simple, target->name.simple) &&
        !(has_moved && (is_announced || is_distrusted(draft, current)))) {
        draft->has_other_changes |= has_moved;
        FOR_EACH (struct name alias, current->definition->aliases)
            if (!type_has_alias(target, alias.full))
                draft_move(draft, MOVE_DROP_ALIAS, target->name.simple,
                           name_within(alias, target->name.space));
        return;
    }
    /* It is a stand-in, and the type that it replaces still holds the name. */
    if (release_type(draft->current, target->name.full)) {
        type->name = current->name;
        draft_move(draft, MOVE_WAIT, NULL, NULL);
        return;
    }

    /* No alias reaches from a namespace to a type without one, so such a type moves first. */
    bool moves_first = !*current->name.space != !*target->name.space;
    if (moves_first || ((draft->mode & BREAKS_FORWARD) && !is_announced)) {
        type->name = moves_first
                         ? name_qualify(draft->arena, current->name.simple, target->name.space)
                         : current->name;
        change_aliases(draft, type, type->name.full, target->name.full);
        tell_rename(draft, MOVE_ANNOUNCE_NAME, type->name, target->name);
    } else if ((draft->mode & BREAKS_BACKWARD) && !type_has_alias(target, current->name.full)) {
        change_aliases(draft, type, NULL, current->name.full);
        tell_rename(draft, MOVE_RENAME_ALIASED, current->name, target->name);
    } else {
        tell_rename(draft, MOVE_RENAME, current->name, target->name);
    }
}

/* Once all types are paired: keeps a type's name and aliases off the types that are not its
 * partner. It may have none. */
static void draft_avoid_clashes(struct draft *draft, const struct type *target)
{
    struct type_draft *type = draft_of_type(draft, target);
    const struct type *partner = type->partner;
    const struct type *namesake = release_type(draft->current, target->name.full);
    if (!partner && namesake &&
        (table_get(&draft->kept_types, target->name.full) || successor_of(draft, namesake))) {
        const char *simple = arena_printf(draft->arena, "%s" TYPE_SUFFIX, target->name.simple);
        type->name = name_qualify(draft->arena, simple, target->name.space);
        tell_rename(draft, MOVE_NAME_STAND_IN, target->name, type->name);
    }
    FOR_EACH (struct name alias, target->definition->aliases) {
        const struct type *captured = release_type(draft->current, alias.full);
        const struct type *live = release_type(draft->target, alias.full);
        if (captured && captured != partner && (!live || live == target)) {
            change_aliases(draft, type, alias.full, NULL);
            draft_move(draft, MOVE_WAIT, NULL, NULL);
        }
    }
}

/* ---- An enum gets a default before it gains or loses a symbol. The default satisfies the checker;
 * the rollout sees to it that no consumer ever falls back on it. */

static struct move *tell_symbols(struct draft *draft, enum move_kind kind,
                                 const struct type *target, string_list symbols)
{
    const char *lasting = node_string(target->definition->enum_default);
    bool gains = kind == MOVE_ENUM_DEFAULT || kind == MOVE_ADD_SYMBOLS;
    struct move *move = draft_move(draft, kind, target->name.simple, NULL);
    move->symbols = symbols;
    move->caveats[CAVEAT_NO_UNKNOWN] = gains && !(lasting && is_placeholder_symbol(lasting));
    return move;
}

/* Gives the step's enum a default for the sake of these symbols, which it gains or loses. */
static void give_default(struct draft *draft, enum move_kind kind, struct type_draft *type,
                         string_list symbols)
{
    const struct type *target = type->target;
    const struct type *shown = type->keeps_symbols ? type->partner : target;
    const struct type *other = type->keeps_symbols ? target : type->partner;
    type->enum_default = fallback_symbol(shown, other);
    bool is_chosen = text_equal(type->enum_default, node_string(other->definition->enum_default));

    struct move *move = tell_symbols(draft, kind, target, symbols);
    move->value = json_quote(draft->arena, type->enum_default);
    move->is_placeholder = !is_chosen;
    move->is_done = is_chosen && other == type->partner;
    move->caveats[CAVEAT_FOR_NOW] = kind == MOVE_ENUM_DEFAULT && !target->definition->enum_default;
}

static void draft_symbols(struct draft *draft, struct type_draft *type)
{
    const struct type *target = type->target;
    string_list gained = unknown_symbols(draft->arena, type->partner, target);
    string_list lost = unknown_symbols(draft->arena, target, type->partner);
    const struct node *old_default = type->partner->definition->enum_default;
    const struct node *new_default = target->definition->enum_default;
    if (gained.count > 0 && (draft->mode & BREAKS_FORWARD) && !old_default) {
        type->keeps_symbols = true;
        give_default(draft, MOVE_ENUM_DEFAULT, type, gained);
        return;
    }
    if (gained.count > 0) {
        struct move *move = tell_symbols(draft, MOVE_ADD_SYMBOLS, target, gained);
        move->value = node_string(old_default);
        move->caveats[CAVEAT_DEFAULTED] = move->value != NULL;
    }

    /* A new symbol may replace an old one, which producers then need until they can send it. */
    if (lost.count > 0 && (gained.count > 0 || draft->keeps_values)) {
        type->kept_symbols = lost;
        type->enum_default = new_default ? NULL : node_string(old_default);
        tell_symbols(draft, MOVE_KEEP_SYMBOLS, target, lost)->saves_values = true;
        return;
    }
    if (lost.count > 0)
        tell_symbols(draft, MOVE_REMOVE_SYMBOLS, target, lost);
    if (new_default)
        draft->has_other_changes |= !text_equal(node_string(old_default), new_default->text);
    else if (lost.count > 0 && (draft->mode & BREAKS_BACKWARD))
        give_default(draft, MOVE_COVER_REMOVAL, type, lost);
    else if (old_default)
        draft_move(draft, MOVE_DROP_ENUM_DEFAULT, target->name.simple, NULL);
}

/* ---- The whole step. */

/* A field that is kept brings its types along. Each either evolves into the target's type of the
 * same name, or stays in the step as it is. */
static void carry(struct draft *draft, const struct type *type)
{
    type = first_definition(type);
    if (type->items)
        PUSH(draft->arena, &draft->carried, type->items);
    APPEND(draft->arena, &draft->carried, type->branches);
    if (!type->definition || successor_of(draft, type) ||
        table_get(&draft->kept_types, type->name.full))
        return;

    const struct type *namesake = release_type(draft->target, type->name.full);
    if (namesake && !draft_of_type(draft, namesake)->partner && types_evolve(draft, type, namesake))
        return;
    table_add(draft->arena, &draft->kept_types, type->name.full);
    FOR_EACH (const struct field *field, type->definition->fields)
        PUSH(draft->arena, &draft->carried, field->type);
}

static void draft_type(struct draft *draft, struct type_draft *type)
{
    draft_compare_attributes(draft, type->partner->json, type->target->json);
    draft_name(draft, type);
    if (type->target->kind == TYPE_ENUM)
        draft_symbols(draft, type);
    else if (type->target->kind == TYPE_RECORD)
        draft_fields(draft, type);
}

static void tell_branches(struct draft *draft, enum move_kind kind, type_list branches)
{
    if (branches.count == 0)
        return;
    struct move *move = draft_move(draft, kind, "", NULL);
    move->saves_values = true;
    FOR_EACH (const struct type *branch, branches)
        PUSH(draft->arena, &move->symbols,
             type_is_named(branch) ? type_resolve(branch)->name.simple : type_key(branch));
}

/* Only a field can have a stand-in, so a top-level union gains and loses its branches outright. */
static void evolve_top_level_union(struct draft *draft, const struct type *current,
                                   const struct type *target)
{
    struct table partners = corresponding_branches(draft->versions, current, target);
    struct table evolved = {0};
    type_list gained = {0};
    type_list lost = {0};
    for (size_t i = 0; i < branch_count(target); i++) {
        const struct type *branch = branch_at(target, i);
        const struct type *partner = stand_in_branch(draft, current, branch);
        if (!partner || table_get_pair(&partners, partner, NULL))
            partner = table_get_pair(&partners, branch, NULL);
        if (partner && types_evolve(draft, partner, branch))
            table_add_pair(draft->arena, &evolved, partner, NULL);
        else
            PUSH(draft->arena, &gained, branch);
    }
    for (size_t i = 0; i < branch_count(current); i++)
        if (!table_get_pair(&evolved, branch_at(current, i), NULL))
            PUSH(draft->arena, &lost, branch_at(current, i));
    tell_branches(draft, MOVE_ADD_BRANCHES, gained);
    tell_branches(draft, draft->keeps_values ? MOVE_KEEP_BRANCHES : MOVE_REMOVE_BRANCHES, lost);
    if (draft->keeps_values) {
        APPEND(draft->arena, &draft->kept_branches, lost);
        APPEND(draft->arena, &draft->carried, lost);
    }
}

static void evolve_roots(struct draft *draft)
{
    const struct root_pairs *roots = &draft->versions->roots;
    for (size_t i = 0; i < roots->olds.count; i++) {
        const struct type *current = roots->olds.items[i];
        const struct type *target = roots->news.items[i];
        if (current->kind == TYPE_UNION || target->kind == TYPE_UNION)
            evolve_top_level_union(draft, current, target);
        else
            types_evolve(draft, current, target);
    }
    FOR_EACH (const struct type *type, roots->gone) {
        const struct type_pair *renamed = pair_of_old(draft->versions, type);
        if (renamed)
            types_evolve(draft, renamed->old_type, renamed->new_type);
    }
}

static void draft_moves(struct draft *draft)
{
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
    FOR_EACH (const struct type *type, types)
        draft_avoid_clashes(draft, type);
}

/* A symbol or a branch that comes needs the consumers first, and one that goes needs the producers
 * first, so the one waits for the other. A field that goes needs the consumers first too. It also
 * waits for every field that comes, since any of those may be where its value moves to. */
struct draft draft_step(struct draft blank)
{
    for (;;) {
        struct draft draft = blank;
        draft_moves(&draft);
        bool has[MOVE_KIND_COUNT] = {0};
        FOR_EACH (const struct move *move, draft.moves)
            has[move->kind] = true;
        bool adds_values = has[MOVE_ADD_SYMBOLS] || has[MOVE_ADD_BRANCHES];
        bool removes_values = has[MOVE_REMOVE_SYMBOLS] || has[MOVE_REMOVE_BRANCHES];
        bool adds_fields = has[MOVE_ADD] || has[MOVE_ADD_DEFAULTED] || has[MOVE_ADD_SUCCESSOR] ||
                           has[MOVE_ADD_STAND_IN] || has[MOVE_ADD_FINAL_NAME] || has[MOVE_POSTPONE];
        bool removes_fields =
            has[MOVE_REMOVE] || has[MOVE_REMOVE_REPLACED] || has[MOVE_REMOVE_STAND_IN];
        if (adds_values && removes_values)
            blank.keeps_values = true;
        else if (removes_fields && (adds_fields || removes_values))
            blank.keeps_fields = true;
        else
            return draft;
    }
}
