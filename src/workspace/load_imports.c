#include "workspace/load_imports.h"

#include "base/disk.h"
#include "base/path.h"
#include "workspace/imports.h"
#include "workspace/load.h"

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
};

/* Outside the project, only what is called like a schema is read, wherever its links lead. */
static const struct file *file_on_disk(struct import_loader *loader, const char *path)
{
    struct run *run = loader->workspace->run;
    const char *real = disk_is_regular(path) ? disk_real_path(run->arena, path) : NULL;
    const char *project = run->repository ? run->repository : run->folder;
    if (!real || !(schema_extension(real) || (is_importable(real) && path_below(project, real))) ||
        ++*TABLE_ENSURE(run->arena, &loader->path_counts, real, size_t) > MOST_PATHS_OF_A_FILE)
        return NULL;
    const char *name = run_name(run, path);
    return file_new(run->arena, path, name, name);
}

/* A revision's file never comes from the disk. Only what no revision has may: a file that the
 * build generates or unpacks. */
static const struct file *file_at(struct import_loader *loader, const struct document *importer,
                                  const char *path)
{
    const struct origin *origin = loader->search.origin;
    const struct origin *other = loader->search.other;
    if (!origin || !path_below(origin->top, path))
        return file_on_disk(loader, path);
    const struct file *file = origin_find(origin, path);
    if (file)
        return file->kind == FILE_REGULAR ? file : NULL;
    bool is_unversioned = other ? !origin_find(other, path)
                                : is_library_path(loader->workspace, importer->policy, path);
    return is_unversioned ? file_on_disk(loader, path) : NULL;
}

static void request(struct import_loader *loader, const struct document *importer,
                    const char *written)
{
    struct arena *arena = loader->workspace->run->arena;
    string_list places = import_places(arena, importer, written);
    for (size_t i = 0; i < places.count && !table_get(&loader->present, places.items[i]); i++) {
        const struct file *file = file_at(loader, importer, places.items[i]);
        if (file) {
            table_add(arena, &loader->present, file->path);
            PUSH(arena, &loader->files, file);
            PUSH(arena, &loader->importers, importer);
            return;
        }
    }
}

/* Each round reads, all at once, what the documents of the round before import. */
bool imports_load(struct workspace *workspace, document_list *documents,
                  struct library_search search, struct error *error)
{
    struct arena *arena = workspace->run->arena;
    struct import_loader loader = {.workspace = workspace, .search = search};
    for (size_t next = 0; next < documents->count;) {
        for (; next < documents->count; next++) {
            const struct document *importer = documents->items[next];
            if (importer->outline.imports.count > 0 && loader.present.count == 0)
                for (size_t i = 0; i < documents->count; i++)
                    table_add(arena, &loader.present, documents->items[i]->path);
            for (size_t i = 0; i < importer->outline.imports.count; i++)
                request(&loader, importer, importer->outline.imports.items[i]);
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
