/* The commands that a report offers the user to run next. */
#include "commands/commands.h"

#include "commands/migrate/migrate.h"

static void repeat_each(struct buffer *command, const char *option, const string_list *values)
{
    FOR_EACH (const char *value, *values)
        buffer_printf(command, "%s %s", option, shell_quote(command->arena, value));
}

/* One word for a shell, which avrolint will not take for an option. */
static const char *quote_path(struct arena *arena, const char *path)
{
    bool looks_like_option = path[0] == '-' && path[1];
    return shell_quote(arena, looks_like_option ? arena_printf(arena, "./%s", path) : path);
}

/* For `git commit -a` or `git commit FILE`, git stages into a temporary index, and drops it when
 * the hook fails. A command that the user types afterwards would find nothing staged. */
static bool is_index_temporary(void)
{
    const char *index = environment_get("GIT_INDEX_FILE");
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
    buffer_puts(&command, options->check.allows_new_subjects ? " --allow-new-subjects" : "");
    if (transitive)
        buffer_printf(&command,
                      text_equal(transitive, "true") ? " --transitive" : " --transitive=%s",
                      transitive);
    for (size_t i = 0; i < COUNT_OF(valued); i++)
        if (valued[i][1])
            buffer_printf(&command, " %s %s", valued[i][0],
                          shell_quote(options->arena, valued[i][1]));
    repeat_each(&command, " --clients", &options->client_names);
    repeat_each(&command, " --with", &options->policy.with);
    repeat_each(&command, " -I", &options->policy.includes);
    repeat_each(&command, " --registry-config", &options->registries->config_paths);
    return buffer_text(&command);
}

/* The command repeats the options that decide what is found, so it accepts just what was shown. */
const char *accept_command(const struct options *options)
{
    struct buffer command = {.arena = options->arena};
    buffer_printf(&command, "avrolint check --accept 'the reason'%s%s",
                  options->strict ? " --strict" : "", repeat_options(options));
    repeat_each(&command, " --select", &options->policy.select);
    repeat_each(&command, " --ignore", &options->policy.ignore);
    FOR_EACH (const char *operand, options->operands)
        buffer_printf(&command, " %s", quote_path(options->arena, operand));
    return buffer_text(&command);
}

/* A registry's version goes by its document's name, which has a number in place of `latest`. */
const char *as_operand(struct arena *arena, const char *operand, const struct document *document)
{
    return quote_path(arena, strstr(operand, "://") ? document->name : operand);
}

/* What to give `migrate` for a break; NULL if nothing. A shared type's break is planned in its own
 * file, once for all its users. */
static const char *operands_for(const struct options *options, const struct plan *plan,
                                const struct finding *finding)
{
    struct arena *arena = options->arena;
    const struct job *job = job_at(plan, finding->place.path);
    if (!job || job->olds.count == 0)
        job = job_at(plan, finding->user);
    if (!job || job->olds.count == 0 || job->kind == JOB_DELETED)
        return NULL;
    if (options->command->bit != IN_DIFF)
        return as_operand(arena, job->document->name, job->document);
    const char *const *last = &options->operands.items[options->operands.count - 1];
    return arena_printf(arena, "%s %s", as_operand(arena, last[-1], job->olds.items[0].document),
                        as_operand(arena, last[0], job->document));
}

string_list migrate_commands(const struct options *options, const struct plan *plan,
                             const struct outcome *outcome)
{
    enum {
        MOST_COMMANDS = 3
    };
    struct arena *arena = options->arena;
    string_list offered = {0};
    const char *previous = NULL;

    /* After a failed `git commit -a`, the change is in the work tree and not in the index. */
    struct options unstaged = *options;
    unstaged.check.is_staged = false;
    for (size_t i = 0; i < outcome->findings.count && offered.count < MOST_COMMANDS; i++) {
        const struct finding *finding = outcome->findings.items[i];
        if (!finding_is_break(finding) || text_equal(finding->place.path, previous))
            continue;
        previous = finding->place.path;
        const char *operands = operands_for(options, plan, finding);
        const char *command = operands ? arena_printf(arena, "avrolint migrate %s%s", operands,
                                                      repeat_options(&unstaged))
                                       : NULL;
        if (command && !string_list_has(&offered, command))
            PUSH(arena, &offered, command);
    }
    return offered;
}
