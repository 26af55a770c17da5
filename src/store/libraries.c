#include "store/workspace.h"

#include "os/path.h"
#include "store/git/git.h"

#include <errno.h>

struct librarian {
    struct workspace *workspace;
    struct run *run;
    struct library_search search;
    document_list documents;
    struct table by_path; /* the libraries among the documents */
    struct error *error;
};

/* One file or folder that defines types. */
struct shelf {
    const char *path, *name;
    const struct policy *policy;
    bool is_for_all;          /* else only for the schemas of the policy's configuration */
    const string_list *globs; /* that its files must match; or NULL */
};

static bool test_excluded(void *context, const char *path, bool *is_excluded, struct error *error)
{
    (void)error;
    *is_excluded = globs_cover(context, path);
    return true;
}

/* "exclude" applies inside a folder of types, unless it covers the whole folder: naming that with
 * -I or "typePaths" then wins. */
static struct exclusion exclusion_of(struct arena *arena, struct shelf shelf)
{
    const string_list *globs = &shelf.policy->config->exclude;
    bool is_named = !shelf.globs && (globs_cover(globs, shelf.path) ||
                                     globs_cover(globs, path_join(arena, shelf.path, "*.avsc")));
    return (struct exclusion){is_named ? NULL : test_excluded, (void *)globs};
}

static void take_if_on(struct arena *arena, struct shelf shelf, struct exclusion exclusion,
                       const struct file *file, file_list *files)
{
    const char *inside = file->kind == FILE_REGULAR ? path_below(shelf.path, file->path) : NULL;
    if (inside && (!*inside || is_schema_path(inside)) &&
        !(exclusion.test && globs_cover(exclusion.context, file->path)))
        PUSH(arena, files, file);
}

/* A submodule that is the same on both sides is taken from the disk, like any other folder. */
static bool is_bumped(const struct librarian *librarian, struct shelf shelf,
                      const struct file *file)
{
    const struct origin *other = librarian->search.other;
    if (file->kind != FILE_SUBMODULE || !other ||
        (!path_below(file->path, shelf.path) && !path_below(shelf.path, file->path)))
        return false;
    const struct file *twin = origin_find(other, file->path);
    return !twin || !text_equal(twin->object, file->object);
}

/* `bumped` gets the paths of the submodules whose commit differs between the sides. Their files
 * must not also be taken from the disk. */
static bool list_versioned(struct librarian *librarian, struct shelf shelf, file_list *files,
                           string_list *bumped)
{
    struct arena *arena = librarian->run->arena;
    struct exclusion exclusion = exclusion_of(arena, shelf);
    const file_list *all = &librarian->search.origin->files;
    FOR_EACH (const struct file *file, *all) {
        file_list inner = {0};
        take_if_on(arena, shelf, exclusion, file, files);
        if (!is_bumped(librarian, shelf, file))
            continue;
        if (!submodule_list(librarian->run, file, &inner, librarian->error))
            return false;
        PUSH(arena, bumped, file->path);
        for (size_t j = 0; j < inner.count; j++)
            take_if_on(arena, shelf, exclusion, inner.items[j], files);
    }
    return true;
}

static bool list_on_disk(struct librarian *librarian, struct shelf shelf, file_list *files)
{
    struct arena *arena = librarian->run->arena;
    if (disk_is_regular(shelf.name))
        PUSH(arena, files, file_new(arena, shelf.path, shelf.name, shelf.name));
    struct folder_search search = {
        .name = shelf.name, .path = shelf.path, .exclusion = exclusion_of(arena, shelf)};
    return !disk_is_folder(shelf.name) ||
           folder_list(librarian->run, search, files, librarian->error);
}

static bool is_versioned(const struct librarian *librarian, const string_list *bumped,
                         const char *path)
{
    const struct origin *const origins[] = {librarian->search.origin, librarian->search.other};
    for (size_t i = 0; i < bumped->count; i++)
        if (path_below(bumped->items[i], path))
            return true;
    for (size_t i = 0; i < COUNT_OF(origins); i++) {
        const struct file *file = origins[i] ? origin_find(origins[i], path) : NULL;
        if (file && file->kind == FILE_REGULAR)
            return !origins[i]->folder || table_get(&origins[i]->by_path, path);
    }
    return false;
}

/* A link inside a shelf may lead to files that git has under their own paths. */
static const struct file *as_this_side_has_it(const struct librarian *librarian,
                                              const struct file *on_disk)
{
    const struct origin *origin = librarian->search.origin;
    const struct file *target = origin && !origin->folder
                                    ? origin_find(origin, links_resolve(origin, on_disk->path))
                                    : NULL;
    return target && target->kind == FILE_REGULAR
               ? file_through_link(librarian->run->arena, target, on_disk->path)
               : on_disk;
}

static bool list_shelf(struct librarian *librarian, struct shelf shelf, file_list *files)
{
    struct arena *arena = librarian->run->arena;
    const struct origin *origin = librarian->search.origin;
    string_list bumped = {0};
    file_list on_disk = {0};
    if (origin && !list_versioned(librarian, shelf, files, &bumped))
        return false;
    /* A folder's own listing leaves out what is excluded, so its copy of the shelf is searched. A
     * configured shelf beside the folder has such a copy too. */
    const char *inside =
        origin && origin->folder && (!shelf.is_for_all || path_below(origin->top, shelf.path))
            ? path_relative(arena, origin->top, shelf.path)
            : NULL;
    struct shelf copy = shelf;
    copy.name = inside ? path_join(arena, origin->folder, *inside ? inside : ".") : NULL;
    if (inside && text_starts_with(inside, "../"))
        copy.name = run_name(librarian->run, run_path(librarian->run, copy.name));
    if (inside && disk_exists(copy.name))
        return list_on_disk(librarian, copy, files);
    if (!list_on_disk(librarian, shelf, &on_disk))
        return false;
    FOR_EACH (const struct file *file, on_disk)
        if (!is_versioned(librarian, &bumped, file->path))
            PUSH(arena, files, as_this_side_has_it(librarian, file));
    return true;
}

/* git knows the files behind a link only by their own paths, and each side has its own link. */
static struct shelf behind_links(const struct librarian *librarian, struct shelf shelf)
{
    const struct origin *origin = librarian->search.origin;
    const char *path = origin && !shelf.globs ? links_resolve(origin, shelf.path) : shelf.path;
    if (!text_equal(path, shelf.path)) {
        shelf.path = path;
        shelf.name = run_name(librarian->run, path);
    }
    return shelf;
}

/* A file that already has a document is not added again. If it is a library, this configuration may
 * now use it too. */
static bool add_shelf(struct librarian *librarian, struct shelf shelf)
{
    struct arena *arena = librarian->run->arena;
    file_list listed = {0};
    file_list files = {0};
    if (!list_shelf(librarian, behind_links(librarian, shelf), &listed))
        return false;
    FOR_EACH (const struct file *file, listed) {
        const char *path = file->path;
        if (shelf.globs && !globs_cover(shelf.globs, path))
            continue;
        void **borrowers = table_slot(arena, &librarian->by_path, path);
        if (!*borrowers)
            PUSH(arena, &files, file);
        table_add_pair(arena, table_fill(arena, borrowers, sizeof(struct table)),
                       shelf.policy->config, NULL);
    }
    if (!documents_read(librarian->workspace, &files, librarian->error))
        return false;
    FOR_EACH (const struct file *file, files) {
        struct document *library = document_copy(arena, document_of(librarian->workspace, file));
        library->policy = shelf.policy;
        library->is_library = true;
        library->consumer = workspace_consumer(librarian->workspace, shelf.policy, library->path);
        library->borrowers =
            shelf.is_for_all ? NULL : table_get(&librarian->by_path, library->path);
        PUSH(arena, &librarian->documents, library);
    }
    return true;
}

static bool add_path(struct librarian *librarian, const struct policy *policy, const char *path,
                     const string_list *globs)
{
    return add_shelf(librarian, (struct shelf){.path = path,
                                               .name = run_name(librarian->run, path),
                                               .policy = policy,
                                               .globs = globs});
}

/* The deepest folder, or the one file, that holds all that an absolute glob can match. */
static const char *glob_base(struct arena *arena, const char *glob, const char *config_folder)
{
    size_t plain = strcspn(glob, "*?\\");
    if (!glob[plain])
        return glob;
    const char *base = path_folder(arena, arena_copy(arena, glob, plain));
    return glob[plain] == '\\' && path_below(base, config_folder) ? config_folder : base;
}

static bool add_configured(struct librarian *librarian, const struct policy *policy)
{
    const struct config *config = policy->config;
    bool done = true;
    for (size_t i = 0; done && i < config->type_paths.count; i++)
        done = add_path(librarian, policy, config->type_paths.items[i], NULL);
    for (size_t i = 0; done && librarian->search.takes_shared && i < config->shared.count; i++)
        done = add_path(librarian, policy,
                        glob_base(librarian->run->arena, config->shared.items[i], config->folder),
                        &config->shared);
    return done;
}

static bool add_libraries(struct librarian *librarian, document_list own)
{
    struct run *run = librarian->run;
    const string_list *includes = &librarian->workspace->options->includes;
    const struct policy *first = own.items[0]->policy;
    FOR_EACH (const struct document *document, own)
        table_fill(run->arena, table_slot(run->arena, &librarian->by_path, document->path),
                   sizeof(struct table));
    FOR_EACH (const char *include, *includes)
        if (!add_shelf(librarian,
                       (struct shelf){run_path(run, include), include, first, true, NULL}))
            return false;
    struct table seen = {0};
    FOR_EACH (const struct document *document, own)
        if (table_add_pair(run->arena, &seen, document->policy->config, NULL) &&
            !add_configured(librarian, document->policy))
            return false;
    return !librarian->search.folder || add_path(librarian, first, librarian->search.folder, NULL);
}

static bool lacks_type(const struct snapshot *snapshot, const struct document *document)
{
    const struct outline *outline = &document->outline;
    for (size_t i = 0; !outline->is_idl && i < outline->needs.count; i++) {
        struct need need = outline->needs.items[i];
        if (!nearest_definer(snapshot, document, need.name) &&
            !(need.fallback && nearest_definer(snapshot, document, need.fallback)))
            return true;
    }
    return false;
}

/* `check` finds a type anywhere, so a run on a few files must too. That may mean reading thousands
 * of files, so it is the last resort. */
static bool add_neighbours(struct librarian *librarian)
{
    struct arena *arena = librarian->run->arena;
    const struct snapshot *snapshot = snapshot_new(arena, librarian->documents);
    struct table seen = {0};
    const char *everything = "/**";
    FOR_EACH (const struct document *document, snapshot->documents) {
        const struct config *config = document->policy->config;
        if (config->source && !table_get_pair(&seen, config, NULL) &&
            lacks_type(snapshot, document) && table_add_pair(arena, &seen, config, NULL) &&
            !add_path(librarian, document->policy, config->folder,
                      &(string_list){&everything, 1, 1}))
            return false;
    }
    return true;
}

const struct snapshot *snapshot_with_libraries(struct workspace *workspace, document_list documents,
                                               struct library_search search, struct error *error)
{
    struct librarian librarian = {workspace, workspace->run, search, documents, {0}, error};
    bool has_place = search.takes_shared || search.folder || workspace->options->includes.count > 0;
    bool has_need =
        workspace->options->reads_all_libraries && documents.count > 0 && !search.folder;
    FOR_EACH (const struct document *document, documents) {
        has_place |= document->policy->config->type_paths.count > 0;
        has_need |= document->outline.needs.count > 0;
    }
    if ((has_place && has_need && !add_libraries(&librarian, documents)) ||
        (search.takes_neighbours && has_need && !add_neighbours(&librarian)) ||
        !imports_load(workspace, &librarian.documents, search, error))
        return NULL;
    return snapshot_new(workspace->run->arena, librarian.documents);
}

static bool check_exists(const struct workspace *workspace, const char *name, struct error *error)
{
    if (disk_is_regular(name) || disk_is_folder(name))
        return true;
    /* A sparse checkout leaves out folders that git has. */
    const char *path = run_path(workspace->run, name);
    for (size_t i = 0; workspace->origin && i < workspace->origin->files.count; i++)
        if (path_below(path, workspace->origin->files.items[i]->path))
            return true;
    return FAIL(error, "cannot read %s: %s", name, strerror(disk_exists(name) ? ENOTDIR : ENOENT));
}

bool libraries_check(const struct workspace *workspace, const struct policy *policy,
                     struct error *error)
{
    const struct config *config = policy->config;
    FOR_EACH (const char *include, workspace->options->includes)
        if (!check_exists(workspace, include, error))
            return false;
    FOR_EACH (const char *type_path, config->type_paths)
        if (!check_exists(workspace, run_name(workspace->run, type_path), error))
            return FAIL_HELP(error, "it is named by \"typePaths\" in %s", config->source->name);
    return true;
}

bool is_library_path(const struct workspace *workspace, const struct policy *policy,
                     const char *path)
{
    const string_list *includes = &workspace->options->includes;
    FOR_EACH (const char *include, *includes)
        if (path_below(run_path(workspace->run, include), path))
            return true;
    FOR_EACH (const char *type_path, policy->config->type_paths)
        if (path_below(type_path, path))
            return true;
    return false;
}
