/* Tells of changes that could hide a break from a check, and that are no fault of one schema. */
#include "check/planner.h"

#include "os/path.h"

/* Accepted files are read from the work tree, so a commit could pass here and fail in CI. */
static bool notice_unstaged_acceptances(struct planner *planner)
{
    struct run *run = planner->run;
    const char *to = planner->baseline.to;
    for (size_t i = 0; i < planner->workspace->accepted.count; i++) {
        const struct accepted *accepted = planner->workspace->accepted.items[i];
        const char *listed = path_below(run->git.root, accepted->source->path);
        struct git_object blob;
        if (accepted->entries.count == 0 || !listed)
            continue;
        if (!git_read(&run->git, arena_printf(run->arena, "%s:%s", to ? to : ":0", listed), &blob,
                      planner->error))
            return false;
        if (blob.is_blob &&
            is_same_text(encoding_decode(run->arena, blob.content).text, accepted->source->text))
            continue;
        if (to)
            run_notice(run, "what was accepted was read from the work tree; %s differs in %s",
                       accepted->source->name, git_abbreviate(run->arena, to));
        else
            run_notice(run, "what was accepted is not staged; run `git add %s`",
                       shell_quote(run->arena, accepted->source->name));
    }
    return true;
}

static bool has_document_under(const struct snapshot *snapshot, const char *folder)
{
    for (size_t i = 0; i < snapshot->documents.count; i++)
        if (path_below(folder, snapshot->documents.items[i]->path))
            return true;
    return false;
}

static bool has_schemas_on_disk(const struct planner *planner, const char *name)
{
    file_list schemas = {0};
    struct error unused;
    folder_list(
        planner->run,
        (struct folder_search){.name = name, .exclusion = workspace_exclusion(planner->workspace)},
        &schemas, &unused);
    return schemas.count > 0;
}

/* A submodule's schemas are checked in its own repository, and here only as types that are used. */
static void notice_submodule(struct planner *planner, struct file_change change)
{
    struct run *run = planner->run;
    const char *name = run_name(run, change.path);
    bool is_used = has_document_under(planner->after.snapshot, change.path);
    if (!change.after && is_used && !has_document_under(planner->before.snapshot, change.path))
        run_notice(run, "the schemas under %s count as new, since it was a submodule before", name);
    if (!change.after || is_used)
        return;
    if (has_schemas_on_disk(planner, name))
        run_notice(run,
                   "the submodule %s has changed, and its schemas were not checked: run avrolint "
                   "in its own repository",
                   name);
    else if (change.before && !disk_exists(path_join(run->arena, name, ".git")))
        run_notice(run,
                   "the submodule %s has changed, but is not checked out, so no schema in it was "
                   "checked",
                   name);
}

static void notice_submodules(struct planner *planner)
{
    for (size_t i = 0; i < planner->sides.changes.count; i++) {
        struct file_change change = planner->sides.changes.items[i];
        if ((change.after ? change.after : change.before)->kind == FILE_SUBMODULE)
            notice_submodule(planner, change);
    }
}

/* git shows no changed file when a link such as `current` is pointed at another folder. */
static void notice_linked_folders(struct planner *planner)
{
    const document_list *olds = &planner->before.snapshot->documents;
    for (size_t i = 0; i < planner->sides.changes.count; i++) {
        struct file_change change = planner->sides.changes.items[i];
        if (!change.before || change.before->kind != FILE_LINK)
            continue;
        const char *folder = links_resolve(planner->sides.before, change.path);
        bool has_schemas = false;
        for (size_t j = 0; !has_schemas && j < olds->count; j++)
            has_schemas = !olds->items[j]->is_library && path_below(folder, olds->items[j]->path);
        if (has_schemas && !text_equal(folder, links_resolve(planner->sides.after, change.path)))
            run_notice(planner->run,
                       "the link %s no longer leads to %s, and what it leads to now was not "
                       "compared with the schemas there",
                       run_name(planner->run, change.path), run_name(planner->run, folder));
    }
}

const char *and_others(struct arena *arena, size_t count)
{
    return count > 1 ? arena_printf(arena, " (the same holds for %zu more)", count - 1) : "";
}

/* A user can have a stricter policy than the type's own file, or be a key. */
static void notice_users_out_of_scope(struct planner *planner)
{
    const string_list *scope = &planner->plan->scope;
    const document_list *documents = &planner->after.snapshot->documents;
    if (scope->count == 0 || planner->bystanders.count == 0)
        return;
    struct table users = find_bystanders(planner, scope);
    const struct document *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < documents->count; i++)
        if (table_get(&users, documents->items[i]->path) && !documents->items[i]->is_library &&
            !scope_holds(scope, documents->items[i]->path) && count++ == 0)
            first = documents->items[i];
    if (first)
        run_notice(planner->run,
                   "%s uses a type that has changed, but is outside the paths that were checked%s",
                   first->name, and_others(planner->run->arena, count));
}

static bool has_schema_under(struct planner *planner, const struct origin *origin, const char *path)
{
    for (size_t i = 0; i < origin->files.count; i++) {
        const char *file = origin->files.items[i]->path;
        bool is_excluded = false;
        struct error unused;
        if (path_below(path, file) && is_schema_path(file) &&
            exclusion_test(workspace_exclusion(planner->workspace), file, &is_excluded, &unused) &&
            !is_excluded)
            return true;
    }
    return false;
}

/* Such a path could never fail the check. If nothing has changed, the sides were not listed. */
static bool notice_empty_paths(struct planner *planner)
{
    struct run *run = planner->run;
    const string_list *scope = &planner->plan->scope;
    const struct origin *before = planner->sides.before;
    if (scope->count > 0 && before->files.count == 0 && planner->baseline.commit)
        before = revision_origin(run, &run->git, planner->baseline.commit, NULL, planner->error);
    for (size_t i = 0; before && i < scope->count; i++) {
        const char *path = scope->items[i];
        if (has_schema_under(planner, planner->sides.after, path) ||
            has_schema_under(planner, before, path) ||
            has_document_under(planner->before.snapshot, path))
            continue;
        if (disk_is_regular(path) && !is_schema_path(path))
            run_notice(run, "%s was not checked: check looks only at *.avsc, *.avdl and *.avpr",
                       planner->request->paths.items[i]);
        else
            run_notice(run,
                       "%s holds nothing to check: check leaves out what is excluded, ignored by "
                       "git or in another repository",
                       planner->request->paths.items[i]);
    }
    return before != NULL;
}

bool add_notices(struct planner *planner)
{
    notice_submodules(planner);
    notice_linked_folders(planner);
    add_policy_notices(planner);
    notice_users_out_of_scope(planner);
    add_pairing_notices(planner);
    bool is_work_tree = !planner->request->is_staged && !planner->baseline.to;
    return notice_empty_paths(planner) && notice_moved_target(planner) &&
           (is_work_tree || notice_unstaged_acceptances(planner));
}
