/* The files of a commit or a submodule, and how commits differ. */
#include "store/git/git.h"

#include "config/platform.h"
#include "os/path.h"

#include <stdlib.h>

/* What follows the next space in a record, or "". */
static const char *next_word(const char *word)
{
    const char *space = strchr(word, ' ');
    return space ? space + 1 : "";
}

/* The mode and the id are words of a record. NULL for the mode of nothing at all. An id of zeros
 * means the work tree's file. */
static const struct file *file_of(struct git *git, const char *mode, const char *id,
                                  const char *path, const char *prefix)
{
    struct run *run = git->run;
    if (*mode == '0' || !*id)
        return NULL;
    const char *name = prefix
                           ? arena_printf(run->arena, "%s:%s", prefix, path_below(git->root, path))
                           : run_name(run, path);
    size_t length = strcspn(id, " \t");
    bool is_stored = strspn(id, "0") < length;
    struct file *file = file_new(run->arena, path, name, is_stored ? NULL : name);
    file->object = is_stored ? arena_copy(run->arena, id, length) : NULL;
    file->git = git;
    if (text_starts_with(mode, "120"))
        file->kind = FILE_LINK;
    if (text_starts_with(mode, "160"))
        file->kind = FILE_SUBMODULE;
    return file;
}

struct origin *revision_origin(struct git *git, const char *commit, const char *prefix)
{
    struct origin *origin = origin_new(git->run, commit, git->root);
    if (!commit)
        return origin;
    struct git_output output = git_run(git, "ls-tree -r -z --full-tree %s", commit);
    /* A record is "MODE TYPE ID\tPATH". */
    FOR_EACH (const char *record, output.records) {
        const char *id = next_word(next_word(record));
        const char *tab = strchr(id, '\t');
        if (tab)
            origin_add(origin, file_of(git, record, id, git_path(git, tab + 1), prefix));
    }
    return origin;
}

/* ---- Changes. */

/* A submodule counts by its commit and its edits, whatever .gitmodules says is to be ignored. */
static const char DIFF_OPTIONS[] = "-z --no-renames --ignore-submodules=untracked";

/* `record` is ":MODE MODE ID ID STATUS". */
static void add_change(struct run *run, const char *record, const char *path,
                       const char *old_prefix, file_change_list *changes)
{
    const char *new_mode = next_word(record);
    const char *old_id = next_word(new_mode);
    const char *new_id = next_word(old_id);
    /* A submodule with edits is listed with its old commit twice. Its files are on the disk. */
    if (text_starts_with(new_mode, "160") && strncmp(old_id, new_id, strcspn(old_id, " ")) == 0)
        new_id = "0";
    struct file_change change = {path, file_of(&run->git, record + 1, old_id, path, old_prefix),
                                 file_of(&run->git, new_mode, new_id, path, NULL)};
    if (change.before || change.after)
        PUSH(run->arena, changes, change);
}

void check_merged(struct run *run, const char *path, struct exclusion exclusion)
{
    if (is_schema_path(path) ? excludes(exclusion, path)
                             : !text_equal(path_name(path), CONFIG_NAME))
        return;
    const char *name = run_name(run, path);
    RUN_FAIL(run, "%s is unmerged: it has a conflict that is not yet resolved", name);
    RUN_HELP(run, "resolve it and run `git add -- %s`", shell_quote(run->arena, name));
}

file_change_list revision_diff(struct run *run, struct raw_diff diff)
{
    file_change_list changes = {0};
    if (text_equal(diff.from, diff.to) || has_failed(run))
        return changes;
    const char *index = diff.is_staged ? "--cached --ita-invisible-in-index " : "";
    struct git_output output =
        diff.to ? git_run(&run->git, "diff-tree -r %s %s %s --", DIFF_OPTIONS, diff.from, diff.to)
                : git_run(&run->git, "diff-index %s%s %s --", index, DIFF_OPTIONS, diff.from);
    for (size_t i = 0; i + 1 < output.records.count; i += 2) {
        const char *record = output.records.items[i];
        const char *path = git_path(&run->git, output.records.items[i + 1]);
        if (text_ends_with(record, "U"))
            check_merged(run, path, diff.exclusion);
        else
            add_change(run, record, path, diff.old_prefix, &changes);
    }
    return changes;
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

commit_list revision_history(struct run *run, const char *commit, const char *limit)
{
    commit_list commits = {0};
    struct git_output log = git_run(&run->git,
                                    "log --first-parent -m --raw %s --no-abbrev --no-color "
                                    "--no-show-signature --format=%%ct,%%P %s%s%s --",
                                    DIFF_OPTIONS, limit, *limit ? " " : "", commit);
    for (size_t i = 0; i < log.records.count; i++) {
        const char *record = log.records.items[i] + strspn(log.records.items[i], "\n");
        if (*record != ':') {
            PUSH(run->arena, &commits, commit_of(run->arena, record));
        } else if (++i < log.records.count && commits.count > 0) {
            const char *listed = log.records.items[i];
            struct commit *latest = &commits.items[commits.count - 1];
            if (is_importable(listed) || text_starts_with(record, ":160"))
                add_change(run, record, git_path(&run->git, listed), latest->parent,
                           &latest->changes);
        }
    }
    return commits;
}

/* ---- Submodules. */

static struct origin *list_submodule(struct run *run, const struct file *submodule)
{
    const char *name = run_name(run, submodule->path);
    if (!submodule->object) {
        struct origin *checkout = folder_origin(run, name, submodule->path);
        folder_fill(checkout, (struct folder_search){0});
        checkout->folder = NULL; /* as in a commit, only what is listed is found */
        return checkout;
    }
    struct git *git = TABLE_ENSURE(run->arena, &run->submodules, submodule->path, struct git);
    if (!git->run)
        *git = (struct git){run, name, .is_submodule = true, .root = submodule->path};
    const char *commit = git_abbreviate(run->arena, submodule->object);
    /* The old side's files are named after their commit, as the submodule itself is. */
    const char *prefix =
        text_equal(submodule->name, name) ? NULL : arena_printf(run->arena, "%s@%s", name, commit);
    struct origin *origin = revision_origin(git, submodule->object, prefix);
    if (has_failed(run)) {
        error_set(run->error,
                  "the submodule %s defines types, and its commit %s is not in this clone", name,
                  commit);
        error_set_help(run->error,
                       "run `git submodule update --init`, and then `git -C %s fetch origin %s`",
                       shell_quote(run->arena, name), submodule->object);
    }
    return origin;
}

const struct origin *submodule_origin(struct run *run, const struct file *submodule)
{
    struct origin *origin = table_get_pair(&run->submodule_origins, submodule, NULL);
    if (origin || has_failed(run))
        return origin ? origin : origin_new(run, NULL, submodule->path);
    origin = list_submodule(run, submodule);
    file_list own = origin->files;
    FOR_EACH (const struct file *file, own) {
        /* A submodule of its own that is not checked out supplies no type to either side. */
        if (file->kind != FILE_SUBMODULE || !disk_exists(path_join(run->arena, file->path, ".git")))
            continue;
        const struct origin *inner = submodule_origin(run, file);
        FOR_EACH (const struct file *nested, inner->files)
            origin_add(origin, nested);
    }
    if (!has_failed(run))
        *table_slot_pair(run->arena, &run->submodule_origins, submodule, NULL) = origin;
    return origin;
}

const struct file *submodule_holding(const struct origin *origin, const char *path)
{
    for (const char *at = path; strlen(at) > 1; at = path_folder(origin->run->arena, at)) {
        const struct file *holder = table_get(&origin->by_path, at);
        if (holder && holder->kind == FILE_SUBMODULE)
            return holder;
    }
    return NULL;
}

bool submodule_has_left(struct run *run, const struct file *submodule)
{
    struct git git = {run, submodule->path, .is_submodule = true, .cache = run->cache};
    string_list commits = git_try(&git, "rev-parse HEAD");
    return commits.count > 0 && !text_equal(commits.items[0], submodule->object);
}
