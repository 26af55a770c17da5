/* Reads the files that only define types for others: those under -I, "typePaths" and "shared", and
 * those that IDL imports. */
#include "store/workspace.h"

#include "os/path.h"
#include "store/git/git.h"

#include <errno.h>

/* A link to a folder above it gives a file endless paths. */
enum {
    MOST_PATHS_OF_A_FILE = 8
};

struct librarian {
    struct workspace *workspace;
    struct run *run;
    struct library_search search;
    const struct snapshot *own; /* the documents that want the types */
    document_list documents;    /* those, and then the libraries */
    struct table borrowers;     /* by a library's path: the configurations that may use it */
    struct table path_counts;   /* by an imported file's real path */
    struct table checkouts;     /* by path: what is_submodule_in_git has found */
};

static struct document *add_library(struct librarian *librarian, const struct file *file,
                                    const struct policy *policy)
{
    struct arena *arena = librarian->run->arena;
    struct document *library = document_copy(arena, document_of(librarian->workspace, file));
    library->policy = policy;
    library->is_library = true;
    PUSH(arena, &librarian->documents, library);
    return library;
}

static const struct snapshot *snapshot_so_far(const struct librarian *librarian)
{
    return librarian->documents.count == librarian->own->documents.count
               ? librarian->own
               : snapshot_new(librarian->run->arena, librarian->documents);
}

/* A submodule is taken from the disk, like any other folder, if both sides and its checkout are at
 * one commit. */
static bool is_submodule_in_git(struct librarian *librarian, const struct file *file)
{
    if (!file || file->kind != FILE_SUBMODULE || !librarian->search.other)
        return false;
    const struct file *twin = origin_find(librarian->search.other, file->path);
    struct arena *arena = librarian->run->arena;
    bool is_asked = table_get(&librarian->checkouts, file->path) != NULL;
    bool *differs = TABLE_ENSURE(arena, &librarian->checkouts, file->path, bool);
    if (!is_asked)
        *differs = !twin || !text_equal(twin->object, file->object) ||
                   submodule_has_left(librarian->run, file);
    return *differs;
}

/* ---- The files and folders that are named as sources of types. */

struct shelf {
    const char *path, *name;
    const struct policy *policy;
    bool is_for_all;          /* else only for the schemas of the policy's configuration */
    const string_list *globs; /* that its files must match; or NULL */
    string_list excluded;     /* globs */
};

static file_list list_on_disk(struct run *run, struct shelf shelf)
{
    file_list files = {0};
    if (disk_is_folder(shelf.name))
        return folder_list(run, (struct folder_search){shelf.name, shelf.path,
                                                       .exclusion.globs = &shelf.excluded});
    if (disk_is_regular(shelf.name))
        PUSH(run->arena, &files, file_new(run->arena, shelf.path, shelf.name, shelf.name));
    return files;
}

static bool is_on(const struct shelf *shelf, const struct file *file)
{
    const char *inside = file->kind == FILE_REGULAR ? path_below(shelf->path, file->path) : NULL;
    return inside && (!*inside || is_schema_path(inside)) &&
           !globs_cover(&shelf->excluded, file->path);
}

static void list_versioned(struct librarian *librarian, struct shelf shelf, file_list *files)
{
    struct arena *arena = librarian->run->arena;
    FOR_EACH (const struct file *file, librarian->search.origin->files) {
        if (is_on(&shelf, file))
            PUSH(arena, files, file);
        if (file->kind != FILE_SUBMODULE ||
            (!path_below(file->path, shelf.path) && !path_below(shelf.path, file->path)) ||
            !is_submodule_in_git(librarian, file))
            continue;
        const struct origin *submodule = submodule_origin(librarian->run, file);
        FOR_EACH (const struct file *inner, submodule->files)
            if (is_on(&shelf, inner))
                PUSH(arena, files, inner);
    }
}

/* Whether either side has a say on the file, so that the disk has none. */
static bool is_versioned(struct librarian *librarian, const char *path)
{
    const struct origin *const origins[] = {librarian->search.origin, librarian->search.other};
    if (librarian->checkouts.count > 0 &&
        is_submodule_in_git(librarian, submodule_holding(origins[0], path)))
        return true;
    for (size_t i = 0; i < COUNT_OF(origins); i++) {
        const struct file *file = origins[i] ? origin_find(origins[i], path) : NULL;
        if (file && file->kind == FILE_REGULAR)
            return !origins[i]->folder || table_get(&origins[i]->by_path, path);
    }
    return false;
}

/* A folder's own listing leaves out what is excluded, so its copy of the shelf is searched. A
 * configured shelf beside the folder has such a copy too. NULL if there is none. */
static const char *copy_in_folder(const struct origin *origin, struct shelf shelf)
{
    if (!origin || !origin->folder || (shelf.is_for_all && !path_below(origin->top, shelf.path)))
        return NULL;
    const char *inside = path_relative(origin->run->arena, origin->top, shelf.path);
    const char *name = path_join(origin->run->arena, origin->folder, inside);
    if (text_starts_with(inside, "../"))
        name = run_name(origin->run, run_path(origin->run, name));
    return disk_exists(name) ? name : NULL;
}

static void list_shelf(struct librarian *librarian, struct shelf shelf, file_list *files)
{
    struct arena *arena = librarian->run->arena;
    const struct origin *origin = librarian->search.origin;
    /* git knows the files behind a link only by their own paths, and each side has its own link. */
    const char *real = origin && !shelf.globs ? links_resolve(origin, shelf.path) : shelf.path;
    if (!shelf.name || !text_equal(real, shelf.path))
        shelf.name = run_name(librarian->run, real);
    shelf.path = real;
    /* "exclude" applies inside the shelf, unless it covers all that -I or "typePaths" names. */
    const string_list *exclude = &shelf.policy->config->exclude;
    if (shelf.globs ||
        !(globs_cover(exclude, real) || globs_cover(exclude, path_join(arena, real, "*.avsc"))))
        shelf.excluded = *exclude;

    if (origin)
        list_versioned(librarian, shelf, files);
    const char *copy = copy_in_folder(origin, shelf);
    shelf.name = copy ? copy : shelf.name;
    file_list on_disk = list_on_disk(librarian->run, shelf);
    FOR_EACH (const struct file *file, on_disk) {
        if (!copy && is_versioned(librarian, file->path))
            continue;
        /* A link inside a shelf may lead to files that git has under their own paths. */
        const struct file *target = origin && !origin->folder
                                        ? origin_find(origin, links_resolve(origin, file->path))
                                        : NULL;
        PUSH(arena, files,
             target && target->kind == FILE_REGULAR ? file_through_link(arena, target, file->path)
                                                    : file);
    }
}

/* A file that already has a document is not added again. If it is a library, this configuration may
 * now use it too. */
static void add_shelf(struct librarian *librarian, struct shelf shelf)
{
    struct arena *arena = librarian->run->arena;
    file_list listed = {0};
    file_list files = {0};
    list_shelf(librarian, shelf, &listed);
    FOR_EACH (const struct file *file, listed) {
        if (shelf.globs && !globs_cover(shelf.globs, file->path))
            continue;
        struct table *borrowers =
            TABLE_ENSURE(arena, &librarian->borrowers, file->path, struct table);
        if (borrowers->count == 0 && !snapshot_find(librarian->own, file->path))
            PUSH(arena, &files, file);
        table_add_pair(arena, borrowers, shelf.policy->config, NULL);
    }
    documents_read(librarian->workspace, &files);
    if (has_failed(librarian->run))
        return;
    FOR_EACH (const struct file *file, files) {
        struct document *library = add_library(librarian, file, shelf.policy);
        library->consumer = workspace_consumer(librarian->workspace, shelf.policy, file->path);
        library->borrowers = shelf.is_for_all ? NULL : table_get(&librarian->borrowers, file->path);
    }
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

static void add_configured(struct librarian *librarian, const struct policy *policy)
{
    const struct config *config = policy->config;
    FOR_EACH (const char *path, config->type_paths)
        add_shelf(librarian, (struct shelf){.path = path, .policy = policy});
    if (librarian->search.takes_shared)
        FOR_EACH (const char *glob, config->shared)
            add_shelf(librarian,
                      (struct shelf){glob_base(librarian->run->arena, glob, config->folder),
                                     .policy = policy, .globs = &config->shared});
}

static void add_shelves(struct librarian *librarian)
{
    struct run *run = librarian->run;
    const struct policy *first = librarian->documents.count > 0
                                     ? librarian->documents.items[0]->policy
                                     : librarian->workspace->policy;
    FOR_EACH (const char *name, librarian->workspace->options->includes)
        add_shelf(librarian, (struct shelf){run_path(run, name), name, first, .is_for_all = true});
    if (librarian->own->documents.count == 0) {
        add_configured(librarian, first);
        return;
    }
    struct table seen = {0};
    FOR_EACH (const struct document *document, librarian->own->documents)
        if (table_add_pair(run->arena, &seen, document->policy->config, NULL))
            add_configured(librarian, document->policy);
    if (librarian->search.folder)
        add_shelf(librarian, (struct shelf){.path = librarian->search.folder, .policy = first});
}

static bool lacks_type(const struct snapshot *snapshot, const struct document *document)
{
    FOR_EACH (struct need need, document->outline.needs)
        if (!need_definer(snapshot, document, need))
            return true;
    return false;
}

/* `check` finds a type anywhere, so a run on a few files must too. That may mean reading thousands
 * of files, so it is the last resort. */
static void add_neighbours(struct librarian *librarian)
{
    const struct snapshot *snapshot = snapshot_so_far(librarian);
    struct table seen = {0};
    const string_list everything = {(const char *[]){"/**"}, 1, 1};
    FOR_EACH (const struct document *document, snapshot->documents) {
        const struct config *config = document->policy->config;
        if (!config->source || document->outline.is_idl || table_get_pair(&seen, config, NULL) ||
            !lacks_type(snapshot, document))
            continue;
        table_add_pair(librarian->run->arena, &seen, config, NULL);
        add_shelf(librarian,
                  (struct shelf){config->folder, .policy = document->policy, .globs = &everything});
    }
}

/* ---- The files that IDL imports. One that is not found is no failure here: it becomes a problem
 * of the file that has the import. */

static bool has_too_many_paths(struct librarian *librarian, const char *real)
{
    return ++*TABLE_ENSURE(librarian->run->arena, &librarian->path_counts, real, size_t) >
           MOST_PATHS_OF_A_FILE;
}

/* Outside the project, only what is called like a schema is read, wherever its links lead. */
static const struct file *import_on_disk(struct librarian *librarian, const char *path,
                                         const char *location)
{
    struct run *run = librarian->run;
    const char *real = disk_is_regular(location) ? disk_real_path(run->arena, location) : NULL;
    const char *project = run->repository ? run->repository : run->folder;
    if (!real || !(schema_extension(real) || (is_importable(real) && path_below(project, real))) ||
        has_too_many_paths(librarian, real))
        return NULL;
    struct file *file = run_file(run, location);
    file->path = path;
    return file;
}

/* A file behind a link is known to its importer by the path through the link. */
static const struct file *as_imported(struct librarian *librarian, const struct file *file,
                                      const char *path)
{
    if (!file || file->kind != FILE_REGULAR)
        return NULL;
    if (text_equal(file->path, path))
        return file;
    return is_importable(file->path) && !has_too_many_paths(librarian, file->path)
               ? file_through_link(librarian->run->arena, file, path)
               : NULL;
}

/* A revision's file never comes from the disk. Only what no revision has may: a file that the
 * build generates or unpacks. NULL if there is none. */
static const struct file *find_import(struct librarian *librarian, const struct policy *policy,
                                      const char *path)
{
    struct run *run = librarian->run;
    const struct origin *origin = librarian->search.origin;
    const struct origin *other = librarian->search.other;
    if (!origin || !path_below(origin->top, path)) {
        /* An import that leaves a folder leaves it where that folder really is. */
        const char *location = origin && origin->folder && !is_library_path(policy, path)
                                   ? path_resolve(run->arena, run_path(run, origin->folder),
                                                  path_relative(run->arena, origin->top, path))
                                   : path;
        return import_on_disk(librarian, path, location);
    }
    const char *target = links_resolve(origin, path);
    const struct file *submodule = submodule_holding(origin, target);
    if (is_submodule_in_git(librarian, submodule))
        return as_imported(librarian, origin_find(submodule_origin(run, submodule), target), path);
    const struct file *versioned = origin_find(origin, target);
    if (versioned)
        return as_imported(librarian, versioned, path);
    bool is_unversioned = other ? !origin_find(other, target) : is_library_path(policy, path);
    return is_unversioned ? import_on_disk(librarian, path, path) : NULL;
}

/* NULL if the import is not found, or has a document already. */
static const struct file *unread_import(struct librarian *librarian,
                                        const struct document *importer, const char *written)
{
    string_list places = import_places(librarian->run->arena, importer, written);
    FOR_EACH (const char *place, places) {
        if (snapshot_find(librarian->own, place) || table_get(&librarian->borrowers, place))
            break;
        const struct file *file = find_import(librarian, importer->policy, place);
        if (file)
            return file;
    }
    return NULL;
}

/* Each round reads, all at once, what the documents of the round before import. */
static void add_imports(struct librarian *librarian)
{
    struct arena *arena = librarian->run->arena;
    for (size_t next = 0; next < librarian->documents.count;) {
        file_list files = {0};
        struct table policies = {0}; /* by each file's path: its importer's */
        for (; next < librarian->documents.count; next++) {
            const struct document *importer = librarian->documents.items[next];
            FOR_EACH (const char *written, importer->outline.imports) {
                const struct file *file = unread_import(librarian, importer, written);
                if (!file)
                    continue;
                TABLE_ENSURE(arena, &librarian->borrowers, file->path, struct table);
                PUSH(arena, &files, file);
                table_claim(arena, &policies, file->path, importer->policy);
            }
        }
        documents_read(librarian->workspace, &files);
        FOR_EACH (const struct file *file, files)
            if (!has_failed(librarian->run))
                add_library(librarian, file, table_get(&policies, file->path));
    }
}

const struct snapshot *snapshot_with_libraries(struct workspace *workspace, document_list documents,
                                               struct library_search search)
{
    const struct snapshot *own = snapshot_new(workspace->run->arena, documents);
    struct librarian librarian = {workspace, workspace->run, search, own,
                                  .documents = own->documents};
    bool has_need = search.has_history || (workspace->options->reads_all_libraries &&
                                           documents.count > 0 && !search.folder);
    FOR_EACH (const struct document *document, documents)
        has_need |= document->outline.needs.count > 0;
    if (has_need)
        add_shelves(&librarian);
    if (has_need && search.takes_neighbours)
        add_neighbours(&librarian);
    add_imports(&librarian);
    return snapshot_so_far(&librarian);
}

const struct snapshot *snapshot_load(struct workspace *workspace, file_list files,
                                     struct library_search search)
{
    document_list documents = {0};
    documents_load(workspace, &files, &documents);
    return snapshot_with_libraries(workspace, documents, search);
}

/* ---- Whether the named sources are there. */

static bool check_exists(const struct workspace *workspace, const char *name)
{
    /* A sparse checkout leaves out folders that git has. */
    if (disk_is_regular(name) || disk_is_folder(name) ||
        (workspace->origin && has_file_under(workspace->origin, run_path(workspace->run, name))))
        return true;
    return FAIL(run_error(workspace->run), "cannot read %s: %s", name,
                strerror(disk_exists(name) ? ENOTDIR : ENOENT));
}

void libraries_check(const struct workspace *workspace, const struct policy *policy)
{
    const struct config *config = policy->config;
    FOR_EACH (const char *name, workspace->options->includes)
        check_exists(workspace, name);
    FOR_EACH (const char *path, config->type_paths)
        if (!check_exists(workspace, run_name(workspace->run, path)))
            RUN_HELP(workspace->run, "it is named by \"typePaths\" in %s", config->source->name);
}
