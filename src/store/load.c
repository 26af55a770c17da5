#include "store/workspace.h"

#include "os/path.h"

file_list schemas_list(const struct origin *origin, struct exclusion exclusion)
{
    file_list files = {0};
    FOR_EACH (const struct file *file, origin->files)
        if (file->kind == FILE_REGULAR && is_schema_path(file->path) &&
            !excludes(exclusion, file->path))
            PUSH(origin->run->arena, &files, file);
    return files;
}

const struct document *document_of(const struct workspace *workspace, const struct file *file)
{
    return table_get_pair(workspace->documents, file, NULL);
}

/* The same bytes have another outline under another extension. */
static const char *cache_key(struct arena *arena, const struct file *file)
{
    return path_join(arena, file->object ? file->object : file->location, path_name(file->path));
}

static bool is_cacheable(const struct run *run, const struct file *file)
{
    return run->cache && !file->content.data &&
           (file->object || !table_get(&run->unsaved, file->path));
}

static void keep_document(void *context, const struct file *file, struct bytes bytes)
{
    struct workspace *workspace = context;
    struct run *run = workspace->run;
    bool is_cached = is_cacheable(run, file);
    struct arena *arena = is_cached ? &run->cache->arena : run->arena;
    if (is_cached)
        bytes.data = arena_copy(arena, bytes.data, bytes.length);
    struct document *document = document_new(arena, file, bytes, run_error(run));
    if (is_cached)
        *table_slot(arena, &run->cache->documents, cache_key(arena, file)) = document;
    *table_slot_pair(run->arena, workspace->documents, file, NULL) = document;
}

/* Takes an earlier run's document, of which only the text and the outline still hold. */
static bool recall_document(struct workspace *workspace, const struct file *file)
{
    struct run *run = workspace->run;
    if (!is_cacheable(run, file))
        return false;
    if (!file->object)
        cache_watch(run->cache, file->path);
    const struct document *known = table_get(&run->cache->documents, cache_key(run->arena, file));
    if (!known)
        return false;
    struct document *document = document_copy(run->arena, known);
    document->file = file;
    document->path = file->path;
    document->name = file->name;
    *table_slot_pair(run->arena, workspace->documents, file, NULL) = document;
    return true;
}

void documents_read(struct workspace *workspace, const file_list *files)
{
    struct run *run = workspace->run;
    file_list unread = {0};
    FOR_EACH (const struct file *file, *files) {
        const struct file *unsaved = file->object ? NULL : table_get(&run->unsaved, file->path);
        if (document_of(workspace, file) || recall_document(workspace, file))
            continue;
        if (unsaved)
            keep_document(workspace, file, unsaved->content);
        else
            PUSH(run->arena, &unread, file);
    }
    files_read(run, &unread, keep_document, workspace);
}

struct document *document_under(struct workspace *workspace, const struct file *file,
                                const struct policy *policy)
{
    documents_read(workspace, &(file_list){&file, 1, 1});
    if (has_failed(workspace->run))
        return NULL;
    struct document *document = document_copy(workspace->run->arena, document_of(workspace, file));
    document->policy = policy;
    return document;
}

void documents_load(struct workspace *workspace, const file_list *files, document_list *documents)
{
    documents_read(workspace, files);
    FOR_EACH (const struct file *file, *files)
        if (!has_failed(workspace->run))
            PUSH(workspace->run->arena, documents,
                 workspace_govern(workspace, document_of(workspace, file)));
}

const struct document *document_load(struct workspace *workspace, const struct file *file)
{
    document_list documents = {0};
    documents_load(workspace, &(file_list){&file, 1, 1}, &documents);
    return has_failed(workspace->run) ? NULL : documents.items[0];
}
