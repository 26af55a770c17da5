/* Reads the two sides of a check, each by its own configurations. */
#include "check/planner.h"

#include "os/path.h"
#include "store/registry/registry.h"

static struct exclusion old_exclusion(const struct planner *planner)
{
    return (struct exclusion){.workspace = planner->before.workspace,
                              .newer = planner->after.workspace,
                              .newer_files = planner->after.origin};
}

static void take_sides(struct planner *planner, struct sides sides)
{
    planner->changes = sides.changes;
    planner->after.origin = sides.after;
    planner->before.origin = sides.before;
    planner->before.commit = planner->baseline.commit;
    planner->before.workspace = workspace_before(planner->after.workspace, sides.before);
}

/* The new side is the current folder. Without `against`, the old one is empty. */
static void list_folders(struct planner *planner, const char *against)
{
    struct run *run = planner->run;
    struct sides sides = {.before = folder_origin(run, against, run->folder),
                          .after = folder_origin(run, ".", run->folder)};
    take_sides(planner, sides);
    /* Either folder may lie inside the other. */
    struct folder_search old_search = {
        .skipped = ".", .takes_hidden = true, .exclusion = old_exclusion(planner)};
    struct folder_search new_search = {
        .skipped = against, .takes_hidden = true, .exclusion.workspace = planner->after.workspace};
    if (against)
        folder_fill(sides.before, old_search);
    folder_fill(sides.after, new_search);
    if (against && sides.before->files.count == 0)
        run_notice(run, "%s holds no schema, so every schema counts as new", against);
}

static void list_from_git(struct planner *planner)
{
    struct workspace *workspace = planner->after.workspace;
    const struct baseline *baseline = &planner->baseline;
    bool is_staged = planner->request->is_staged;
    if (has_failed(planner->run))
        return;
    struct sides sides =
        sides_from_git(planner->run, baseline, is_staged, workspace_exclusion(workspace));
    bool is_versioned = (is_staged || baseline->to || baseline->merged) && sides.changes.count > 0;
    workspace_set_origin(workspace, sides.after, is_versioned);
    take_sides(planner, sides);
}

static void list_revisions(struct planner *planner)
{
    struct baseline_request request = planner->request->baseline;
    request.branches = &planner->branches;
    request.is_staged = planner->request->is_staged;
    planner->baseline = baseline_find(planner->run, request);
    list_from_git(planner);
    if (!planner->baseline.is_in_target || planner->changes.count > 0)
        return;
    RUN_FAIL(planner->run,
             "what is checked out has no commit that %s lacks, so it is not the pull request",
             planner->baseline.label);
    RUN_HELP(planner->run, "check out the pull request, and fetch its real target");
}

static void list_sides(struct planner *planner)
{
    struct run *run = planner->run;
    const char *against = planner->request->baseline.against;
    const char *to = planner->request->baseline.to;
    bool needs_git = planner->request->is_staged || to;
    planner->baseline = (struct baseline){.label = against, .reason = "--against names it"};
    /* Against a registry the old side stays empty, so that the new side lists every schema. */
    if (is_address(against) && !run->repository && !needs_git) {
        list_folders(planner, NULL);
    } else if (is_address(against)) {
        git_open(&run->git);
        planner->baseline.to = to ? git_require_commit(&run->git, to) : NULL;
        list_from_git(planner);
    } else if (!names_folder(run, against)) {
        list_revisions(planner);
    } else if (needs_git || planner->after.workspace->options->terms.transitive) {
        RUN_FAIL(run,
                 "--against %s names a folder, so --staged, --to and --transitive do not apply",
                 against);
    } else if (text_equal(run_path(run, against), run->folder)) {
        RUN_FAIL(run, "--against %s would compare the current folder with itself", against);
        RUN_HELP(run, "name the folder that holds the old schemas");
    } else {
        list_folders(planner, against);
    }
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
    FOR_EACH (const struct config *config, workspace->configs)
        if (text_equal(path, config->source->path) || text_equal(path, config->envelope) ||
            string_list_has(&config->type_paths, path))
            return true;
    return false;
}

/* Most commits touch nothing that bears on a schema, and then none need be read. */
static bool may_differ(const struct planner *planner, const file_list *schemas)
{
    bool has_idl = false;
    FOR_EACH (const struct file *schema, *schemas)
        has_idl |= language_of(schema->path, bytes_of("")) == LANGUAGE_IDL;
    FOR_EACH (struct file_change change, planner->changes)
        if (is_schema_path(change.path) || text_equal(path_name(change.path), CONFIG_NAME) ||
            (has_idl && is_importable(change.path)) || is_link_or_submodule(change.before) ||
            is_link_or_submodule(change.after) ||
            is_configured(planner->after.workspace, change.path))
            return true;
    return planner->after.origin->folder != NULL;
}

static void load_side(struct side *side, file_list files, const struct origin *other,
                      bool has_history)
{
    /* Files under "shared" are among the documents already, unless a submodule has them. */
    const char *modules = path_join(other->run->arena, side->origin->top, ".gitmodules");
    struct library_search search = {.takes_shared = origin_find(side->origin, modules) != NULL,
                                    .origin = side->origin,
                                    .other = other,
                                    .has_history = has_history};
    side->state =
        (struct state){snapshot_load(side->workspace, files, search), .top = side->origin->top};
}

void load_sides(struct planner *planner)
{
    list_sides(planner);
    if (has_failed(planner->run))
        return;
    file_list olds = {0};
    file_list news =
        schemas_list(planner->after.origin, workspace_exclusion(planner->after.workspace));
    drop_untracked_parties(planner, &news);
    bool differs = may_differ(planner, &news);
    bool has_history = differs && planner->baseline.commit;
    if (differs)
        olds = schemas_list(planner->before.origin, old_exclusion(planner));
    else
        news.count = 0;
    load_side(&planner->after, news, planner->before.origin, has_history);
    load_side(&planner->before, olds, planner->after.origin, has_history);
}
