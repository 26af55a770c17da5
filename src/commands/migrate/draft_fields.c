/* The moves on a record's fields. A field whose type cannot change in place takes four steps:
 *
 *     saldo: int    saldo: int       saldo_v2: long    saldo: long       saldo: long
 *                   saldo_v2: long                     saldo_v2: long
 */
#include "commands/migrate/draft.h"

#include "rules/support/support.h"

struct record {
    struct draft *draft;
    const struct type *current, *target;
    bool is_renamed;           /* in this step */
    struct table alias_owners; /* the current fields, by their aliases */

    struct fate {
        bool is_settled;           /* a move has dealt with it */
        bool is_kept;              /* in the step, as it is */
        const struct field *place; /* the target's field that it became, or that it stands before */
    } * fates;                     /* by the position of a current field */
};

/* A path does not lead to one record alone within a union of several, or in a file that lists
 * types. The record's name then takes its place. */
const char *plan_label(struct arena *arena, const struct release *release,
                       const struct type *record, const char *name)
{
    const struct type *top = record;
    while (top->parent && only_non_null_branch(top->parent->type))
        top = top->parent->record;
    return top == release_root(release) ? member_path(arena, record, name)
                                        : arena_printf(arena, "%s.%s", record->name.simple, name);
}

static struct move *tell(struct record *record, enum move_kind kind, const char *name,
                         const char *other)
{
    struct draft *draft = record->draft;
    return draft_move(draft, kind, plan_label(draft->arena, draft->target, record->target, name),
                      other);
}

/* The move's field gets a default in the step, unless it has one. */
static void ensure_default(struct record *record, const char *name, const struct field *source,
                           struct move *move)
{
    PUSH(record->draft->arena, &record->draft->pending,
         (struct pending_field){record->target, name, source ? source->default_json : NULL, move});
}

static const char *type_words(struct arena *arena, const struct type *type)
{
    enum {
        MOST_BRANCHES_NAMED = 3
    };
    const struct type *only = only_non_null_branch(type);
    const char *unit =
        only && !only->logical.type ? node_get_string(only->json, CONNECT_NAME) : NULL;
    if (unit && !type_is_named(only))
        return arena_printf(arena, "%s as %s", type_describe(arena, type), text_clip(arena, unit));
    return branch_count(type) > MOST_BRANCHES_NAMED
               ? arena_printf(arena, "a union of %zu types", branch_count(type))
               : type_describe(arena, type);
}

static struct move *add(struct record *record, enum move_kind kind, const struct field *field,
                        const struct field *beside)
{
    struct arena *arena = record->draft->arena;
    const char *name = draft_of_field(record->draft, field)->name;
    struct move *move = tell(record, kind, name, beside ? beside->name : NULL);
    move->type = type_words(arena, field->type);
    move->old_type = beside ? type_words(arena, beside->type) : NULL;
    if (kind != MOVE_ADD)
        ensure_default(record, name, NULL, move);
    return move;
}

static void settle(struct record *record, const struct field *source, const struct field *place)
{
    record->fates[source->position] = (struct fate){.is_settled = true, .place = place};
}

/* Keeps a current field for one more step, before `place` if that is given. With a default, it can
 * go in the next. */
static void keep(struct record *record, const struct field *source, const struct field *place,
                 enum move_kind kind)
{
    struct draft *draft = record->draft;
    settle(record, source, place);
    record->fates[source->position].is_kept = true;
    PUSH(draft->arena, &draft->carried, source->type);
    struct move *move = tell(record, kind, source->name, NULL);
    move->is_done = kind != MOVE_KEEP_OPTIONAL && has_usable_default(source);
    move->saves_values = draft->keeps_fields;
    ensure_default(record, source->name, NULL, move);

    string_list *aliases = &draft_of_field(draft, source)->aliases;
    *aliases = (string_list){0};
    FOR_EACH (const char *alias, source->aliases)
        if (!record_field(record->target, alias))
            PUSH(draft->arena, aliases, alias);
}

static bool can_remove(const struct record *record, const struct field *source)
{
    return !record->draft->keeps_fields &&
           (has_usable_default(source) || !(record->draft->mode & BREAKS_FORWARD));
}

/* An alias of any other field that the current release has would take that field's values. */
static void hold_back_aliases(struct record *record, const struct field *field,
                              const struct field *source)
{
    string_list safe = {0};
    FOR_EACH (const char *alias, field->aliases) {
        const struct field *named = record_field(record->current, alias);
        if (!named || (named == source && !text_equal(alias, field->name)) ||
            record_field(record->target, alias))
            PUSH(record->draft->arena, &safe, alias);
    }
    if (safe.count == field->aliases.count)
        return;
    draft_of_field(record->draft, field)->aliases = safe;
    tell(record, MOVE_WAIT, field->name, NULL);
}

static void tell_aliases_beyond(struct record *record, enum move_kind kind, const char *name,
                                const string_list *aliases, const string_list *known)
{
    enum {
        MOST_COMPARED = 64
    };
    for (size_t i = 0; i < aliases->count && i < MOST_COMPARED; i++)
        if (!string_list_has(known, aliases->items[i]))
            tell(record, kind, name, aliases->items[i]);
}

/* What is left to say of a field that keeps its name and its type. */
static void continue_field(struct record *record, const struct field *field,
                           const struct field *source)
{
    struct draft *draft = record->draft;
    const string_list *aliases = &draft_of_field(draft, field)->aliases;
    tell_aliases_beyond(record, MOVE_ADD_ALIAS, field->name, aliases, &source->aliases);
    tell_aliases_beyond(record, MOVE_DROP_ALIAS, field->name, &source->aliases, aliases);
    if (source->default_json && !field->default_json)
        tell(record, MOVE_DROP_DEFAULT, field->name, NULL);
    else if (field->default_json)
        draft->has_other_changes |= !source->default_json || node_digest(source->default_json) !=
                                                                 node_digest(field->default_json);
}

/* Java finds a field's aliases by its record's full name, so the two are not renamed at once. */
static void rename_field(struct record *record, const struct field *field,
                         const struct field *source)
{
    struct draft *draft = record->draft;
    bool is_announced = string_list_has(&source->aliases, field->name);
    bool must_announce = (draft->mode & BREAKS_FORWARD) && !is_announced;
    struct field_draft *drafted = draft_of_field(draft, field);
    enum move_kind kind = MOVE_RENAME;
    if (must_announce || record->is_renamed) {
        drafted->name = source->name;
        drafted->aliases =
            aliases_changed(draft->arena, drafted->aliases, source->name, field->name);
        kind = MOVE_ANNOUNCE_NAME;
    } else if ((draft->mode & BREAKS_BACKWARD) && !string_list_has(&field->aliases, source->name)) {
        drafted->aliases =
            aliases_changed(draft->arena, drafted->aliases, field->name, source->name);
        kind = MOVE_RENAME_ALIASED;
    }
    struct move *move = tell(record, kind, source->name, field->name);
    move->saves_values = true;
    move->is_done = kind == MOVE_ANNOUNCE_NAME && is_announced;
    move->caveats[CAVEAT_GUESS] = field_evidence(source, field) != EVIDENCE_ALIAS;
}

/* The field's stand-in in the current release, or else NULL and a name that is free for one. */
static const struct field *find_stand_in(struct record *record, const struct field *field,
                                         const char **name)
{
    for (unsigned number = 2;; number++) {
        *name = stand_in_name(record->draft->arena, field->name, number);
        const struct field *found = record_field(record->current, *name);
        if (record_field(record->target, *name) || table_get(&record->alias_owners, *name) ||
            string_list_has(&field->aliases, *name))
            continue;
        if (!found || types_can_evolve(record->draft, found->type, field->type))
            return found;
    }
}

static void replace_field(struct record *record, const struct field *field,
                          const struct field *source)
{
    struct field_draft *drafted = draft_of_field(record->draft, field);
    const struct field *stand_in = find_stand_in(record, field, &drafted->name);
    drafted->aliases = (string_list){0};
    if (!stand_in) {
        add(record, MOVE_ADD_STAND_IN, field, source);
        keep(record, source, field, MOVE_KEEP_REPLACED);
        return;
    }
    types_evolve(record->draft, stand_in->type, field->type);
    settle(record, stand_in, field);
    if (can_remove(record, source)) {
        settle(record, source, NULL);
        tell(record, MOVE_REMOVE_REPLACED, source->name, stand_in->name);
    } else {
        keep(record, source, field, MOVE_KEEP_REPLACED);
    }
    if (stand_in->default_json)
        ensure_default(record, stand_in->name, stand_in, NULL);
}

static void add_field(struct record *record, const struct field *field, struct field_match match)
{
    const struct field *owner = table_get(&record->alias_owners, field->name);
    const char *unused;
    const struct field *stand_in = find_stand_in(record, field, &unused);
    if (owner) {
        ensure_default(record, field->name, NULL,
                       tell(record, MOVE_POSTPONE, field->name, owner->name));
        if (match.other)
            keep(record, match.other, field, MOVE_KEEP_REPLACED);
    } else if (stand_in) {
        add(record, MOVE_ADD_FINAL_NAME, field, stand_in)->saves_values = true;
        keep(record, stand_in, field, MOVE_KEEP_REPLACED);
    } else if (match.other) {
        add(record, MOVE_ADD_SUCCESSOR, field, match.other)->saves_values = true;
        keep(record, match.other, field, MOVE_KEEP_REPLACED);
    } else {
        bool needs_default = !field->default_json && (record->draft->mode & BREAKS_BACKWARD);
        add(record, needs_default ? MOVE_ADD_DEFAULTED : MOVE_ADD, field, NULL);
    }
}

/* An alias helps only the version next to it, and with a history to keep there are many. */
static bool may_be_source(struct record *record, const struct field *field,
                          struct field_match match)
{
    const struct draft *draft = record->draft;
    const struct field *source = match.other;
    if (is_distrusted(draft, source))
        return false;
    if (text_equal(source->name, field->name))
        return true;
    bool is_stand_in = text_equal(source->name, stand_in_name(draft->arena, field->name, 2));
    return match.evidence >= EVIDENCE_STRONG &&
           (!is_stand_in || match.evidence == EVIDENCE_ALIAS) &&
           !(draft->is_transitive && (draft->mode & BREAKS_FORWARD));
}

static void draft_field(struct record *record, const struct field *field, struct field_match match)
{
    const struct field *source = match.other;
    bool has_same_name = source && text_equal(source->name, field->name);
    bool evolves = source && may_be_source(record, field, match) &&
                   types_evolve(record->draft, source->type, field->type);
    hold_back_aliases(record, field, evolves ? source : NULL);
    if (evolves) {
        settle(record, source, field);
        draft_compare_attributes(record->draft, source->json, field->json);
    }
    if (evolves && has_same_name)
        continue_field(record, field, source);
    else if (evolves)
        rename_field(record, field, source);
    else if (has_same_name)
        replace_field(record, field, source);
    else
        add_field(record, field, match);
}

static void remove_field(struct record *record, const struct field *source)
{
    struct arena *arena = record->draft->arena;
    const char *real_name = text_without_suffix(arena, source->name, stand_in_name(arena, "", 2));
    if (!can_remove(record, source))
        keep(record, source, NULL,
             has_usable_default(source) ? MOVE_KEEP_OPTIONAL : MOVE_KEEP_REMOVED);
    else if (real_name && record_field(record->target, real_name))
        tell(record, MOVE_REMOVE_STAND_IN, source->name, real_name);
    else
        tell(record, MOVE_REMOVE, source->name, NULL);
}

/* A kept field stays behind the field that it followed, or goes before the one that replaces it. */
static void place_kept_fields(struct record *record)
{
    struct draft *draft = record->draft;
    const struct field *const *targets = record->target->definition->fields.items;
    const struct field *previous = NULL;
    FOR_EACH (const struct field *field, record->current->definition->fields) {
        struct fate fate = record->fates[field->position];
        if (fate.is_kept && fate.place)
            previous = fate.place->position > 0 ? targets[fate.place->position - 1] : NULL;
        if (fate.is_kept) {
            field_list *kept = TABLE_ENSURE_PAIR(draft->arena, &draft->kept_fields, record->target,
                                                 previous, field_list);
            PUSH(draft->arena, kept, field);
        }
        previous = fate.place ? fate.place : previous;
    }
}

void draft_fields(struct draft *draft, const struct type_draft *type)
{
    const field_list *before = &type->partner->definition->fields;
    struct record record = {draft, type->partner, type->target,
                            .is_renamed = !text_equal(type->name.full, type->partner->name.full),
                            .fates = NEW_ARRAY(draft->arena, struct fate, before->count)};
    FOR_EACH (const struct field *field, *before)
        FOR_EACH (const char *alias, field->aliases)
            *table_slot(draft->arena, &record.alias_owners, alias) = (void *)field;

    const struct field_match *matches =
        match_fields(draft->arena, record.current, record.target).of_new;
    FOR_EACH (const struct field *field, record.target->definition->fields)
        draft_field(&record, field, matches[field->position]);
    FOR_EACH (const struct field *field, *before)
        if (!record.fates[field->position].is_settled)
            remove_field(&record, field);
    place_kept_fields(&record);
}
