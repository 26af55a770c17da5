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
    for (size_t i = 0; i < migration->steps.count; i++)
        waits |= rollout_has(&migration->steps.items[i].rollout, ACTION_WAIT_RETENTION);
    if (!waits || migration->steps.count == 1 || days == ALL_HISTORY)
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
