/* Keeps --report from overwriting what a run reads. */
#include "commands/commands.h"

#include "os/path.h"

static const char *input_by_name(const char *path)
{
    if (text_equal(path_name(path), CONFIG_NAME))
        return "a configuration";
    if (text_equal(path_name(path), ACCEPTED_NAME))
        return "an accepted file";
    return schema_extension(path) ? "a schema" : NULL;
}

/* An envelope, or the target of a link, can have any name. No report is an object with a "type". */
static bool holds_schema(struct arena *arena, const char *path)
{
    const struct source *source = source_parse(
        arena, path, path, disk_peek(arena, path, MAX_SOURCE_SIZE), &(struct error){0});
    return source && node_get(source->root, "type");
}

/* What the file is to the run, in words; NULL if it may be overwritten. */
static const char *input_at(struct arena *arena, const struct options *options, const char *path)
{
    const char *target = disk_real_path(arena, path);
    if (input_by_name(path) || !target || !disk_is_plain_file(path))
        return input_by_name(path);
    if (input_by_name(target))
        return input_by_name(target);
    if (options->policy.config && disk_is_same_file(path, options->policy.config))
        return "the configuration";
    FOR_EACH (const char *operand, options->operands)
        if (disk_is_same_file(path, operand))
            return "an operand";
    /* The current configuration may itself be a link to the file. */
    const char *here = disk_real_path(arena, ".");
    const char *folder = here ? disk_find_above(arena, here, CONFIG_NAME) : NULL;
    if (folder && disk_is_same_file(path, path_join(arena, folder, CONFIG_NAME)))
        return "the configuration";
    return holds_schema(arena, path) ? "a schema" : NULL;
}

bool check_report_files(struct options *options, struct error *error)
{
    struct arena scratch = {0};
    size_t kept = 0;
    FOR_EACH (struct report_file report, options->reports) {
        const char *input = input_at(&scratch, options, report.path);
        if (input)
            error_set(error, "--report %s=%s would overwrite %s", report.format->name, report.path,
                      input);
        else
            options->reports.items[kept++] = report;
    }
    arena_free(&scratch);
    bool is_safe = kept == options->reports.count;
    options->reports.count = kept;
    return is_safe;
}
