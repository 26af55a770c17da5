#include "store/git/git.h"

#include "config/platform.h"
#include "os/path.h"

#include <stdlib.h>

/* One side of a line in git's raw output. Each member is followed by the rest of the line. */
struct raw_file {
    const char *mode, *id;
};

/* NULL for the mode of nothing at all. An id of zeros means the work tree's file. */
static const struct file *file_of(struct run *run, struct git *git, struct raw_file raw,
                                  const char *path, const char *prefix)
{
    if (*raw.mode == '0')
        return NULL;
    const char *name = prefix
                           ? arena_printf(run->arena, "%s:%s", prefix, path_below(git->root, path))
                           : run_name(run, path);
    size_t length = strcspn(raw.id, " \t");
    bool is_stored = strspn(raw.id, "0") < length;
    struct file *file = file_new(run->arena, path, name, is_stored ? NULL : name);
    file->object = is_stored ? arena_copy(run->arena, raw.id, length) : NULL;
    file->git = git;
    file->kind = text_starts_with(raw.mode, "120")   ? FILE_LINK
                 : text_starts_with(raw.mode, "160") ? FILE_SUBMODULE
                                                     : FILE_REGULAR;
    return file;
}

struct origin *revision_origin(struct run *run, struct git *git, const char *commit,
                               const char *prefix, struct error *error)
{
    struct origin *origin = origin_new(run, commit, git->root);
    struct records records = {0};
    if (commit &&
        !records_read(git, arena_printf(run->arena, "ls-tree -r -z --full-tree %s", commit),
                      &records, error))
        return NULL;
    /* A record is "MODE TYPE ID\tPATH". */
    for (const char *record; (record = records_next(&records));) {
        const char *type = strchr(record, ' ');
        const char *id = type ? strchr(type + 1, ' ') : NULL;
        const char *tab = id ? strchr(id, '\t') : NULL;
        const struct file *file = tab ? file_of(run, git, (struct raw_file){record, id + 1},
                                                git_path(git, tab + 1), prefix)
                                      : NULL;
        if (file)
            origin_add(origin, file);
    }
    return origin;
}

/* `record` is ":MODE MODE ID ID STATUS". */
static void add_change(struct run *run, const char *record, const char *path, struct raw_diff diff,
                       file_change_list *changes)
{
    const char *words[4] = {record + 1};
    for (size_t i = 1; i < COUNT_OF(words); i++) {
        const char *space = strchr(words[i - 1], ' ');
        if (!space)
            return;
        words[i] = space + 1;
    }
    /* A submodule with edits is listed with its old commit twice. Its files are on the disk. */
    if (text_starts_with(words[1], "160") &&
        strncmp(words[2], words[3], (size_t)(words[3] - words[2])) == 0)
        words[3] = "0 ";
    struct file_change change = {
        path,
        file_of(run, &run->git, (struct raw_file){words[0], words[2]}, path, diff.old_prefix),
        file_of(run, &run->git, (struct raw_file){words[1], words[3]}, path, diff.new_prefix),
    };
    if (change.before || change.after)
        PUSH(run->arena, changes, change);
}

bool check_merged(struct run *run, const char *path, struct exclusion exclusion,
                  struct error *error)
{
    bool is_excluded = false;
    if (!is_schema_path(path) && !text_equal(path_name(path), CONFIG_NAME))
        return true;
    if (is_schema_path(path) && !exclusion_test(exclusion, path, &is_excluded, error))
        return false;
    if (is_excluded)
        return true;
    const char *name = run_name(run, path);
    error_set(error, "%s is unmerged: it has a conflict that is not yet resolved", name);
    return FAIL_HELP(error, "resolve it and run `git add -- %s`", shell_quote(run->arena, name));
}

bool revision_diff(struct run *run, struct raw_diff diff, file_change_list *changes,
                   struct error *error)
{
    struct records records;
    if (!records_read(&run->git, diff.command, &records, error))
        return false;
    for (const char *record, *listed;
         (record = records_next(&records)) && (listed = records_next(&records));) {
        const char *path = git_path(&run->git, listed);
        if (!text_ends_with(record, "U"))
            add_change(run, record, path, diff, changes);
        else if (!check_merged(run, path, diff.exclusion, error))
            return false;
    }
    return true;
}

/* `record` is "DATE,PARENT PARENT". */
static struct commit commit_of(struct arena *arena, const char *record)
{
    char *parents;
    struct commit commit = {.date = strtoll(record, &parents, 10)};
    parents += *parents == ',';
    commit.parent = is_one_of(*parents, "0123456789abcdef") ? git_abbreviate(arena, parents) : "";
    return commit;
}

bool revision_history(struct run *run, const char *commit, const char *limit, commit_list *commits,
                      struct error *error)
{
    const char *command =
        arena_printf(run->arena,
                     "log --first-parent -m --raw -z --no-abbrev --no-renames --no-color "
                     "--no-show-signature --format=%%ct,%%P %s%s%s --",
                     limit, *limit ? " " : "", commit);
    struct records records;
    if (!records_read(&run->git, command, &records, error))
        return false;
    for (const char *record; (record = records_next(&records));) {
        record += strspn(record, "\n");
        if (*record != ':') {
            PUSH(run->arena, commits, commit_of(run->arena, record));
            continue;
        }
        const char *listed = records_next(&records);
        if (!listed || commits->count == 0)
            continue;
        struct commit *latest = &commits->items[commits->count - 1];
        if (is_importable(listed) || text_starts_with(record, ":160"))
            add_change(run, record, git_path(&run->git, listed),
                       (struct raw_diff){.old_prefix = latest->parent}, &latest->changes);
    }
    return true;
}
