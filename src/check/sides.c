/* Reads the two sides of a check, each by its own configurations. */
#include "check/planner.h"

#include "os/path.h"
#include "store/registry/registry.h"

/* An old file counts if either side takes it in: one that is no longer excluded was still released,
 * and one that is newly excluded must be accounted for. */
static bool test_excluded_on_both_sides(void *context, const char *path, bool *is_excluded,
                                        struct error *error)
{
    const struct planner *planner = context;
    if (!exclusion_test(workspace_exclusion(planner->old_workspace), path, is_excluded, error))
        return false;
    return !*is_excluded || !origin_find(planner->sides.after, path) ||
           exclusion_test(workspace_exclusion(planner->workspace), path, is_excluded, error);
}

static struct exclusion old_exclusion(struct planner *planner)
{
    return (struct exclusion){test_excluded_on_both_sides, planner};
}

static bool list_folders(struct planner *planner)
{
    const struct check_request *request = planner->request;
    const char *against = request->baseline.against;
    struct run *run = planner->run;
    if (request->is_staged || planner->workspace->options->terms.transitive || request->baseline.to)
        return FAIL(planner->error,
                    "--against %s names a folder, so --staged, --to and --transitive do not apply",
                    against);
    if (text_equal(run_path(run, against), run->folder)) {
        error_set(planner->error, "--against %s would compare the current folder with itself",
                  against);
        return FAIL_HELP(planner->error, "name the folder that holds the old schemas");
    }
    planner->baseline = (struct baseline){.label = against, .reason = "--against names it"};
    struct sides *sides = &planner->sides;
    sides->before = folder_origin(run, against, run->folder);
    sides->after = folder_origin(run, ".", run->folder);
    planner->old_workspace = workspace_before(planner->workspace, sides->before);

    /* Either folder may lie inside the other. */
    struct folder_search old_search = {.skipped = ".", .exclusion = old_exclusion(planner)};
    struct folder_search new_search = {.skipped = against,
                                       .exclusion = workspace_exclusion(planner->workspace)};
    if (!folder_fill(sides->before, old_search, planner->error) ||
        !folder_fill(sides->after, new_search, planner->error))
        return false;
    if (sides->before->files.count == 0)
        run_notice(run, "%s holds no schema, so every schema counts as new", against);
    return true;
}

static bool list_revisions(struct planner *planner)
{
    struct baseline_request request = planner->request->baseline;
    request.branches = &planner->workspace->policy->config->branches;
    request.is_staged = planner->request->is_staged;
    if (!baseline_find(planner->run, request, &planner->baseline, planner->error) ||
        !sides_from_git(planner->run, &planner->baseline, request.is_staged,
                        workspace_exclusion(planner->workspace), &planner->sides, planner->error))
        return false;
    workspace_set_origin(planner->workspace, planner->sides.after);
    planner->old_workspace = workspace_before(planner->workspace, planner->sides.before);
    return true;
}

/* Against a registry the old side stays empty, so that the new side lists every local schema. */
static bool list_new_side(struct planner *planner)
{
    const struct check_request *request = planner->request;
    struct run *run = planner->run;
    struct sides *sides = &planner->sides;
    struct exclusion exclusion = workspace_exclusion(planner->workspace);
    planner->baseline =
        (struct baseline){.label = request->baseline.against, .reason = "--against names it"};
    if (run->repository || request->is_staged || request->baseline.to) {
        const char *to = request->baseline.to;
        if (!git_open(&run->git, planner->error) ||
            (to && !git_require_commit(&run->git, to, &planner->baseline.to, planner->error)) ||
            !sides_from_git(run, &planner->baseline, request->is_staged, exclusion, sides,
                            planner->error))
            return false;
        workspace_set_origin(planner->workspace, sides->after);
    } else {
        sides->before = origin_new(run, "", run->folder);
        sides->after = folder_origin(run, ".", run->folder);
        if (!folder_fill(sides->after, (struct folder_search){.exclusion = exclusion},
                         planner->error))
            return false;
    }
    planner->old_workspace = workspace_before(planner->workspace, sides->before);
    return true;
}

static bool list_sides(struct planner *planner)
{
    const char *against = planner->request->baseline.against;
    if (is_address(against))
        return list_new_side(planner);
    return names_folder(planner->run, against) ? list_folders(planner) : list_revisions(planner);
}

/* A changed link or submodule may lead to schemas, whatever its own name. */
static bool is_link_or_submodule(const struct file *file)
{
    return file && file->kind != FILE_REGULAR;
}

/* Whether -I or a configuration names the file, which need not be called like a schema. */
static bool is_configured(const struct workspace *workspace, const char *path)
{
    if (string_list_has(&workspace->policy->include_paths, path))
        return true;
    for (size_t i = 0; i < workspace->configs.count; i++) {
        const struct config *config = workspace->configs.items[i];
        if (text_equal(path, config->source->path) || text_equal(path, config->envelope) ||
            string_list_has(&config->type_paths, path))
            return true;
    }
    return false;
}

/* Most commits touch nothing that bears on a schema, and then none need be read. */
static bool may_differ(const struct planner *planner, const file_list *schemas)
{
    bool has_idl = false;
    for (size_t i = 0; i < schemas->count; i++)
        has_idl |= language_of(schemas->items[i]->path, bytes_of("")) == LANGUAGE_IDL;
    for (size_t i = 0; i < planner->sides.changes.count; i++) {
        struct file_change change = planner->sides.changes.items[i];
        if (is_schema_path(change.path) || text_equal(path_name(change.path), CONFIG_NAME) ||
            (has_idl && is_importable(change.path)) || is_link_or_submodule(change.before) ||
            is_link_or_submodule(change.after) || is_configured(planner->workspace, change.path))
            return true;
    }
    return planner->sides.after->folder != NULL;
}

static bool load_side(struct planner *planner, const file_list *files, bool is_new)
{
    struct workspace *workspace = is_new ? planner->workspace : planner->old_workspace;
    const struct sides *sides = &planner->sides;
    struct library_search search = {.origin = is_new ? sides->after : sides->before,
                                    .other = is_new ? sides->before : sides->after};
    document_list documents = {0};
    struct side *side = is_new ? &planner->after : &planner->before;
    side->top = search.origin->top;
    side->snapshot = documents_load(workspace, files, &documents, planner->error)
                         ? snapshot_with_libraries(workspace, documents, search, planner->error)
                         : NULL;
    return side->snapshot != NULL;
}

bool load_sides(struct planner *planner)
{
    file_list olds = {0};
    file_list news = {0};
    if (!list_sides(planner) ||
        !schemas_list(planner->sides.after, workspace_exclusion(planner->workspace), &news,
                      planner->error))
        return false;
    if (!may_differ(planner, &news))
        news.count = 0;
    else if (!schemas_list(planner->sides.before, old_exclusion(planner), &olds, planner->error))
        return false;
    return load_side(planner, &news, true) && load_side(planner, &olds, false);
}
