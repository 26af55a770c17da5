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

const char *migration_accept_command(struct arena *arena, const struct migration_report *report,
                                     const char *reason)
{
    return arena_printf(arena, "avrolint check --accept %s%s", shell_quote(arena, reason),
                        report->check_arguments);
}

const char *step_accept_command(struct arena *arena, const struct migration_report *report,
                                size_t index)
{
    return step_needs_acceptance(&report->migration->steps.items[index])
               ? migration_accept_command(arena, report, "a step of a planned migration")
               : NULL;
}
