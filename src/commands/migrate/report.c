/* What both formats say of a migration, and the JSON. */
#include "commands/migrate/migrate.h"

static const char *subject_of(struct arena *arena, const struct job *job)
{
    const char *registered = job->olds.items[0].document->file->subject;
    struct topic_source topic =
        document_topic(arena, job->document, job->document->policy->options->topic);
    if (registered || !topic.name)
        return registered;
    return arena_printf(arena, "%s-%s", topic.name, topic.is_key ? "key" : "value");
}

struct migration_report migration_report_of(struct arena *arena, const struct job *job,
                                            const struct migration_request *request,
                                            const struct migration *migration)
{
    return (struct migration_report){.migration = migration,
                                     .mode = request->mode,
                                     .transitive_days = job->document->policy->transitive_days,
                                     .subject = subject_of(arena, job),
                                     .check_arguments = ""};
}

const char *who_goes_first(const struct step *step)
{
    return step->rollout.actions.items[0].kind == ACTION_CONSUME ? "consumers" : "producers";
}

const char *step_accept_command(struct arena *arena, const struct migration_report *report,
                                const struct step *step)
{
    if (step != report->migration->shortcut && !step_needs_acceptance(step))
        return NULL;
    const char *reason = step->breaks ? arena_printf(arena, "%s first", who_goes_first(step))
                                      : "a step of a planned migration";
    return arena_printf(arena, "avrolint check --accept %s%s", shell_quote(arena, reason),
                        report->check_arguments);
}

const char *retention_advice(struct arena *arena, const struct migration_report *report)
{
    const struct migration *migration = report->migration;
    int32_t days = report->transitive_days;
    bool waits = false;
    FOR_EACH_AT (struct step *step, migration->steps)
        waits |= rollout_has(&step->rollout, ACTION_WAIT_RETENTION);
    if (migration->steps.count < 2 || days == ALL_HISTORY || (days == 0 && !waits))
        return NULL;
    if (days > 0)
        return arena_printf(arena,
                            "`check` may hold a step back until the one before it has been "
                            "released for %d day%s.",
                            (int)days, plural((size_t)days));
    return "`check` does not know the topic's retention, and will not hold the steps back. To have "
           "it refuse a step that cannot read the older events, put that retention in "
           ".avrolint.json: \"transitive\": \"7d\"";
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
    const struct rollout *rollout = &step->rollout;
    json_t *array = json_array();
    FOR_EACH_AT (const struct action *action, rollout->actions)
        json_array_append_new(array, action_json(action, &step->awaited));
    return array;
}

/* What is true at the end of a step's rollout; NULL for the last step. */
static const char *wait_for(const struct migration *migration, size_t index)
{
    if (index + 1 == migration->steps.count)
        return NULL;
    return rollout_has(&migration->steps.items[index].rollout, ACTION_WAIT_RETENTION)
               ? "every producer and consumer runs this version, and the topic holds no event "
                 "from before that"
               : "every producer and consumer runs this version";
}

static json_t *step_json(struct arena *arena, const struct migration_report *report, size_t index)
{
    const struct step *step = &report->migration->steps.items[index];
    json_t *files = json_array();
    FOR_EACH_AT (const struct step_file *file, step->files)
        json_array_append_new(files, json_pack("{so? so}", "file", json_text(file->written),
                                               "replaces", json_text(file->replaces)));
    struct instructions text = step_instructions(arena, report->migration, index);
    for (size_t i = 0; i < text.rollout.count; i++)
        PUSH(arena, &text.notes, text.rollout.items[i]);
    return json_pack("{so so so so so? so? sb so so so?}", "files", files, "changes",
                     json_texts(&text.every_change), "rollout", rollout_json(step), "actions",
                     json_texts(&text.notes), "waitFor",
                     json_text(wait_for(report->migration, index)), "mayStopIf",
                     json_text(text.stop), "optional",
                     index >= migration_advised_steps(arena, report->migration), "findings",
                     findings_json(&step->findings), "heldBy", findings_json(&step->holds),
                     "accept", json_text(step_accept_command(arena, report, step)));
}

void write_migration_json(struct buffer *out, const struct migration_report *report)
{
    const struct migration *migration = report->migration;
    json_t *steps = json_array();
    for (size_t i = 0; i < migration->steps.count; i++)
        json_array_append_new(steps, step_json(out->arena, report, i));
    json_emit(
        out,
        json_pack("{si so so? so? so? so? so}", "version", 1, "steps", steps, "shortcut",
                  migration->shortcut
                      ? json_pack("{ss}", "first", who_goes_first(migration->shortcut))
                      : NULL,
                  "shortcutRollout", migration->shortcut ? rollout_json(migration->shortcut) : NULL,
                  "retentionAdvice", json_text(retention_advice(out->arena, report)), "obstacle",
                  json_text(migration->obstacle), "blockers", findings_json(&migration->blockers)),
        JSON_INDENT(1));
    buffer_putc(out, '\n');
}
