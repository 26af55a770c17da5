#include "commands/commands.h"

static bool make_plan(const struct options *options, struct workspace *workspace, struct plan *plan,
                      struct error *error)
{
    struct check_request request = options->check;
    request.paths = options->operands;
    request.is_for_fix = options->fix;
    return plan_check(workspace, &request, plan, error);
}

enum status run_check(const struct options *options, struct error *error)
{
    return run_linter(options, make_plan, accept_command(options), error);
}
