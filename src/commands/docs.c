#include "commands/commands.h"

#include "commands/docs/catalogue.h"
#include "os/path.h"

static struct environment_request request_of(struct arena *arena, const char *operand)
{
    struct named_source named = named_source_of(arena, operand);
    return (struct environment_request){named.name ? named.name : operand, named.source};
}

static bool read_requests(const struct options *options, request_list *requests,
                          struct error *error)
{
    if (!options->output || options->operands.count == 0) {
        error_set(error, "docs needs %s",
                  options->output ? "a SOURCE: a folder, a git revision or a registry" : "-o DIR");
        return FAIL_HELP(error,
                         "for example, `avrolint docs -o site pre=origin/develop pro=origin/main`");
    }
    struct table names = {0};
    FOR_EACH (const char *operand, options->operands) {
        struct environment_request request = request_of(options->arena, operand);
        if (!*request.name || !*request.source)
            return FAIL(error, "an environment is SOURCE or NAME=SOURCE, not `%s`", operand);
        if (!table_add(options->arena, &names, request.name))
            return FAIL(error, "two environments are called `%s`", request.name);
        PUSH(options->arena, requests, request);
    }
    return true;
}

static bool print_summary(const struct options *options, const struct catalogue *catalogue,
                          struct error *error)
{
    struct buffer out = {.arena = options->arena};
    size_t environments = catalogue->environments.count;
    buffer_printf(&out, "%s in %zu environment%s", census_text(options->arena, catalogue->listed),
                  environments, plural(environments));
    if (catalogue->unlisted > 0)
        buffer_printf(&out, ", %zu schema%s not listed", catalogue->unlisted,
                      plural(catalogue->unlisted));
    buffer_puts(&out, ": ");
    buffer_put_visible(&out, path_join(options->arena, options->output, CATALOGUE_INDEX));
    buffer_putc(&out, '\n');
    return (options->quiet && catalogue->unlisted == 0) || print(&out, error);
}

enum status run_docs(const struct options *options, struct error *error)
{
    request_list requests = {0};
    if (!read_requests(options, &requests, error))
        return STATUS_FAILED;

    struct workspace *workspace = open_workspace(options, error);
    if (!workspace)
        return STATUS_FAILED;
    struct catalogue catalogue;
    bool done = catalogue_build(workspace, &requests, &catalogue, error);
    tell_notices(workspace->run);
    done = done && catalogue_publish(&catalogue, options->output, error) &&
           print_summary(options, &catalogue, error);
    return done ? STATUS_CLEAN : STATUS_FAILED;
}
