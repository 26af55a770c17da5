#include "store/workspace.h"

bool schemas_list(const struct origin *origin, struct exclusion exclusion, file_list *files,
                  struct error *error)
{
    for (size_t i = 0; i < origin->files.count; i++) {
        const struct file *file = origin->files.items[i];
        bool is_excluded;
        if (file->kind != FILE_REGULAR || !is_schema_path(file->path))
            continue;
        if (!exclusion_test(exclusion, file->path, &is_excluded, error))
            return false;
        if (!is_excluded)
            PUSH(origin->run->arena, files, file);
    }
    return true;
}

const struct document *document_of(const struct workspace *workspace, const struct file *file)
{
    return table_get_pair(workspace->documents, file, NULL);
}

static bool keep_document(void *context, const struct file *file, struct bytes bytes,
                          struct error *error)
{
    struct workspace *workspace = context;
    struct arena *arena = workspace->run->arena;
    struct document *document = document_new(arena, file, bytes, error);
    *table_slot_pair(arena, workspace->documents, file, NULL) = document;
    return document != NULL;
}

bool documents_read(struct workspace *workspace, const file_list *files, struct error *error)
{
    file_list unread = {0};
    for (size_t i = 0; i < files->count; i++)
        if (!document_of(workspace, files->items[i]))
            PUSH(workspace->run->arena, &unread, files->items[i]);
    return files_read(workspace->run->arena, &unread, keep_document, workspace, error);
}

bool documents_load(struct workspace *workspace, const file_list *files, document_list *documents,
                    struct error *error)
{
    if (!documents_read(workspace, files, error))
        return false;
    for (size_t i = 0; i < files->count; i++) {
        const struct document *document =
            workspace_govern(workspace, document_of(workspace, files->items[i]), error);
        if (!document)
            return false;
        PUSH(workspace->run->arena, documents, document);
    }
    return true;
}

const struct document *document_load(struct workspace *workspace, const struct file *file,
                                     struct error *error)
{
    document_list documents = {0};
    return documents_load(workspace, &(file_list){.items = &file, .count = 1}, &documents, error)
               ? documents.items[0]
               : NULL;
}
