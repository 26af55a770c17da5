/* What `diff`, `lint` and `check` do once they have a plan. */
#ifndef AVROLINT_CLI_LINTER_H
#define AVROLINT_CLI_LINTER_H

#include "cli/commands.h"

typedef bool plan_maker(const struct options *options, struct workspace *workspace,
                        struct plan *plan, struct error *error);

/* NULL on failure. */
struct workspace *open_workspace(const struct options *options, struct error *error);

/* The options that choose the two sides and the policy, each after a space, for a command that a
 * message offers. */
const char *repeat_options(const struct options *options);

/* `accept_command` is what to suggest for a deliberate break, or NULL. */
enum status run_linter(const struct options *options, plan_maker *make_plan,
                       const char *accept_command, struct error *error);

#endif
