#include "cli/linter.h"

#include "base/text.h"

#include <stdlib.h>

static bool make_plan(const struct options *options, struct workspace *workspace, struct plan *plan,
                      struct error *error)
{
    struct check_request request = options->check;
    request.paths = options->operands;
    request.is_for_fix = options->fix;
    if (options->against_count > 1)
        run_notice(workspace->run,
                   "--against was given more than once, and only the last, %s, was used",
                   request.baseline.against);
    return plan_check(workspace, &request, plan, error);
}

static void repeat_each(struct buffer *command, const char *option, const string_list *values)
{
    for (size_t i = 0; i < values->count; i++)
        buffer_printf(command, "%s %s", option, shell_quote(command->arena, values->items[i]));
}

/* For `git commit -a` or `git commit FILE`, git stages into a temporary index, and drops it when
 * the hook fails. A command that the user types afterwards would find nothing staged. */
static bool is_index_temporary(void)
{
    const char *index = getenv("GIT_INDEX_FILE");
    return index && text_ends_with(index, ".lock");
}

const char *repeat_options(const struct options *options)
{
    const struct baseline_request *baseline = &options->check.baseline;
    const char *const valued[][2] = {
        {"--against", baseline->against},
        {"--merge-base", baseline->merge_base},
        {"--to", baseline->to},
        {"--mode", options->policy.terms.mode},
        {"--config", options->policy.config},
        {"--topic", options->policy.topic},
        {"--multitenant", options->policy.multitenant},
    };
    struct buffer command = {.arena = options->arena};
    const char *transitive = options->policy.terms.transitive;
    buffer_puts(&command, options->check.is_staged && !is_index_temporary() ? " --staged" : "");
    if (transitive)
        buffer_printf(&command,
                      text_equal(transitive, "true") ? " --transitive" : " --transitive=%s",
                      transitive);
    for (size_t i = 0; i < COUNT_OF(valued); i++)
        if (valued[i][1])
            buffer_printf(&command, " %s %s", valued[i][0],
                          shell_quote(options->arena, valued[i][1]));
    repeat_each(&command, " -I", &options->policy.includes);
    repeat_each(&command, " --registry-config", &options->registries->config_paths);
    return buffer_text(&command);
}

/* The command repeats the options that decide what is found, so it accepts just what was shown. */
static const char *accept_command(const struct options *options)
{
    struct buffer command = {.arena = options->arena};
    buffer_printf(&command, "avrolint check --accept 'the reason'%s%s",
                  options->strict ? " --strict" : "", repeat_options(options));
    repeat_each(&command, " --select", &options->policy.select);
    repeat_each(&command, " --ignore", &options->policy.ignore);
    repeat_each(&command, "", &options->operands);
    return buffer_text(&command);
}

enum status run_check(const struct options *options, struct error *error)
{
    return run_linter(options, make_plan, accept_command(options), error);
}
