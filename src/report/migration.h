/* A migration, for people and for programs. Both append to a buffer, and use its arena. */
#ifndef AVROLINT_REPORT_MIGRATION_H
#define AVROLINT_REPORT_MIGRATION_H

#include "analysis/plan.h"
#include "migrate/migration.h"
#include "origin/registry/registry.h"

struct migration_report {
    const struct migration *migration;
    unsigned mode;
    int32_t transitive_days;     /* as in a policy */
    const char *subject;         /* at a registry; NULL if the topic is unknown */
    struct compatibility level;  /* the subject's; it has no name unless the registry was asked */
    const char *check_arguments; /* what makes `check` see the change as this run did, or "" */
    const char *folder;          /* to which the steps were written, or NULL */
};

/* The report on a job's migration, with no level, no arguments for `check` and no folder. */
struct migration_report migration_report_of(struct arena *arena, const struct job *job,
                                            const struct migration_request *request,
                                            const struct migration *migration);

void write_migration_text(struct buffer *out, const struct migration_report *report);
void write_migration_json(struct buffer *out, const struct migration_report *report);

/* The command that records a deliberate break. */
const char *migration_accept_command(struct arena *arena, const struct migration_report *report,
                                     const char *reason);

/* The command that a step needs to pass `check`; NULL if it passes as it is. */
const char *step_accept_command(struct arena *arena, const struct migration_report *report,
                                size_t index);

#endif
