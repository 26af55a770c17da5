#include "commands/commands.h"

#include "check/uses.h"

bool run_bundle(const struct options *options, struct error *error)
{
    struct arena *arena = options->arena;
    if (options->operands.count != 1 || disk_is_folder(options->operands.items[0]))
        return FAIL(error, "bundle takes one FILE");

    /* The operand is read as the NEW of a `diff` that has no OLD. */
    struct workspace *workspace = open_workspace(options, error);
    struct plan plan;
    bool is_planned = workspace && plan_diff(workspace, &options->operands, &plan);
    if (workspace)
        tell_notices(workspace->run);
    /* A bundle is for a registry, so what Avro rejects must not become one. */
    if (!is_planned || !require_usable(arena, &plan, error))
        return false;

    const struct schema *schema =
        version_load(arena, (struct version){plan.snapshot, plan.jobs.items[0].document});
    bool is_trimmed = options->only.count > 0;
    /* A reader is for the file's events, and not for each of the types that it lists. */
    if (is_trimmed && !options->type_name && schema->named.count > 0)
        schema = as_event(arena, schema, NULL);
    const struct type *root = options->type_name
                                  ? bundle_find_type(arena, schema, options->type_name, error)
                                  : bundle_root(arena, schema);
    struct buffer out = {.arena = arena};
    return root && bundle_text(arena, root, &options->only, &out, error) && print(&out, error);
}
