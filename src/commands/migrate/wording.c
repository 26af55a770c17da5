/* A migration in words: what each step changes, and what people do about it. */
#include "commands/migrate/draft.h"

enum {
    MOST_LISTED = 6
};

/* ---- What is said of each kind of move. */

/* A text for one move, and one for several; without the second, the first serves for both. In
 * them, $n is a move's name, which for a field is the path $p and its own name $b; $o is the other
 * name, $t and $T the new and the old type, $v the default and $d or, shorter, $D that with its
 * origin, $s the symbols or branches, and $l all the moves as a list of `item`s. */
struct forms {
    const char *one, *several;
};

struct wording {
    struct forms change, note;
    /* On what terms the move can stay for good: "" for any, and NULL for none. */
    struct forms stop;
    const char *item;        /* by default, the name */
    const char *topic;       /* what a plan that starts with this move is about */
    bool follows_old_events; /* it is safe only once older events are gone */
};

static const struct wording wordings[MOVE_KIND_COUNT] = {
    [MOVE_ADD_STAND_IN] =
        {.change = {"Add `$n` ($t, $d) beside `$o`.",
                    "Add a field of the new type beside each old one: $l."},
         .note = {"Until `$o` is removed, producers can send only values that fit both fields.",
                  "Until the old fields are removed, producers can send only values that fit both "
                  "of a pair."},
         .item = "`$n` ($t, $D)",
         .topic = "`$p$o` from $T to $t"},
    [MOVE_ADD_FINAL_NAME] =
        {.change = {"Add `$n` ($t, $d) beside `$o`.",
                    "Add each field under its own name, beside its stand-in: $l."},
         .item = "`$n` ($D)",
         .topic = "Moving `$p$o` to `$b`",
         .follows_old_events = true},
    [MOVE_ADD_SUCCESSOR] = {.change = {"Add `$n` ($t, $d), and keep `$o` for now.",
                                       "Add $l, and keep the old fields for now."},
                            .stop = {"`$o` may stay", "the old fields may stay"},
                            .item = "`$n` ($D)",
                            .topic = "Replacing `$p$o` with `$b`"},
    [MOVE_ADD_DEFAULTED] = {.change = {"Add `$n` ($t) with the $d.",
                                       "Add these, each with a default: $l."},
                            .stop = {"`$b` may keep its default",
                                     "the new fields may keep their defaults"},
                            .item = "`$n` ($D)",
                            .topic = "Adding `$n` without a default"},
    [MOVE_NAME_STAND_IN] = {.change = {"Call the new `$n` `$o`, since the old one has that name.",
                                       "Since old types have their names, call $l."},
                            .item = "the new `$n` `$o`"},
    [MOVE_KEEP_REPLACED] = {.change = {"Give `$n` the $d.", "Give defaults to $l."},
                            .stop = {.one = ""},
                            .item = "`$n` ($D)"},
    [MOVE_KEEP_REMOVED] = {.change = {"Keep `$n`, and give it the $d.",
                                      "Keep these for now, and give them defaults: $l."},
                           .item = "`$n` ($D)",
                           .topic = "Removing `$n`"},
    [MOVE_KEEP_OPTIONAL] = {.change = {"Keep `$n` for now.", "Keep $l for now."},
                            .stop = {"`$b` may stay", "the old fields may stay"},
                            .topic = "Removing `$n`"},
    [MOVE_ANNOUNCE_NAME] = {.change = {"Keep the name `$n`, and add the alias `$o`.",
                                       "Keep each old name, and add the new one as an alias: $l."},
                            .note = {.one = "Every consumer's Avro library must apply aliases."},
                            .item = "`$n` (alias `$o`)",
                            .topic = "Renaming `$n` to `$o`"},
    [MOVE_RENAME_ALIASED] = {.change = {"Rename `$n` to `$o`, with the alias `$b`.",
                                        "Rename $l, each with its old name as an alias."},
                             .stop = {"the alias may stay", "the aliases may stay"},
                             .item = "`$n` to `$o`",
                             .topic = "Renaming `$n` to `$o`"},
    [MOVE_REMOVE_REPLACED] = {.change = {"Remove `$n`.", "Remove $l."},
                              .stop = {"the name `$o` will do", "the new fields' names will do"},
                              .topic = "Replacing `$n`",
                              .follows_old_events = true},
    [MOVE_ENUM_DEFAULT] = {.change = {"Give enum `$n` the $d, and no new symbol yet.",
                                      "Give these enums a default, and no new symbol yet: $l."},
                           .item = "`$n` ($D)",
                           .topic = "Adding $s to enum `$n`"},
    [MOVE_KEEP_SYMBOLS] = {.change = {"Keep $s in enum `$n` for now.", "For now, keep $l."},
                           .stop = {"enum `$n` may keep $s", "the old symbols may stay"},
                           .item = "$s in `$n`",
                           .topic = "Removing $s from enum `$n`"},
    [MOVE_KEEP_BRANCHES] = {.change = {.one = "Keep $s in the top-level union for now."},
                            .stop = {.one = "the union may keep $s"},
                            .topic = "Removing $s from the union"},
    [MOVE_COVER_REMOVAL] = {.change = {"Give enum `$n` the $d.", "Give defaults to the enums $l."},
                            .stop = {"enum `$n` may keep its default",
                                     "the enums may keep their defaults"},
                            .item = "`$n` ($D)",
                            .topic = "Removing $s from enum `$n`"},
    [MOVE_POSTPONE] = {.change = {"Leave `$n` out, since `$o` has that name as an alias.",
                                  "Leave out $l, since other fields have those names as aliases."},
                       .topic = "Adding `$n`"},
    [MOVE_WAIT] = {.stop = {.one = ""}},
    [MOVE_ADD] = {.change = {"Add `$n` ($t).", "Add $l."}, .topic = "Adding `$n`"},
    [MOVE_REMOVE] = {.change = {"Remove `$n`.", "Remove $l."}},
    [MOVE_REMOVE_STAND_IN] = {.change = {"Remove `$n`.", "Remove $l."}, .follows_old_events = true},
    [MOVE_RENAME] = {.change = {"Rename `$n` to `$o`.", "Rename $l."}, .item = "`$n` to `$o`"},
    [MOVE_ADD_SYMBOLS] = {.change = {"Add $s to enum `$n`.", "Add $l."},
                          .item = "$s to `$n`",
                          .topic = "Adding $s to enum `$n`"},
    [MOVE_REMOVE_SYMBOLS] = {.change = {"Remove $s from enum `$n`.", "Remove $l."},
                             .item = "$s from `$n`"},
    [MOVE_ADD_BRANCHES] = {.change = {.one = "Add $s to the top-level union."},
                           .note = {.one = "A consumer that misses this step would fail on $s, or "
                                           "take it for another record."},
                           .topic = "Adding $s to the union"},
    [MOVE_REMOVE_BRANCHES] = {.change = {.one = "Remove $s from the top-level union."},
                              .topic = "Removing $s from the union"},
    [MOVE_ADD_ALIAS] = {.change = {"Give `$n` the alias `$o`.", "Add the aliases $l."},
                        .item = "`$o` of `$n`"},
    [MOVE_DROP_ALIAS] = {.change = {"Drop the alias `$o` of `$n`.", "Drop the aliases $l."},
                         .item = "`$o` of `$n`",
                         .follows_old_events = true},
    [MOVE_DROP_DEFAULT] = {.change = {"Drop the default of `$n`.", "Drop the defaults of $l."},
                           .follows_old_events = true},
    [MOVE_DROP_ENUM_DEFAULT] =
        {.change = {"Drop the default of enum `$n`.", "Drop the defaults of the enums $l."},
         .note = {.one = "With no default, an enum's next new symbol takes 2 releases."}},
};

static const char *meaning_of(struct arena *arena, char letter, const struct move *move)
{
    const char *last_part = move->is_of_type ? move->name : text_after_last(move->name, '.');
    const char *value = move->value ? text_clip(arena, move->value) : "none";
    switch (letter) {
    case 'n':
        return text_clip(arena, move->name);
    case 'b':
        return text_clip(arena, last_part);
    case 'p':
        return text_clip(arena, arena_copy(arena, move->name, (size_t)(last_part - move->name)));
    case 'o':
        return text_clip(arena, move->other);
    case 't':
        return move->type;
    case 'T':
        return move->old_type;
    case 'v':
        return value;
    case 'd':
        return arena_printf(arena, "%sdefault %s", move->is_placeholder ? "placeholder " : "",
                            value);
    case 'D':
        return arena_printf(arena, "%s %s", move->is_placeholder ? "placeholder" : "default",
                            value);
    default:
        return text_enumerate(arena, &move->symbols);
    }
}

/* The form with the move's words in it, and `list` for $l. */
static const char *fill_form(struct arena *arena, const char *form, const struct move *move,
                             const char *list)
{
    struct buffer text = {.arena = arena};
    for (; *form; form++) {
        if (*form != '$')
            buffer_putc(&text, *form);
        else if (*++form == 'l')
            buffer_puts(&text, list);
        else
            buffer_puts(&text, meaning_of(arena, *form, move));
    }
    return buffer_text(&text);
}

/* "a, b and c", or "a, b, c and 7 more". */
static const char *join(struct arena *arena, const string_list *phrases)
{
    struct buffer text = {.arena = arena};
    size_t shown = phrases->count > MOST_LISTED ? MOST_LISTED - 1 : phrases->count;
    for (size_t i = 0; i < shown; i++)
        buffer_printf(&text, "%s%s",
                      i == 0                    ? ""
                      : i + 1 == phrases->count ? " and "
                                                : ", ",
                      phrases->items[i]);
    if (shown < phrases->count)
        buffer_printf(&text, " and %zu more", phrases->count - shown);
    return buffer_text(&text);
}

/* Adds what the forms say of these moves, which are of one kind, unless it is already said. */
static void say(struct arena *arena, string_list *sentences, struct forms forms,
                const move_list *moves)
{
    if (moves->count == 0 || !forms.one || !*forms.one)
        return;
    const char *item = wordings[moves->items[0]->kind].item;
    string_list items = {0};
    FOR_EACH (struct move *move, *moves)
        PUSH(arena, &items, fill_form(arena, item ? item : "`$n`", move, ""));
    const char *form = moves->count > 1 && forms.several ? forms.several : forms.one;
    const char *sentence = fill_form(arena, form, moves->items[0], join(arena, &items));
    if (!string_list_has(sentences, sentence))
        PUSH(arena, sentences, sentence);
}

static move_list moves_of_kind(struct arena *arena, const struct step *step, enum move_kind kind,
                               bool even_if_done)
{
    move_list moves = {0};
    FOR_EACH (struct move *move, step->moves)
        if (move->kind == kind && (even_if_done || !move->is_done))
            PUSH(arena, &moves, move);
    return moves;
}

/* ---- A rollout. */

/* "`a` and `b`"; NULL for none. */
static const char *field_names(struct arena *arena, const struct release *release,
                               const field_list *fields)
{
    string_list names = {0};
    FOR_EACH (const struct field *field, *fields) {
        const char *label = plan_label(arena, release, field->record, field->name);
        PUSH(arena, &names, arena_printf(arena, "`%s`", text_clip(arena, label)));
    }
    return names.count > 0 ? join(arena, &names) : NULL;
}

/* The symbols and branches of the moves of two kinds; NULL for none. Nobody sends UNKNOWN. */
static const char *value_names(struct arena *arena, const struct step *step, enum move_kind one,
                               enum move_kind other)
{
    string_list names = {0};
    FOR_EACH (const struct move *move, step->moves)
        for (size_t j = 0; (move->kind == one || move->kind == other) && j < move->symbols.count;
             j++)
            if (move->kind != MOVE_ADD_SYMBOLS || !text_equal(move->symbols.items[j], "UNKNOWN"))
                PUSH(arena, &names, move->symbols.items[j]);
    return names.count > 0 ? text_enumerate(arena, &names) : NULL;
}

static void add_clause(struct arena *arena, string_list *clauses, const char *verb,
                       const char *object)
{
    if (object)
        PUSH(arena, clauses, arena_printf(arena, "%s %s", verb, object));
}

/* ", and fill `a`", or ". They fill `a`, and stop sending `B`"; "" for no clause. */
static const char *details(struct arena *arena, const string_list *clauses)
{
    struct buffer text = {.arena = arena};
    for (size_t i = 0; i < clauses->count; i++)
        buffer_printf(&text, "%s%s",
                      i + 1 == clauses->count ? ", and "
                      : i == 0                ? ". They "
                                              : ", ",
                      clauses->items[i]);
    return buffer_text(&text);
}

static const char *producers_task(struct arena *arena, const struct step *step)
{
    string_list clauses = {0};
    add_clause(arena, &clauses, "fill", field_names(arena, step->release, &step->rollout.added));
    add_clause(arena, &clauses, "still fill",
               field_names(arena, step->release, &step->rollout.kept));
    add_clause(arena, &clauses, "may now send",
               value_names(arena, step, MOVE_ADD_SYMBOLS, MOVE_ADD_BRANCHES));
    add_clause(arena, &clauses, "stop sending",
               value_names(arena, step, MOVE_REMOVE_SYMBOLS, MOVE_REMOVE_BRANCHES));
    return details(arena, &clauses);
}

static const char *consumers_task(struct arena *arena, const struct step *step, bool is_early)
{
    string_list clauses = {0};
    const char *added = field_names(arena, step->release, &step->rollout.added);
    if (is_early)
        return arena_printf(arena, ", but do not read %s yet", added);
    add_clause(arena, &clauses, "start to read", added);
    add_clause(arena, &clauses, "stop reading",
               field_names(arena, step->previous, &step->rollout.removed));
    add_clause(arena, &clauses, "stop reading",
               field_names(arena, step->release, &step->rollout.kept));
    return details(arena, &clauses);
}

/* Others may exist, so a wait is never for the known consumers alone. */
static const char *known_consumers(struct arena *arena, const struct step *step)
{
    struct buffer names = {.arena = arena};
    for (size_t i = 0; i < step->awaited.count; i++)
        buffer_printf(&names, "%s`%s`",
                      i == 0                        ? ", among them "
                      : i + 1 < step->awaited.count ? ", "
                                                    : " and ",
                      text_clip(arena, step->awaited.items[i]));
    return buffer_text(&names);
}

static const char *action_sentence(struct arena *arena, const struct step *step, size_t index)
{
    const struct action *actions = step->rollout.actions.items;
    switch (actions[index].kind) {
    case ACTION_PRODUCE:
        return arena_printf(arena, "Producers deploy this version%s.", producers_task(arena, step));
    case ACTION_CONSUME:
        return arena_printf(arena, "%s deploy %s%s.",
                            index == 1 ? "Meanwhile, consumers" : "Consumers",
                            index > 0 && actions[0].is_early ? "again" : "this version",
                            consumers_task(arena, step, actions[index].is_early));
    case ACTION_WAIT_PRODUCERS:
        return "Wait until every producer has done so.";
    case ACTION_WAIT_CONSUMERS:
        return arena_printf(arena, "Wait until every consumer has done so%s.",
                            known_consumers(arena, step));
    default:
        return "Wait until the topic holds no event of an earlier version.";
    }
}

struct instructions rollout_instructions(struct arena *arena, const struct step *step)
{
    const struct rollout *rollout = &step->rollout;
    struct instructions text = {0};
    for (size_t i = 0; i < rollout->actions.count; i++) {
        const struct action *action = &rollout->actions.items[i];
        bool has_next = i + 1 < rollout->actions.count;
        const char *both = NULL; /* a sentence for this action and the next */
        if (has_next && action->kind == ACTION_WAIT_PRODUCERS &&
            action[1].kind == ACTION_WAIT_CONSUMERS)
            both = arena_printf(arena, "Wait until every producer and consumer has done so%s.",
                                known_consumers(arena, step));
        else if (has_next && action->kind == ACTION_PRODUCE && action[1].kind == ACTION_CONSUME &&
                 !*producers_task(arena, step) && !*consumers_task(arena, step, false))
            both = "Producers and consumers deploy this version, in any order.";
        PUSH(arena, &text.rollout, both ? both : action_sentence(arena, step, i));
        i += both != NULL;
        if (i < rollout->own_count)
            text.own_count = text.rollout.count;
    }
    return text;
}

/* ---- A step, and the whole plan. */

/* NULL unless all that the step holds back could stay so for good, and break no rule. */
static const char *terms_for_stopping(struct arena *arena, const struct step *step)
{
    if (step_needs_acceptance(step) && !step->breaks)
        return NULL;
    string_list terms = {0};
    for (enum move_kind kind = 0; kind <= MOVE_WAIT; kind++) {
        move_list moves = moves_of_kind(arena, step, kind, true);
        if (moves.count > 0 && !wordings[kind].stop.one)
            return NULL;
        say(arena, &terms, wordings[kind].stop, &moves);
    }
    return terms.count > 0 ? join(arena, &terms) : NULL;
}

static bool is_guess(const struct move *move)
{
    return move->is_guess;
}

static bool is_for_now(const struct move *move)
{
    return move->is_for_now;
}

static bool is_defaulted(const struct move *move)
{
    return move->kind == MOVE_ADD_SYMBOLS && move->value;
}

static bool lacks_unknown(const struct move *move)
{
    return move->lacks_unknown;
}

/* What the plan assumed or chose, and a person should know. */
static const struct caveat {
    bool (*applies)(const struct move *move);
    bool is_for_first_step; /* it asks for another plan, so later it would come too late */
    struct forms forms;
} caveats[] = {
    {is_guess,
     false,
     {"The rename is a guess. If `$o` is another value than `$b`, plan the addition first, and "
      "then the removal.",
      "The renames are guesses. If a new field is another value than the old, plan its addition "
      "first, and then the removal."}},
    {is_for_now,
     false,
     {"A later step drops that default again.", "A later step drops those defaults again."}},
    {is_defaulted,
     false,
     {"A consumer that misses this step would read $s as `$v`, with no error.",
      "A consumer that misses this step would read each new symbol as its enum's default, with no "
      "error."}},
    {lacks_unknown,
     true,
     {"The lasting way is to give `$n` the symbol `UNKNOWN` as its default in the new schema, and "
      "plan again: later symbols then take 1 release, and never read as a real one.",
      "The lasting way is to give each enum the symbol `UNKNOWN` as its default in the new schema, "
      "and plan again: later symbols then take 1 release, and never read as a real one."}},
};

static void add_caveats(struct arena *arena, const struct step *step, bool is_first,
                        string_list *notes)
{
    for (size_t i = 0; i < COUNT_OF(caveats); i++) {
        move_list moves = {0};
        FOR_EACH (struct move *move, step->moves)
            if (caveats[i].applies(move))
                PUSH(arena, &moves, move);
        if (is_first || !caveats[i].is_for_first_step)
            say(arena, notes, caveats[i].forms, &moves);
    }
}

struct instructions step_instructions(struct arena *arena, const struct migration *migration,
                                      size_t index)
{
    const struct step *step = &migration->steps.items[index];
    struct instructions text = rollout_instructions(arena, step);
    bool is_last = index + 1 == migration->steps.count;
    bool follows_old_events = false;
    for (enum move_kind kind = 0; kind < MOVE_KIND_COUNT; kind++) {
        const struct wording *wording = &wordings[kind];
        move_list moves = moves_of_kind(arena, step, kind, false);
        say(arena, &text.changes, wording->change, &moves);
        say(arena, &text.notes, wording->note, &moves);
        for (size_t i = 0; wording->change.one && i < moves.count; i++)
            PUSH(arena, &text.every_change,
                 fill_form(arena, wording->change.one, moves.items[i], ""));
        follows_old_events |= moves.count > 0 && wording->follows_old_events;
    }
    if (text.changes.count == 0 || (index == 0 && step->has_other_changes)) {
        const char *rest = text.changes.count > 0 ? "Make the other changes, which are compatible."
                           : is_last              ? "Take the new schema as it is."
                                                  : "Make the changes that are compatible.";
        PUSH(arena, &text.changes, rest);
        PUSH(arena, &text.every_change, rest);
    }
    add_caveats(arena, step, index == 0, &text.notes);
    if (index == 0 && follows_old_events)
        PUSH(arena, &text.notes,
             "Before you release it, wait until every producer and consumer runs the current "
             "version, and the topic holds no event of an earlier one.");
    text.stop = is_last ? NULL : terms_for_stopping(arena, step);
    return text;
}

size_t migration_advised_steps(struct arena *arena, const struct migration *migration)
{
    for (size_t i = 0; i + 1 < migration->steps.count; i++) {
        const struct step *step = &migration->steps.items[i];
        bool holds_only_names = moves_of_kind(arena, step, MOVE_REMOVE_REPLACED, true).count > 0;
        FOR_EACH (const struct move *move, step->moves)
            holds_only_names &= !move_holds_back(move) || move->kind == MOVE_REMOVE_REPLACED ||
                                move->kind == MOVE_WAIT;
        if (holds_only_names && terms_for_stopping(arena, step))
            return i + 1;
    }
    return migration->steps.count;
}

static const char *early_end(struct arena *arena, const struct migration *migration)
{
    for (size_t i = 0; i + 1 < migration->steps.count; i++) {
        const char *terms = terms_for_stopping(arena, &migration->steps.items[i]);
        if (terms)
            return arena_printf(arena, ", or %zu if %s", i + 1, terms);
    }
    return "";
}

const char *migration_headline(struct arena *arena, const struct migration *migration)
{
    size_t count = migration_advised_steps(arena, migration);
    const struct step *first = &migration->steps.items[0];
    if (migration->blockers.count > 0)
        return arena_printf(arena, "Only %zu release%s of this change can be made.",
                            migration->steps.count, plural(migration->steps.count));
    if (migration->steps.count == 1 && !first->breaks)
        return "The change is compatible, and takes 1 release.";

    const char *topic = "The change";
    size_t topics = 0;
    FOR_EACH (struct move *move, first->moves) {
        const char *form = wordings[move->kind].topic;
        if (form && topics++ == 0)
            topic = fill_form(arena, form, move, "");
    }
    if (topics > 1)
        topic = arena_printf(arena, "These %zu changes", topics);
    return arena_printf(
        arena, "%s take%s %zu release%s%s.", topic, topics > 1 ? "" : "s", count, plural(count),
        count < migration->steps.count ? ", under a new name" : early_end(arena, migration));
}
