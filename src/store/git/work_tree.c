#include "store/git/git.h"

#include "config/platform.h"

#include <errno.h>

/* git only warns of a folder that it cannot open. It quotes the name in any language. */
static bool check_folders(struct run *run, const char *complaints, struct exclusion exclusion,
                          struct error *error)
{
    string_list lines = text_split(run->arena, complaints, '\n');
    FOR_EACH (const char *line, lines) {
        const char *start = strchr(line, '\'');
        const char *end = start ? strstr(start, "/'") : NULL;
        if (!end)
            continue;
        const char *path =
            git_path(&run->git, arena_copy(run->arena, start + 1, (size_t)(end - start) - 1));
        bool is_excluded;
        if (!exclusion_test(exclusion, path, &is_excluded, error))
            return false;
        if (is_excluded || !disk_exists(path))
            continue;
        error_set(error, "cannot read %s: %s", run_name(run, path), strerror(EACCES));
        return FAIL_HELP(
            error, "if it holds no schema, add it to .gitignore or to \"exclude\" in " CONFIG_NAME);
    }
    return true;
}

/* git lists a file that it may not look at as deleted, and a named pipe as modified. */
static bool check_change(struct run *run, struct file_change change, struct exclusion exclusion,
                         struct error *error)
{
    struct disk_status status;
    bool is_excluded;
    if (!is_schema_path(change.path) ||
        (change.after && (change.after->object || change.after->kind != FILE_REGULAR)))
        return true;
    if (!exclusion_test(exclusion, change.path, &is_excluded, error))
        return false;
    if (is_excluded)
        return true;
    if (!disk_status(change.path, &status))
        return errno != EACCES ||
               FAIL(error, "cannot read %s: %s", run_name(run, change.path), strerror(EACCES));
    return !change.after || status.kind == DISK_REGULAR ||
           FAIL(error, "cannot read %s: it is not a regular file", change.after->name);
}

static const struct file *untracked_file(struct run *run, const char *path)
{
    const char *name = run_name(run, path);
    struct file *file = file_new(run->arena, path, name, name);
    file->git = &run->git;
    if (disk_is_link(path))
        file->kind = FILE_LINK;
    return file;
}

static bool add_untracked(struct run *run, struct records *records, struct exclusion exclusion,
                          file_change_list *changes, struct error *error)
{
    /* A file that was taken out of the index and kept on disk is listed as deleted, too. */
    struct table deleted = {0};
    file_change_list added = {0};
    FOR_EACH_AT (struct file_change *change, *changes)
        if (!change->after)
            *table_slot(run->arena, &deleted, change->path) = change;

    /* A record is "? PATH", or for an unmerged path "M MODE ID STAGE\tPATH". */
    for (const char *record; (record = records_next(records));) {
        const char *separator = strchr(record, *record == '?' ? ' ' : '\t');
        if (!separator)
            continue;
        const char *path = git_path(&run->git, separator + 1);
        struct file_change *change = table_get(&deleted, path);
        if (*record != '?' && !check_merged(run, path, exclusion, error))
            return false;
        if (*record == '?' && change)
            change->after = untracked_file(run, path);
        else if (*record == '?')
            PUSH(run->arena, &added, (struct file_change){path, NULL, untracked_file(run, path)});
    }
    FOR_EACH_AT (const struct file_change *file_change, added)
        PUSH(run->arena, changes, *file_change);
    return true;
}

bool work_tree_complete(struct run *run, struct exclusion exclusion, file_change_list *changes,
                        struct error *error)
{
    struct records records;
    if (!records_read(&run->git,
                      "ls-files -z -t --full-name --unmerged --others --exclude-standard :/",
                      &records, error) ||
        !add_untracked(run, &records, exclusion, changes, error) ||
        !check_folders(run, records.complaints, exclusion, error))
        return false;
    FOR_EACH_AT (const struct file_change *change, *changes)
        if (!check_change(run, *change, exclusion, error))
            return false;
    return true;
}
