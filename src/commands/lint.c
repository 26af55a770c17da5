#include "commands/commands.h"

static bool make_plan(const struct options *options, struct workspace *workspace, struct plan *plan,
                      struct error *error)
{
    if (options->operands.count > 0)
        return plan_lint(workspace, &options->operands, plan, error);
    error_set(error, "lint needs a file or a folder");
    return FAIL_HELP(error, "for every schema here, run `avrolint lint .`");
}

enum status run_lint(const struct options *options, struct error *error)
{
    return run_linter(options, make_plan, NULL, error);
}
