/* What `diff`, `lint` and `check` do once they have a plan. */
#ifndef AVROLINT_CLI_LINTER_H
#define AVROLINT_CLI_LINTER_H

#include "cli/commands.h"

typedef bool plan_maker(const struct options *options, struct workspace *workspace,
                        struct plan *plan, struct error *error);

/* NULL on failure. */
struct workspace *open_workspace(const struct options *options, struct error *error);

/* The job of the document at that absolute path, or NULL. */
const struct job *job_at(const struct plan *plan, const char *path);

/* `acceptance` is the command to offer for a deliberate break, or NULL. */
enum status run_linter(const struct options *options, plan_maker *make_plan, const char *acceptance,
                       struct error *error);

#endif
