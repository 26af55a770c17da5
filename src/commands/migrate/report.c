/* A migration for people, and for programs. */
#include "commands/migrate/migrate.h"

#include "report/report.h"

/* ---- What both formats say. */

/* Who deploys a step first that has breaks. */
static const char *who_goes_first(const struct step *step)
{
    return step->rollout.items[0].kind == ACTION_CONSUME ? "consumers" : "producers";
}

/* NULL if the step passes `check` as it is. */
static const char *command_to_accept(const struct migration *migration, const struct step *step)
{
    struct arena *arena = migration->arena;
    if (!step->needs_acceptance)
        return NULL;
    const char *reason = step->breaks ? arena_printf(arena, "%s first", who_goes_first(step))
                                      : "a step of a planned migration";
    return arena_printf(arena, "avrolint check --accept %s%s", shell_quote(arena, reason),
                        migration->check_arguments);
}

/* What to say of a plan that waits for retention before a further step; NULL if nothing. */
static const char *retention_advice(const struct migration *migration)
{
    int32_t days = migration->transitive_days;
    bool waits = false;
    FOR_EACH_AT (const struct step *step, migration->steps)
        waits |= waits_for_retention(step);
    if (migration->steps.count < 2 || days == ALL_HISTORY || (days == 0 && !waits))
        return NULL;
    if (days > 0)
        return arena_printf(migration->arena,
                            "`check` may hold a step back until the one before it has been "
                            "released for %d day%s.",
                            (int)days, plural((size_t)days));
    return "`check` does not know the topic's retention, and will not hold the steps back. To have "
           "it refuse a step that cannot read the older events, put that retention in "
           ".avrolint.json: \"transitive\": \"7d\"";
}

/* ---- Text. */

static const char *level_name(unsigned mode)
{
    return mode == BREAKS_BACKWARD ? "BACKWARD" : mode == BREAKS_FORWARD ? "FORWARD" : "FULL";
}

/* The first finding of each rule stands for the rest. */
static void write_findings(struct buffer *out, const finding_list *findings, const char *lead)
{
    size_t counts[RULE_COUNT] = {0};
    FOR_EACH (const struct finding *finding, *findings)
        counts[rule_index(finding->rule)]++;
    FOR_EACH (const struct finding *finding, *findings) {
        size_t *count = &counts[rule_index(finding->rule)];
        if (*count > 0)
            write_line(out, "   %s%s[%s]: %s%s", lead, severity_name(finding->severity),
                       finding->rule_id, finding->message,
                       *count > 1 ? arena_printf(out->arena, " (and %zu more)", *count - 1) : "");
        *count = 0;
    }
}

/* A registry takes a step with a break only under the one direction that it keeps. */
static void write_level_change(struct buffer *out, const struct migration *migration, unsigned kept)
{
    struct compatibility present = migration->level;
    if (present.name && !present.is_transitive && (present.mode & ~kept) == 0) {
        write_line(out, "   The subject's level, %s, allows that registration.", present.name);
        return;
    }
    const char *subject =
        migration->subject ? shell_quote(out->arena, migration->subject) : "SUBJECT";
    write_line(out,
               "   At a registry, set the subject to %s for that registration, and back to %s "
               "afterwards:",
               level_name(kept), present.name ? present.name : "its present level");
    write_line(out,
               "     curl -X PUT -H 'Content-Type: application/json' -d '{\"compatibility\": "
               "\"%s\"}' \"$SCHEMA_REGISTRY_URL\"/config/%s",
               level_name(kept), subject);
}

/* It stands between the step's own actions and those that only prepare the next. */
static void write_stop(struct buffer *out, const struct migration *migration,
                       const struct step *step)
{
    size_t left = migration->steps.count - step->number;
    if (step->number != migration->advised_steps)
        write_line(out, "   If %s, stop here. To go on:", step->stop);
    else
        write_line(out,
                   "   Stop here: the change is made. The %zu step%s after this one are "
                   "optional, and only win back the old name. If you need that:",
                   left, plural(left));
}

static void write_release(struct buffer *out, const struct migration *migration,
                          const struct step *step)
{
    string_list names = {0};
    FOR_EACH_AT (const struct step_file *file, step->files)
        PUSH(out->arena, &names, file->document->name);
    if (step->release->files.count > 1 && names.count > 0)
        write_line(out, "   This changes %s.", text_enumerate(out->arena, &names));
    write_findings(out, &step->findings, "`check` will say ");
    write_findings(out, &step->holds, "Known readers must change first, or `check` will say ");
    if (step->needs_acceptance)
        write_line(out, "   To let it pass `check`: %s", command_to_accept(migration, step));
    if (step->breaks)
        write_level_change(out, migration, BREAKS_BOTH & ~step->breaks);
    write_line(out,
               "   Release it, and then%s:", step->instructions.count > 1 ? ", in this order" : "");
    for (size_t i = 0; i < step->instructions.count; i++) {
        if (step->stop && i == step->own_instructions)
            write_stop(out, migration, step);
        write_line(out, "   %c. %s", (char)('a' + i), step->instructions.items[i]);
    }
}

static void write_steps(struct buffer *out, const struct migration *migration)
{
    bool has_breaks = false;
    FOR_EACH_AT (const struct step *step, migration->steps)
        has_breaks |= step->breaks != 0;
    if (has_breaks)
        write_line(out,
                   "%s A top-level union cannot change its branches compatibly, so only the order "
                   "of deployment keeps that safe.",
                   migration->headline);
    else if (migration->mode == 0)
        write_line(out, "%s The mode `none` protects no direction.", migration->headline);
    else
        write_line(out, "%s A %s registry accepts %s.", migration->headline,
                   level_name(migration->mode), migration->steps.count > 1 ? "each" : "it");
    if (migration->passes_at_once && migration->steps.count > 1)
        buffer_puts(out,
                    "The change would also pass at once, but consumers could then lose values.\n");
    FOR_EACH_AT (const struct step *step, migration->steps) {
        buffer_printf(out, "\n%zu. %s", step->number,
                      step->number > migration->advised_steps ? "(Optional) " : "");
        for (size_t i = 0; i < step->changes.count; i++)
            write_line(out, "%s%s", i > 0 ? "   " : "", step->changes.items[i]);
        FOR_EACH (const char *note, step->notes)
            write_line(out, "   %s", note);
        write_release(out, migration, step);
    }
    const char *advice = retention_advice(migration);
    if (advice)
        buffer_printf(out, "\n%s\n", advice);
}

static void write_blockers(struct buffer *out, const struct migration *migration)
{
    bool is_transitive = migration->transitive_days == ALL_HISTORY;
    if (migration->steps.count == 0)
        buffer_puts(out, "There is no plan: even its first step would fail.\n");
    else
        buffer_printf(
            out, "\nThe plan ends here, short of the new schema: the next step would fail%s.\n",
            is_transitive ? " against an earlier version, and every one counts" : "");
    write_findings(out, &migration->blockers, "");
    if (is_transitive)
        buffer_puts(out,
                    "To go further, count only the versions that the topic still holds, as with "
                    "\"transitive\": \"30d\"; a registry's level must not end in _TRANSITIVE.\n");
}

static void write_shortcut(struct buffer *out, const struct migration *migration, const char *lead)
{
    buffer_printf(out, "%s: take the new schema as it is, with the %s first.\n", lead,
                  who_goes_first(migration->shortcut));
    if (migration->new_branch)
        write_line(out, "   Nobody may send `%s` until the last consumer has upgraded.",
                   text_clip(out->arena, type_resolve(migration->new_branch)->name.simple));
    write_release(out, migration, migration->shortcut);
}

void write_migration_text(struct buffer *out, const struct migration *migration)
{
    static const char new_topic[] =
        "\nMove to a new topic instead:\n"
        "1. Keep the old schema, and add the new one in another file, for a new topic.\n"
        "2. Producers send each event to both topics.\n"
        "3. Each consumer reads the old topic up to that time, and the new one from then.\n"
        "4. When nobody reads the old topic, stop sending to it, and delete its schema.\n";
    bool has_steps = migration->steps.count > 0;
    bool leads = migration->shortcut && migration->new_branch && has_steps;
    if (leads) {
        write_shortcut(out, migration, "The way to add a branch to a union");
        buffer_puts(out, "\nIf you cannot record the break: ");
    }
    if (has_steps)
        write_steps(out, migration);
    if (migration->obstacle)
        write_line(out, "There is no plan of compatible releases: %s.", migration->obstacle);
    if (migration->blockers.count > 0)
        write_blockers(out, migration);
    if (migration->shortcut && !leads)
        write_shortcut(out, migration,
                       has_steps ? "\nShorter, if you can record a break"
                                 : "\nIf you can record a break");
    if (!has_steps) {
        buffer_puts(out, new_topic);
    } else if (migration->folder) {
        buffer_putc(out, '\n');
        write_line(out, "Each step's files are in %s, under its number.", migration->folder);
    } else if (migration->steps.count > 1) {
        buffer_puts(out, "\n-o DIR writes each step's files.\n");
    }
}

/* ---- JSON. */

static json_t *findings_json(const finding_list *findings)
{
    json_t *array = json_array();
    FOR_EACH (const struct finding *finding, *findings)
        json_array_append_new(array, json_pack("{ss ss so so}", "rule", finding->rule_id,
                                               "severity", severity_name(finding->severity), "path",
                                               json_text(finding->path), "message",
                                               json_text(finding->message)));
    return array;
}

static json_t *action_json(const struct action *action, const string_list *consumers)
{
    static const char *const awaited[] = {[ACTION_WAIT_PRODUCERS] = "producers",
                                          [ACTION_WAIT_CONSUMERS] = "consumers",
                                          [ACTION_WAIT_RETENTION] = "retention"};
    if (action->kind == ACTION_PRODUCE)
        return json_pack("{ss so}", "do", "produce", "fill", json_texts(&action->paths));
    if (action->kind == ACTION_CONSUME)
        return json_pack("{ss so}", "do", "consume", "read", json_texts(&action->paths));
    bool has_names = action->kind == ACTION_WAIT_CONSUMERS && consumers->count > 0;
    return json_pack("{ss ss so*}", "do", "wait", "for", awaited[action->kind], "consumers",
                     has_names ? json_texts(consumers) : NULL);
}

static json_t *rollout_json(const struct step *step)
{
    json_t *array = json_array();
    FOR_EACH_AT (const struct action *action, step->rollout)
        json_array_append_new(array, action_json(action, &step->awaited));
    return array;
}

static json_t *step_json(const struct migration *migration, const struct step *step)
{
    json_t *files = json_array();
    FOR_EACH_AT (const struct step_file *file, step->files)
        json_array_append_new(files, json_pack("{so? so}", "file", json_text(file->written),
                                               "replaces", json_text(file->document->name)));
    json_t *actions = json_texts(&step->notes);
    FOR_EACH (const char *instruction, step->instructions)
        json_array_append_new(actions, json_text(instruction));
    const char *in_the_end =
        waits_for_retention(step)
            ? "every producer and consumer runs this version, and the topic holds no event "
              "from before that"
            : "every producer and consumer runs this version";
    return json_pack("{so so so so ss? so? sb so so so?}", "files", files, "changes",
                     json_texts(&step->every_change), "rollout", rollout_json(step), "actions",
                     actions, "waitFor", step->number < migration->steps.count ? in_the_end : NULL,
                     "mayStopIf", json_text(step->stop), "optional",
                     step->number > migration->advised_steps, "findings",
                     findings_json(&step->findings), "heldBy", findings_json(&step->holds),
                     "accept", json_text(command_to_accept(migration, step)));
}

void write_migration_json(struct buffer *out, const struct migration *migration)
{
    const struct step *shortcut = migration->shortcut;
    json_t *steps = json_array();
    FOR_EACH_AT (const struct step *step, migration->steps)
        json_array_append_new(steps, step_json(migration, step));
    json_t *report =
        json_pack("{si so so? so? ss? so? so}", "version", 1, "steps", steps, "shortcut",
                  shortcut ? json_pack("{ss}", "first", who_goes_first(shortcut)) : NULL,
                  "shortcutRollout", shortcut ? rollout_json(shortcut) : NULL, "retentionAdvice",
                  retention_advice(migration), "obstacle", json_text(migration->obstacle),
                  "blockers", findings_json(&migration->blockers));
    json_emit(out, report, JSON_INDENT(1));
    buffer_putc(out, '\n');
}
