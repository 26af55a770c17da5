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

static const struct forms caveats[CAVEAT_COUNT] = {
    [CAVEAT_GUESS] = {"The rename is a guess. If `$o` is another value than `$b`, plan the "
                      "addition first, and then the removal.",
                      "The renames are guesses. If a new field is another value than the old, plan "
                      "its addition first, and then the removal."},
    [CAVEAT_FOR_NOW] = {"A later step drops that default again.",
                        "A later step drops those defaults again."},
    [CAVEAT_DEFAULTED] = {"A consumer that misses this step would read $s as `$v`, with no error.",
                          "A consumer that misses this step would read each new symbol as its "
                          "enum's default, with no error."},
    [CAVEAT_NO_UNKNOWN] =
        {"The lasting way is to give `$n` the symbol `UNKNOWN` as its default in the new schema, "
         "and plan again: later symbols then take 1 release, and never read as a real one.",
         "The lasting way is to give each enum the symbol `UNKNOWN` as its default in the new "
         "schema, and plan again: later symbols then take 1 release, and never read as a real "
         "one."},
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

/* "a, b and c", or, if there are more than `most`, "a, b, c and 7 more". */
static const char *join(struct arena *arena, const string_list *phrases, size_t most)
{
    struct buffer text = {.arena = arena};
    size_t shown = phrases->count > most ? most - 1 : phrases->count;
    for (size_t i = 0; i < shown; i++) {
        const char *separator = i + 1 == phrases->count ? " and " : ", ";
        buffer_printf(&text, "%s%s", i > 0 ? separator : "", phrases->items[i]);
    }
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
    const char *sentence =
        fill_form(arena, form, moves->items[0], join(arena, &items, MOST_LISTED));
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

static void add_quoted(struct arena *arena, string_list *names, const char *name)
{
    PUSH(arena, names, arena_printf(arena, "`%s`", text_clip(arena, name)));
}

/* Adds "fill `a` and `b`", unless there are no fields. */
static void add_fields_clause(struct arena *arena, string_list *clauses, const char *verb,
                              const struct release *release, field_list fields)
{
    string_list names = {0};
    FOR_EACH (const struct field *field, fields)
        add_quoted(arena, &names, plan_label(arena, release, field->record, field->name));
    if (names.count > 0)
        PUSH(arena, clauses, arena_printf(arena, "%s %s", verb, join(arena, &names, MOST_LISTED)));
}

/* The same for the symbols and branches of the moves of two kinds. Nobody sends UNKNOWN. */
static void add_values_clause(struct arena *arena, string_list *clauses, const char *verb,
                              const struct step *step, enum move_kind one, enum move_kind other)
{
    string_list names = {0};
    FOR_EACH (const struct move *move, step->moves)
        FOR_EACH (const char *name, move->symbols)
            if ((move->kind == one || move->kind == other) &&
                !(move->kind == MOVE_ADD_SYMBOLS && text_equal(name, "UNKNOWN")))
                PUSH(arena, &names, name);
    if (names.count > 0)
        PUSH(arena, clauses, arena_printf(arena, "%s %s", verb, text_enumerate(arena, &names)));
}

/* What else those who deploy must do: ", and fill `a`", or ". They fill `a`, and stop sending
 * `B`", or "". */
static const char *task_of(struct arena *arena, const struct step *step,
                           const struct action *action)
{
    string_list clauses = {0};
    if (action->kind == ACTION_PRODUCE) {
        add_fields_clause(arena, &clauses, "fill", step->release, step->added);
        add_fields_clause(arena, &clauses, "still fill", step->release, step->kept);
        add_values_clause(arena, &clauses, "may now send", step, MOVE_ADD_SYMBOLS,
                          MOVE_ADD_BRANCHES);
        add_values_clause(arena, &clauses, "stop sending", step, MOVE_REMOVE_SYMBOLS,
                          MOVE_REMOVE_BRANCHES);
    } else if (action->is_early) {
        add_fields_clause(arena, &clauses, "do not read", step->release, step->added);
        return clauses.count > 0 ? arena_printf(arena, ", but %s yet", clauses.items[0]) : "";
    } else {
        add_fields_clause(arena, &clauses, "start to read", step->release, step->added);
        if (step->number == 1)
            add_fields_clause(arena, &clauses, "stop reading", step->previous, step->removed);
        add_fields_clause(arena, &clauses, "stop reading", step->release, step->kept);
    }
    struct buffer text = {.arena = arena};
    for (size_t i = 0; i < clauses.count; i++) {
        const char *separator = i == 0 ? ". They " : ", ";
        buffer_printf(&text, "%s%s", i + 1 == clauses.count ? ", and " : separator,
                      clauses.items[i]);
    }
    return buffer_text(&text);
}

/* Others may exist, so a wait is never for the known consumers alone. */
static const char *wait_for_consumers(struct arena *arena, const struct step *step, const char *who)
{
    string_list names = {0};
    FOR_EACH (const char *consumer, step->awaited)
        add_quoted(arena, &names, consumer);
    return arena_printf(arena, "Wait until every %s has done so%s%s.", who,
                        names.count > 0 ? ", among them " : "", join(arena, &names, SIZE_MAX));
}

static const char *action_sentence(struct arena *arena, const struct step *step, size_t index)
{
    const struct action *actions = step->rollout.items;
    switch (actions[index].kind) {
    case ACTION_PRODUCE:
        return arena_printf(arena, "Producers deploy this version%s.",
                            task_of(arena, step, &actions[index]));
    case ACTION_CONSUME:
        return arena_printf(arena, "%s deploy %s%s.",
                            index == 1 ? "Meanwhile, consumers" : "Consumers",
                            index > 0 && actions[0].is_early ? "again" : "this version",
                            task_of(arena, step, &actions[index]));
    case ACTION_WAIT_PRODUCERS:
        return "Wait until every producer has done so.";
    case ACTION_WAIT_CONSUMERS:
        return wait_for_consumers(arena, step, "consumer");
    default:
        return "Wait until the topic holds no event of an earlier version.";
    }
}

/* One sentence for an action and the next, or NULL. */
static const char *joint_sentence(struct arena *arena, const struct step *step,
                                  const struct action *action)
{
    if (action[0].kind == ACTION_WAIT_PRODUCERS && action[1].kind == ACTION_WAIT_CONSUMERS)
        return wait_for_consumers(arena, step, "producer and consumer");
    if (action[0].kind == ACTION_PRODUCE && action[1].kind == ACTION_CONSUME &&
        !*task_of(arena, step, &action[0]) && !*task_of(arena, step, &action[1]))
        return "Producers and consumers deploy this version, in any order.";
    return NULL;
}

static void describe_rollout(struct arena *arena, struct step *step)
{
    for (size_t i = 0; i < step->rollout.count; i++) {
        const char *joint = i + 1 < step->rollout.count
                                ? joint_sentence(arena, step, &step->rollout.items[i])
                                : NULL;
        PUSH(arena, &step->instructions, joint ? joint : action_sentence(arena, step, i));
        i += joint != NULL;
        if (i < step->own_actions)
            step->own_instructions = step->instructions.count;
    }
}

/* ---- A step, and the whole plan. */

static void describe_changes(struct arena *arena, struct step *step, bool is_last)
{
    for (enum move_kind kind = 0; kind < MOVE_KIND_COUNT; kind++) {
        struct forms forms = wordings[kind].change;
        move_list moves = moves_of_kind(arena, step, kind, false);
        say(arena, &step->changes, forms, &moves);
        for (size_t i = 0; forms.one && i < moves.count; i++)
            PUSH(arena, &step->every_change, fill_form(arena, forms.one, moves.items[i], ""));
    }
    if (step->changes.count == 0 || (step->number == 1 && step->has_other_changes)) {
        const char *rest = step->changes.count > 0 ? "Make the other changes, which are compatible."
                           : is_last               ? "Take the new schema as it is."
                                                   : "Make the changes that are compatible.";
        PUSH(arena, &step->changes, rest);
        PUSH(arena, &step->every_change, rest);
    }
}

static void add_notes(struct arena *arena, struct step *step)
{
    bool follows_old_events = false;
    for (enum move_kind kind = 0; kind < MOVE_KIND_COUNT; kind++) {
        move_list moves = moves_of_kind(arena, step, kind, false);
        say(arena, &step->notes, wordings[kind].note, &moves);
        follows_old_events |= moves.count > 0 && wordings[kind].follows_old_events;
    }
    for (enum caveat caveat = 0; caveat < CAVEAT_COUNT; caveat++) {
        move_list moves = {0};
        FOR_EACH (struct move *move, step->moves)
            if (move->caveats[caveat])
                PUSH(arena, &moves, move);
        /* That one asks for another plan, so after the first step it would come too late. */
        if (caveat != CAVEAT_NO_UNKNOWN || step->number == 1)
            say(arena, &step->notes, caveats[caveat], &moves);
    }
    if (step->number == 1 && follows_old_events)
        PUSH(arena, &step->notes,
             "Before you release it, wait until every producer and consumer runs the current "
             "version, and the topic holds no event of an earlier one.");
}

/* NULL unless all that the step holds back could stay so for good, and break no rule. */
static const char *terms_for_stopping(struct arena *arena, const struct step *step)
{
    if (step->needs_acceptance && !step->breaks)
        return NULL;
    string_list terms = {0};
    for (enum move_kind kind = 0; kind <= MOVE_WAIT; kind++) {
        move_list moves = moves_of_kind(arena, step, kind, true);
        if (moves.count > 0 && !wordings[kind].stop.one)
            return NULL;
        say(arena, &terms, wordings[kind].stop, &moves);
    }
    return terms.count > 0 ? join(arena, &terms, MOST_LISTED) : NULL;
}

/* Whether the plan could stop here, and all that it would still do is win back fields' names. */
static bool lacks_only_names(const struct step *step)
{
    bool replaces = false;
    FOR_EACH (const struct move *move, step->moves) {
        if (move->kind == MOVE_REMOVE_REPLACED)
            replaces = true;
        else if (move_holds_back(move) && move->kind != MOVE_WAIT)
            return false;
    }
    return replaces && step->stop;
}

static const char *early_end(const struct migration *migration)
{
    if (migration->advised_steps < migration->steps.count)
        return ", under a new name";
    FOR_EACH_AT (const struct step *step, migration->steps)
        if (step->stop)
            return arena_printf(migration->arena, ", or %zu if %s", step->number, step->stop);
    return "";
}

static const char *headline_of(const struct migration *migration)
{
    struct arena *arena = migration->arena;
    size_t count = migration->steps.count;
    const struct step *first = &migration->steps.items[0];
    if (migration->blockers.count > 0)
        return arena_printf(arena, "Only %zu release%s of this change can be made.", count,
                            plural(count));
    if (count == 1 && !first->breaks)
        return "The change is compatible, and takes 1 release.";

    const char *topic = "The change";
    size_t topics = 0;
    FOR_EACH (const struct move *move, first->moves)
        if (wordings[move->kind].topic && topics++ == 0)
            topic = fill_form(arena, wordings[move->kind].topic, move, "");
    if (topics > 1)
        topic = arena_printf(arena, "These %zu changes", topics);
    return arena_printf(arena, "%s take%s %zu release%s%s.", topic, topics > 1 ? "" : "s",
                        migration->advised_steps, plural(migration->advised_steps),
                        early_end(migration));
}

void migration_describe(struct migration *migration)
{
    struct arena *arena = migration->arena;
    FOR_EACH_AT (struct step *step, migration->steps) {
        bool is_last = step->number == migration->steps.count;
        describe_changes(arena, step, is_last);
        add_notes(arena, step);
        describe_rollout(arena, step);
        step->stop = is_last ? NULL : terms_for_stopping(arena, step);
        if (migration->advised_steps == 0 && (is_last || lacks_only_names(step)))
            migration->advised_steps = step->number;
    }
    if (migration->shortcut)
        describe_rollout(arena, migration->shortcut);
    if (migration->steps.count > 0)
        migration->headline = headline_of(migration);
}
