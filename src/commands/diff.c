#include "commands/commands.h"

static bool make_plan(const struct options *options, struct workspace *workspace, struct plan *plan,
                      struct error *error)
{
    if (options->operands.count >= 2)
        return plan_diff(workspace, &options->operands, plan, error);
    error_set(error, "diff needs an old and a new schema: avrolint diff OLD.avsc NEW.avsc");
    return FAIL_HELP(error, "for one schema, run `avrolint lint FILE`; to find the old version in "
                            "git, `avrolint check`");
}

enum status run_diff(const struct options *options, struct error *error)
{
    return run_linter(options, make_plan, NULL, error);
}
