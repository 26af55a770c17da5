#include "commands/docs/catalogue.h"
#include "os/path.h"

static bool name_environments(const struct options *options, struct catalogue *catalogue,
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
        struct named_source named = named_source_of(options->arena, operand);
        const char *name = named.name ? named.name : operand;
        if (!*name || !*named.source)
            return FAIL(error, "an environment is SOURCE or NAME=SOURCE, not `%s`", operand);
        if (!table_add(options->arena, &names, name))
            return FAIL(error, "two environments are called `%s`", name);
        PUSH(options->arena, &catalogue->environments,
             (struct environment){.arena = options->arena,
                                  .catalogue = catalogue,
                                  .name = name,
                                  .source = named.source});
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
    write_line(&out, ": %s", path_join(options->arena, options->output, CATALOGUE_INDEX));
    return (options->quiet && catalogue->unlisted == 0) || print(&out, error);
}

bool run_docs(const struct options *options, struct error *error)
{
    struct catalogue catalogue = {.arena = options->arena, .given = options->given};
    if (name_environments(options, &catalogue, error))
        catalogue.workspace = open_workspace(options, error);
    if (!catalogue.workspace)
        return false;
    bool is_built = catalogue_build(&catalogue, error);
    tell_notices(catalogue.workspace->run);
    return is_built && catalogue_publish(&catalogue, options->output, error) &&
           print_summary(options, &catalogue, error);
}
