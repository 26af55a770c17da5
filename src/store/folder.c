/* Finds the schemas in a folder. */
#include "store/git/git.h"

#include "config/platform.h"
#include "os/path.h"

#include <errno.h>

struct lister {
    struct run *run;
    const struct folder_search *search;
    const struct disk_status *skipped;
    struct table ignored; /* by path */
    file_list files;
};

/* A file or a folder that the search has met, and the folders that it is in. */
struct visit {
    const char *name, *path;
    struct disk_status status;
    const struct visit *parent;
};

static void list_name(struct lister *lister, const struct visit *parent, const char *name,
                      bool is_regular);

static void list_folder(struct lister *lister, const struct visit *folder)
{
    struct run *run = lister->run;
    if (folder->parent && lister->skipped && disk_status_is_same(lister->skipped, &folder->status))
        return;
    for (const struct visit *outer = folder->parent; outer; outer = outer->parent) {
        if (disk_status_is_same(&outer->status, &folder->status)) {
            RUN_FAIL(run, "%s is a loop of symbolic links: it leads back to %s", folder->name,
                     outer->name);
            RUN_HELP(run, "remove the link, or add it to \"exclude\" in " CONFIG_NAME);
        }
    }
    string_list names = {0};
    struct table regular = {0};
    if (!disk_list(run->arena, folder->name, &names, &regular))
        RUN_FAIL(run, "cannot read %s: %s", folder->name, strerror(errno));
    SORT(&names, compare_strings);
    FOR_EACH (const char *name, names)
        if (!has_failed(run))
            list_name(lister, folder, name, table_get(&regular, name));
}

static void list_name(struct lister *lister, const struct visit *parent, const char *name,
                      bool is_regular)
{
    struct arena *arena = lister->run->arena;
    struct visit visit = {.name = path_join(arena, parent->name, name),
                          .path = path_join(arena, parent->path, name),
                          .status.kind = DISK_REGULAR,
                          .parent = parent};
    bool is_wanted = is_schema_path(name) ||
                     (lister->search->takes_json && *name != '.' && text_ends_with(name, ".json"));
    bool is_hidden = *name == '.' && (!lister->search->takes_hidden || text_equal(name, ".git"));
    if (table_get(&lister->ignored, visit.path) || (is_hidden && !is_wanted))
        return;
    bool is_excluded = excludes(lister->search->exclusion, visit.path);
    /* A folder with a configuration of its own obeys that, and not the one that excludes it. */
    if ((is_excluded && !disk_exists(path_join(arena, visit.name, CONFIG_NAME))) ||
        has_failed(lister->run))
        return;
    if (!is_regular && !disk_status(visit.name, &visit.status)) {
        if (errno != ENOENT || (is_wanted && *name != '.'))
            RUN_FAIL(lister->run, "cannot read %s: %s", visit.name, strerror(errno));
    } else if (visit.status.kind == DISK_FOLDER) {
        if (!is_hidden)
            list_folder(lister, &visit);
    } else if (is_wanted && visit.status.kind == DISK_REGULAR) {
        PUSH(arena, &lister->files, file_new(arena, visit.path, visit.name, visit.name));
    } else if (is_wanted) {
        RUN_FAIL(lister->run, "cannot read %s: it is not a regular file", visit.name);
    }
}

/* Empty outside a repository, without git, and for a folder that is itself ignored: git then lists
 * "./", or fails. */
static struct table ignored_paths(struct run *run, const struct visit *top)
{
    struct table ignored = {0};
    struct git git = {run, top->name, .cache = run->cache};
    if (!disk_find_above(run->arena, run_path(run, top->name), ".git"))
        return ignored;
    string_list names =
        git_try(&git, "ls-files -z --others --ignored --exclude-standard --directory");
    FOR_EACH (const char *name, names)
        table_add(run->arena, &ignored, path_resolve(run->arena, top->path, name));
    return string_list_has(&names, "./") ? (struct table){0} : ignored;
}

file_list folder_list(struct run *run, struct folder_search search)
{
    struct visit top = {.name = search.name,
                        .path = search.path ? search.path : run_path(run, search.name)};
    if (!disk_status(search.name, &top.status))
        RUN_FAIL(run, "cannot read %s: %s", search.name, strerror(errno));

    struct disk_status skipped;
    struct lister lister = {run, &search, .ignored = ignored_paths(run, &top)};
    if (search.skipped && disk_status(search.skipped, &skipped))
        lister.skipped = &skipped;
    list_folder(&lister, &top);
    return lister.files;
}

struct origin *folder_origin(struct run *run, const char *name, const char *top)
{
    struct origin *origin = origin_new(run, name, top);
    origin->folder = name;
    return origin;
}

void folder_fill(struct origin *origin, struct folder_search search)
{
    search.name = origin->folder;
    search.path = origin->top;
    file_list files = folder_list(origin->run, search);
    FOR_EACH (const struct file *file, files)
        origin_add(origin, file);
}

/* A Java project has folders called main. So a name is taken as a revision first, unless it is
 * written like a path. */
bool names_folder(struct run *run, const char *name)
{
    if (!name || !disk_is_folder(name))
        return false;
    struct error unused;
    struct error *own = run_divert(run, &unused);
    bool is_folder =
        is_one_of(*path_from_system(run->arena, name), "./") || !commit_named(run, name);
    run->error = own;
    return is_folder;
}
