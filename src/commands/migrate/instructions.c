
#include "commands/migrate/draft.h"

enum {
    MOST_LISTED = 6
};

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
    const char *item = move_wordings[moves->items[0]->kind].item;
    string_list items = {0};
    for (size_t i = 0; i < moves->count; i++)
        PUSH(arena, &items, fill_form(arena, item ? item : "`$n`", moves->items[i], ""));
    const char *form = moves->count > 1 && forms.several ? forms.several : forms.one;
    const char *sentence = fill_form(arena, form, moves->items[0], join(arena, &items));
    if (!string_list_has(sentences, sentence))
        PUSH(arena, sentences, sentence);
}

static move_list moves_of_kind(struct arena *arena, const struct step *step, enum move_kind kind,
                               bool even_if_done)
{
    move_list moves = {0};
    for (size_t i = 0; i < step->moves.count; i++)
        if (step->moves.items[i]->kind == kind && (even_if_done || !step->moves.items[i]->is_done))
            PUSH(arena, &moves, step->moves.items[i]);
    return moves;
}

/* NULL unless all that the step holds back could stay so for good, and pass `check`. */
static const char *terms_for_stopping(struct arena *arena, const struct step *step)
{
    if (step_needs_acceptance(step))
        return NULL;
    string_list terms = {0};
    for (enum move_kind kind = 0; kind <= MOVE_WAIT; kind++) {
        move_list moves = moves_of_kind(arena, step, kind, true);
        if (moves.count > 0 && !move_wordings[kind].stop.one)
            return NULL;
        say(arena, &terms, move_wordings[kind].stop, &moves);
    }
    return terms.count > 0 ? join(arena, &terms) : NULL;
}

/* What the plan assumed or chose, and a person should confirm. */
static void add_caveats(struct arena *arena, const struct step *step, string_list *actions)
{
    move_list guessed = {0};
    move_list without_unknown = {0};
    for (size_t i = 0; i < step->moves.count; i++) {
        struct move *move = step->moves.items[i];
        if (move->is_guess)
            PUSH(arena, &guessed, move);
        if (move->lacks_unknown)
            PUSH(arena, &without_unknown, move);
    }
    say(arena, actions,
        (struct forms){"The rename is a guess. If `$o` is another value than `$b`, plan the "
                       "addition and the removal one at a time.",
                       "The renames are guesses. If a new field is another value than the old, "
                       "plan its addition and the removal one at a time."},
        &guessed);
    say(arena, actions,
        (struct forms){"Better still, end with a symbol `UNKNOWN` as the default of `$n`: later "
                       "symbols then take one release.",
                       "Better still, end with a symbol `UNKNOWN` as each enum's default: later "
                       "symbols then take one release."},
        &without_unknown);
}

struct instructions step_instructions(struct arena *arena, const struct migration *migration,
                                      size_t index)
{
    const struct step *step = &migration->steps.items[index];
    struct instructions result = {0};
    bool is_last = index + 1 == migration->steps.count;
    bool waits_for_events = false;
    bool follows_old_events = false;
    for (enum move_kind kind = 0; kind < MOVE_KIND_COUNT; kind++) {
        const struct wording *wording = &move_wordings[kind];
        move_list moves = moves_of_kind(arena, step, kind, false);
        say(arena, &result.changes, wording->change, &moves);
        say(arena, &result.actions, wording->action, &moves);
        for (size_t i = 0; wording->change.one && i < moves.count; i++)
            PUSH(arena, &result.every_change,
                 fill_form(arena, wording->change.one, moves.items[i], ""));
        waits_for_events |= moves.count > 0 && wording->wait == WAIT_FOR_OLD_EVENTS;
        follows_old_events |= moves.count > 0 && wording->follows_old_events;
    }
    if (result.changes.count == 0 || (index == 0 && step->has_other_changes)) {
        const char *rest = result.changes.count > 0
                               ? "Make the other changes, which are compatible."
                           : is_last ? "Release the new schema."
                                     : "Make the changes that are compatible.";
        PUSH(arena, &result.changes, rest);
        PUSH(arena, &result.every_change, rest);
    }
    if (index == 0 && follows_old_events)
        PUSH(arena, &result.actions,
             "Release this only when everyone runs the current version, and the topic holds no "
             "event from before that.");
    add_caveats(arena, step, &result.actions);
    if (is_last)
        return result;
    result.stop = terms_for_stopping(arena, step);
    result.wait_for = waits_for_events ? "every producer and consumer runs this version, and the "
                                         "topic holds no event from before that"
                                       : "every producer and consumer runs this version";
    return result;
}

static const char *early_end(struct arena *arena, const struct migration *migration)
{
    for (size_t i = 0; i + 1 < migration->steps.count; i++) {
        const struct step *step = &migration->steps.items[i];
        const char *terms = terms_for_stopping(arena, step);
        if (terms &&
            moves_of_kind(arena, step, MOVE_REMOVE_REPLACED, true).count == step->moves.count)
            return arena_printf(arena, ", or %zu under %s", i + 1,
                                step->moves.count == 1 ? "a new name" : "new names");
        if (terms)
            return arena_printf(arena, ", or %zu if %s", i + 1, terms);
    }
    return "";
}

const char *migration_headline(struct arena *arena, const struct migration *migration)
{
    size_t count = migration->steps.count;
    if (migration->blockers.count > 0)
        return arena_printf(arena, "Only %zu release%s of this change can be made.", count,
                            plural(count));
    if (count == 1)
        return "The change is compatible, and takes 1 release.";

    const move_list *moves = &migration->steps.items[0].moves;
    const char *topic = "The change";
    size_t topics = 0;
    for (size_t i = 0; i < moves->count; i++) {
        const char *form = move_wordings[moves->items[i]->kind].topic;
        if (form && topics++ == 0)
            topic = fill_form(arena, form, moves->items[i], "");
    }
    if (topics > 1)
        topic = arena_printf(arena, "These %zu changes", topics);
    return arena_printf(arena, "%s take%s %zu releases%s.", topic, topics > 1 ? "" : "s", count,
                        early_end(arena, migration));
}
