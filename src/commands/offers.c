/* The commands that a report offers the user to run next. */
#include "commands/commands.h"

#include "commands/migrate/migrate.h"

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

const char *repeat_options(const struct options *options, unsigned sets)
{
    struct buffer command = {.arena = options->arena};
    FOR_EACH (struct given given, options->given) {
        if (!(given.sets & sets))
            continue;
        buffer_printf(&command, " %s", given.name);
        if (given.value)
            buffer_printf(&command, "%c%s", given.is_joined ? '=' : ' ',
                          shell_quote(options->arena, given.value));
    }
    return buffer_text(&command);
}

/* The command repeats the options that decide what is found, so it accepts just what was shown. */
const char *accept_command(const struct options *options)
{
    struct buffer command = {.arena = options->arena};
    unsigned sets =
        SETS_SIDES | SETS_POLICY | SETS_SELECTION | (is_index_temporary() ? 0 : SETS_INDEX);
    buffer_printf(&command, "avrolint check --accept 'the reason'%s",
                  repeat_options(options, sets));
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
    const char *repeated = repeat_options(options, SETS_SIDES | SETS_POLICY);
    FOR_EACH (const struct finding *finding, outcome->findings) {
        if (offered.count == MOST_COMMANDS || !finding_is_break(finding) ||
            text_equal(finding->place.path, previous))
            continue;
        previous = finding->place.path;
        const char *operands = operands_for(options, plan, finding);
        const char *command =
            operands ? arena_printf(arena, "avrolint migrate %s%s", operands, repeated) : NULL;
        if (command && !string_list_has(&offered, command))
            PUSH(arena, &offered, command);
    }
    return offered;
}
