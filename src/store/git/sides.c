#include "store/git/git.h"

#include "os/path.h"

static const char *diff_command(struct arena *arena, const char *base, const char *to,
                                bool is_staged)
{
    /* A submodule counts by its commit and its edits, whatever .gitmodules says is to be ignored.
     */
    static const char options[] = "-z --no-renames --ignore-submodules=untracked";
    if (to)
        return arena_printf(arena, "diff-tree -r %s %s %s --", options, base, to);
    return arena_printf(arena, "diff-index %s%s %s --",
                        is_staged ? "--cached --ita-invisible-in-index " : "", options, base);
}

/* Whether the submodule is checked out at another commit than that one. */
static bool has_left(struct run *run, const struct file *submodule)
{
    struct git git = {.arena = run->arena, .folder = submodule->path, .is_submodule = true};
    const char *commit = NULL;
    struct error unused;
    return git_run_for_id(&git, "rev-parse HEAD", &commit, &unused) &&
           !text_equal(commit, submodule->object);
}

/* git compares a submodule by its checkout, which may lag behind the commit that the index records
 * and that will be released. */
static bool use_recorded_submodules(struct run *run, struct raw_diff staged,
                                    file_change_list *changes, struct error *error)
{
    file_change_list recorded = {0};
    if (!disk_exists(git_path(&run->git, ".gitmodules")))
        return true;
    if (!revision_diff(run, staged, &recorded, error))
        return false;
    FOR_EACH (struct file_change change, recorded) {
        if (!change.before || !change.after || change.after->kind != FILE_SUBMODULE ||
            has_left(run, change.before))
            continue;
        size_t at = 0;
        while (at < changes->count && !text_equal(changes->items[at].path, change.path))
            at++;
        if (at == changes->count)
            PUSH(run->arena, changes, change);
        changes->items[at] = change;
    }
    return true;
}

static bool list_changes(struct run *run, const struct baseline *baseline, bool is_staged,
                         struct exclusion exclusion, file_change_list *changes, struct error *error)
{
    const char *base = baseline->commit;
    if (!base && !git_run_for_id(&run->git, "hash-object -t tree /dev/null", &base, error))
        return false;
    if (!base)
        return FAIL(error, "git hash-object did not name the empty tree");
    const char *to = baseline->merged ? baseline->merged : baseline->to;
    struct raw_diff diff = {.command = diff_command(run->arena, base, to, is_staged),
                            .old_prefix = git_abbreviate(run->arena, base),
                            .exclusion = exclusion};
    if (!revision_diff(run, diff, changes, error))
        return false;
    diff.command = diff_command(run->arena, base, NULL, true);
    return baseline->to || is_staged ||
           (work_tree_complete(run, exclusion, changes, error) &&
            (to || use_recorded_submodules(run, diff, changes, error)));
}

/* git knows nothing of what an editor holds. A file that is on the disk and that git has not listed
 * is ignored, and would still be once it was saved. */
static void add_unsaved(struct run *run, const struct origin *base, file_change_list *changes)
{
    struct table listed = {0};
    FOR_EACH_AT (struct file_change *change, *changes) {
        const struct file *file = table_get(&run->unsaved, change->path);
        if (file && table_add(run->arena, &listed, file->path))
            change->after = file;
    }
    FOR_EACH (const char *path, run->unsaved_paths) {
        const char *inside = path_below(base->top, path);
        const struct file *released = origin_find(base, path);
        if (!inside || table_get(&listed, path) || (!released && disk_exists(path)))
            continue;
        struct file *before = released ? file_copy(run->arena, released) : NULL;
        if (before)
            before->name =
                arena_printf(run->arena, "%s:%s", git_abbreviate(run->arena, base->label), inside);
        PUSH(run->arena, changes,
             (struct file_change){path, before, table_get(&run->unsaved, path)});
    }
}

/* The baseline's files, with one side's version at each changed path. */
static struct origin *side_of(const struct origin *base, const file_change_list *changes,
                              bool is_new)
{
    struct arena *arena = base->run->arena;
    struct origin *side = origin_new(base->run, base->label, base->top);
    struct table changed = {0};
    side->by_path = table_for(arena, base->files.count + changes->count);
    FOR_EACH_AT (const struct file_change *change, *changes) {
        const struct file *file = is_new ? change->after : change->before;
        table_add(arena, &changed, change->path);
        if (file)
            origin_add(side, file);
    }
    FOR_EACH (const struct file *file, base->files)
        if (!table_get(&changed, file->path))
            origin_add(side, file);
    return side;
}

bool sides_from_git(struct run *run, const struct baseline *baseline, bool is_staged,
                    struct exclusion exclusion, struct sides *sides, struct error *error)
{
    *sides = (struct sides){0};
    if (!list_changes(run, baseline, is_staged, exclusion, &sides->changes, error))
        return false;
    bool may_differ = sides->changes.count + run->unsaved.count > 0;
    const struct origin *base =
        revision_origin(run, &run->git, may_differ ? baseline->commit : NULL, NULL, error);
    if (!base)
        return false;
    add_unsaved(run, base, &sides->changes);
    sides->before = side_of(base, &sides->changes, false);
    sides->after = side_of(base, &sides->changes, true);
    return links_follow_sides(sides, exclusion, error);
}
