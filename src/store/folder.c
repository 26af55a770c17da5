/* Finds the schemas in a folder. */
#include "store/git/git.h"

#include "config/platform.h"
#include "os/path.h"

#include <errno.h>

struct lister {
    struct arena *arena;
    const struct folder_search *search;
    const struct disk_status *skipped;
    struct table ignored; /* by path */
    file_list *files;
    struct error *error;
};

/* A file or a folder that the search has met, and the folders that it is in. */
struct visit {
    const char *name, *path;
    struct disk_status status;
    const struct visit *parent;
};

static bool list_name(const struct lister *lister, const struct visit *parent, const char *name,
                      bool is_regular);

static bool list_folder(const struct lister *lister, const struct visit *folder)
{
    if (folder->parent && lister->skipped && disk_status_is_same(lister->skipped, &folder->status))
        return true;
    for (const struct visit *outer = folder->parent; outer; outer = outer->parent) {
        if (disk_status_is_same(&outer->status, &folder->status)) {
            error_set(lister->error, "%s is a loop of symbolic links: it leads back to %s",
                      folder->name, outer->name);
            return FAIL_HELP(lister->error,
                             "remove the link, or add it to \"exclude\" in " CONFIG_NAME);
        }
    }
    string_list names = {0};
    struct table regular = {0};
    if (!disk_list(lister->arena, folder->name, &names, &regular))
        return FAIL(lister->error, "cannot read %s: %s", folder->name, strerror(errno));
    SORT(&names, compare_strings);
    FOR_EACH (const char *name, names)
        if (!list_name(lister, folder, name, table_get(&regular, name)))
            return false;
    return true;
}

static bool list_name(const struct lister *lister, const struct visit *parent, const char *name,
                      bool is_regular)
{
    struct visit visit = {.name = path_join(lister->arena, parent->name, name),
                          .path = path_join(lister->arena, parent->path, name),
                          .status.kind = DISK_REGULAR,
                          .parent = parent};
    bool is_wanted = is_schema_path(name) ||
                     (lister->search->takes_json && *name != '.' && text_ends_with(name, ".json"));
    bool is_hidden = *name == '.' && (!lister->search->takes_hidden || text_equal(name, ".git"));
    bool is_excluded;
    if (table_get(&lister->ignored, visit.path) || (is_hidden && !is_wanted))
        return true;
    if (!exclusion_test(lister->search->exclusion, visit.path, &is_excluded, lister->error))
        return false;
    /* A folder with a configuration of its own obeys that, and not the one that excludes it. */
    if (is_excluded && !disk_exists(path_join(lister->arena, visit.name, CONFIG_NAME)))
        return true;
    if (!is_regular && !disk_status(visit.name, &visit.status))
        return (errno == ENOENT && (!is_wanted || *name == '.')) ||
               FAIL(lister->error, "cannot read %s: %s", visit.name, strerror(errno));
    if (visit.status.kind == DISK_FOLDER)
        return is_hidden || list_folder(lister, &visit);
    if (!is_wanted)
        return true;
    if (visit.status.kind != DISK_REGULAR)
        return FAIL(lister->error, "cannot read %s: it is not a regular file", visit.name);
    PUSH(lister->arena, lister->files, file_new(lister->arena, visit.path, visit.name, visit.name));
    return true;
}

/* Empty outside a repository, without git, and for a folder that is itself ignored: git then lists
 * "./", or fails. */
static struct table ignored_paths(struct run *run, const struct visit *top)
{
    struct table ignored = {0};
    struct git git = {.arena = run->arena, .folder = top->name, .cache = run->cache};
    struct error unused;
    if (!disk_find_above(run->arena, run_path(run, top->name), ".git"))
        return ignored;
    const struct git_output *output =
        git_run(&git, "ls-files -z --others --ignored --exclude-standard --directory", &unused);
    for (size_t i = 0; output && i < output->records.count; i++) {
        const char *listed = output->records.items[i];
        if (text_equal(listed, "./"))
            return (struct table){0};
        table_add(run->arena, &ignored, path_resolve(run->arena, top->path, listed));
    }
    return ignored;
}

bool folder_list(struct run *run, struct folder_search search, file_list *files,
                 struct error *error)
{
    struct visit top = {.name = search.name,
                        .path = search.path ? search.path : run_path(run, search.name)};
    if (!disk_status(search.name, &top.status))
        return FAIL(error, "cannot read %s: %s", search.name, strerror(errno));

    struct disk_status skipped;
    struct lister lister = {run->arena, &search, NULL, ignored_paths(run, &top), files, error};
    if (search.skipped && disk_status(search.skipped, &skipped))
        lister.skipped = &skipped;
    return list_folder(&lister, &top);
}

struct origin *folder_origin(struct run *run, const char *name, const char *top)
{
    struct origin *origin = origin_new(run, name, top);
    origin->folder = name;
    return origin;
}

bool folder_fill(struct origin *origin, struct folder_search search, struct error *error)
{
    file_list files = {0};
    search.name = origin->folder;
    search.path = origin->top;
    if (!folder_list(origin->run, search, &files, error))
        return false;
    FOR_EACH (const struct file *file, files)
        origin_add(origin, file);
    return true;
}

/* A Java project has folders called main. So a name is taken as a revision first, unless it is
 * written like a path. */
bool names_folder(struct run *run, const char *name)
{
    if (!name || !disk_is_folder(name))
        return false;
    struct error unused;
    const char *commit = NULL;
    return is_one_of(*path_from_system(run->arena, name), "./") || !run->repository ||
           !git_open(&run->git, &unused) || !git_find_commit(&run->git, name, &commit, &unused) ||
           !commit;
}
