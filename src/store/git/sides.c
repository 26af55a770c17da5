/* The two sides of a check in a git repository. */
#include "store/git/git.h"

#include "config/platform.h"
#include "os/path.h"

#include <errno.h>

/* ---- What git's list of changes leaves out about the work tree: the files that it does not track,
 * and those that it could not look at. */

/* git only warns of a folder that it cannot open. It quotes the name in any language. */
static void check_folders(struct run *run, const char *complaints, struct exclusion exclusion)
{
    string_list lines = text_split(run->arena, complaints, '\n');
    FOR_EACH (const char *line, lines) {
        const char *start = strchr(line, '\'');
        const char *end = start ? strstr(start, "/'") : NULL;
        if (!end)
            continue;
        const char *path =
            git_path(&run->git, arena_copy(run->arena, start + 1, (size_t)(end - start) - 1));
        if (excludes(exclusion, path) || !disk_exists(path))
            continue;
        RUN_FAIL(run, "cannot read %s: %s", run_name(run, path), strerror(EACCES));
        RUN_HELP(run,
                 "if it holds no schema, add it to .gitignore or to \"exclude\" in " CONFIG_NAME);
    }
}

/* git lists a file that it may not look at as deleted, and a named pipe as modified. */
static void check_change(struct run *run, struct file_change change, struct exclusion exclusion)
{
    struct disk_status status;
    if (!is_schema_path(change.path) ||
        (change.after && (change.after->object || change.after->kind != FILE_REGULAR)) ||
        excludes(exclusion, change.path))
        return;
    bool exists = disk_status(change.path, &status);
    if (!exists && errno == EACCES)
        RUN_FAIL(run, "cannot read %s: %s", run_name(run, change.path), strerror(EACCES));
    if (exists && change.after && status.kind != DISK_REGULAR)
        RUN_FAIL(run, "cannot read %s: it is not a regular file", change.after->name);
}

/* Adds the untracked files to the tracked ones' changes. Fails if a schema may be out of sight. */
static void add_untracked(struct run *run, struct exclusion exclusion, file_change_list *changes)
{
    struct git_output output =
        git_run(&run->git, "ls-files -z -t --full-name --unmerged --others --exclude-standard :/");
    /* A file that was taken out of the index and kept on disk is listed as deleted, too. */
    struct table deleted = {0};
    for (size_t i = 0; i < changes->count; i++)
        if (!changes->items[i].after)
            *TABLE_ENSURE(run->arena, &deleted, changes->items[i].path, size_t) = i;

    /* A record is "? PATH", or for an unmerged path "M MODE ID STAGE\tPATH". */
    FOR_EACH (const char *record, output.records) {
        const char *separator = strchr(record, *record == '?' ? ' ' : '\t');
        const char *path = git_path(&run->git, separator ? separator + 1 : "");
        if (*record != '?') {
            check_merged(run, path, exclusion);
            continue;
        }
        struct file *file = run_file(run, path);
        file->git = &run->git;
        file->kind = disk_is_link(path) ? FILE_LINK : FILE_REGULAR;
        const size_t *at = table_get(&deleted, path);
        if (at)
            changes->items[*at].after = file;
        else
            PUSH(run->arena, changes, (struct file_change){path, NULL, file});
    }
    check_folders(run, output.complaints, exclusion);
}

/* git compares a submodule by its checkout, which may lag behind the commit that the index records
 * and that will be released. */
static void use_recorded_submodules(struct run *run, struct raw_diff diff,
                                    file_change_list *changes)
{
    diff.is_staged = true;
    file_change_list recorded = revision_diff(run, diff);
    FOR_EACH (struct file_change change, recorded) {
        if (!change.before || !change.after || change.after->kind != FILE_SUBMODULE ||
            submodule_has_left(run, change.before))
            continue;
        size_t at = 0;
        while (at < changes->count && !text_equal(changes->items[at].path, change.path))
            at++;
        if (at == changes->count)
            PUSH(run->arena, changes, change);
        changes->items[at] = change;
    }
}

/* ---- The sides. */

static file_change_list list_changes(struct run *run, const struct baseline *baseline,
                                     bool is_staged, struct exclusion exclusion)
{
    const char *base = baseline->commit
                           ? baseline->commit
                           : git_answer(git_run(&run->git, "hash-object -t tree /dev/null"));
    if (!base) {
        RUN_FAIL(run, "git hash-object did not name the empty tree");
        return (file_change_list){0};
    }
    struct raw_diff diff = {base, baseline->merged ? baseline->merged : baseline->to, is_staged,
                            git_abbreviate(run->arena, base), exclusion};
    file_change_list changes = revision_diff(run, diff);
    if (baseline->to || is_staged)
        return changes;
    add_untracked(run, exclusion, &changes);
    FOR_EACH (struct file_change change, changes)
        check_change(run, change, exclusion);
    if (!diff.to && disk_exists(git_path(&run->git, ".gitmodules")))
        use_recorded_submodules(run, diff, &changes);
    return changes;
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

struct sides sides_from_git(struct run *run, const struct baseline *baseline, bool is_staged,
                            struct exclusion exclusion)
{
    struct sides sides = {.changes = list_changes(run, baseline, is_staged, exclusion)};
    bool may_differ = sides.changes.count + run->unsaved.count > 0;
    const struct origin *base =
        revision_origin(&run->git, may_differ ? baseline->commit : NULL, NULL);
    add_unsaved(run, base, &sides.changes);

    /* Both sides have the baseline's files, but for the changed ones. */
    struct table changed = {0};
    sides.before = origin_new(run, base->label, base->top);
    sides.after = origin_new(run, base->label, base->top);
    sides.before->by_path = table_for(run->arena, base->files.count + sides.changes.count);
    sides.after->by_path = table_for(run->arena, base->files.count + sides.changes.count);
    FOR_EACH (struct file_change change, sides.changes) {
        table_add(run->arena, &changed, change.path);
        origin_add(sides.before, change.before);
        origin_add(sides.after, change.after);
    }
    FOR_EACH (const struct file *file, base->files) {
        if (!table_get(&changed, file->path)) {
            origin_add(sides.before, file);
            origin_add(sides.after, file);
        }
    }
    links_follow_sides(&sides, exclusion);
    return sides;
}
