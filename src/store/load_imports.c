#include "store/workspace.h"

#include "os/path.h"
#include "store/git/git.h"

/* A link to a folder above it gives a file endless paths. */
enum {
    MOST_PATHS_OF_A_FILE = 8
};

struct import_loader {
    struct workspace *workspace;
    struct library_search search;
    struct table present;     /* the paths that have a document, or soon will */
    struct table path_counts; /* by real path */
    file_list files;          /* of the round at hand */
    document_list importers;  /* one for each of those */
    struct table submodules;  /* by path: the files of each that has been listed, by their paths */
    struct error *error;
};

/* Outside the project, only what is called like a schema is read, wherever its links lead. */
static const struct file *file_on_disk(struct import_loader *loader, const char *path,
                                       const char *location)
{
    struct run *run = loader->workspace->run;
    const char *real = disk_is_regular(location) ? disk_real_path(run->arena, location) : NULL;
    const char *project = run->repository ? run->repository : run->folder;
    if (!real || !(schema_extension(real) || (is_importable(real) && path_below(project, real))) ||
        ++*TABLE_ENSURE(run->arena, &loader->path_counts, real, size_t) > MOST_PATHS_OF_A_FILE)
        return NULL;
    const char *name = run_name(run, location);
    return file_new(run->arena, path, name, name);
}

/* A file behind a link is known to its importer by the path through the link. */
static const struct file *as_imported(struct import_loader *loader, const struct file *file,
                                      const char *path)
{
    struct arena *arena = loader->workspace->run->arena;
    if (text_equal(file->path, path))
        return file;
    if (!is_importable(file->path) ||
        ++*TABLE_ENSURE(arena, &loader->path_counts, file->path, size_t) > MOST_PATHS_OF_A_FILE)
        return NULL;
    return file_through_link(arena, file, path);
}

/* Sets *file to the submodule's file at that path, if it has one. */
static bool find_in_submodule(struct import_loader *loader, const struct file *submodule,
                              const char *path, const struct file **file)
{
    struct run *run = loader->workspace->run;
    bool is_listed = table_get(&loader->submodules, submodule->path) != NULL;
    struct table *by_path =
        TABLE_ENSURE(run->arena, &loader->submodules, submodule->path, struct table);
    file_list files = {0};
    if (!is_listed && !submodule_list(run, submodule, &files, loader->error))
        return false;
    for (size_t i = 0; i < files.count; i++)
        *table_slot(run->arena, by_path, files.items[i]->path) = (void *)files.items[i];
    *file = table_get(by_path, path);
    return true;
}

/* One that is the same on both sides is taken from the disk, like any other folder. */
static const struct file *bumped_submodule_of(const struct import_loader *loader, const char *path)
{
    const struct file *submodule = submodule_holding(loader->search.origin, path);
    const struct origin *other = loader->search.other;
    if (!submodule || !other)
        return NULL;
    const struct file *twin = origin_find(other, submodule->path);
    return twin && text_equal(twin->object, submodule->object) ? NULL : submodule;
}

/* A revision's file never comes from the disk. Only what no revision has may: a file that the
 * build generates or unpacks. *file is NULL if there is none. */
static bool find_file(struct import_loader *loader, const struct document *importer,
                      const char *path, const struct file **file)
{
    const struct origin *origin = loader->search.origin;
    const struct origin *other = loader->search.other;
    if (!origin || !path_below(origin->top, path)) {
        /* An import that leaves a folder leaves it where that folder really is. */
        struct run *run = loader->workspace->run;
        bool is_relative =
            origin && origin->folder && !is_library_path(loader->workspace, importer->policy, path);
        *file =
            file_on_disk(loader, path,
                         is_relative ? path_resolve(run->arena, run_path(run, origin->folder),
                                                    path_relative(run->arena, origin->top, path))
                                     : path);
        return true;
    }
    const char *target = links_resolve(origin, path);
    const struct file *submodule = bumped_submodule_of(loader, target);
    *file = origin_find(origin, target);
    if (submodule && !find_in_submodule(loader, submodule, target, file))
        return false;
    if (*file || submodule) {
        *file = *file && (*file)->kind == FILE_REGULAR ? as_imported(loader, *file, path) : NULL;
        return true;
    }
    bool is_unversioned = other ? !origin_find(other, target)
                                : is_library_path(loader->workspace, importer->policy, path);
    *file = is_unversioned ? file_on_disk(loader, path, path) : NULL;
    return true;
}

static bool request(struct import_loader *loader, const struct document *importer,
                    const char *written)
{
    struct arena *arena = loader->workspace->run->arena;
    string_list places = import_places(arena, importer, written);
    for (size_t i = 0; i < places.count && !table_get(&loader->present, places.items[i]); i++) {
        const struct file *file;
        if (!find_file(loader, importer, places.items[i], &file))
            return false;
        if (file) {
            table_add(arena, &loader->present, file->path);
            PUSH(arena, &loader->files, file);
            PUSH(arena, &loader->importers, importer);
            break;
        }
    }
    return true;
}

/* Each round reads, all at once, what the documents of the round before import. */
bool imports_load(struct workspace *workspace, document_list *documents,
                  struct library_search search, struct error *error)
{
    struct arena *arena = workspace->run->arena;
    struct import_loader loader = {.workspace = workspace, .search = search, .error = error};
    for (size_t next = 0; next < documents->count;) {
        for (; next < documents->count; next++) {
            const struct document *importer = documents->items[next];
            if (importer->outline.imports.count > 0 && loader.present.count == 0)
                FOR_EACH (const struct document *document, *documents)
                    table_add(arena, &loader.present, document->path);
            for (size_t i = 0; i < importer->outline.imports.count; i++)
                if (!request(&loader, importer, importer->outline.imports.items[i]))
                    return false;
        }
        if (!documents_read(workspace, &loader.files, error))
            return false;
        for (size_t i = 0; i < loader.files.count; i++) {
            struct document *library =
                document_copy(arena, document_of(workspace, loader.files.items[i]));
            library->policy = loader.importers.items[i]->policy;
            library->is_library = true;
            PUSH(arena, documents, library);
        }
        loader.files.count = loader.importers.count = 0;
    }
    return true;
}
