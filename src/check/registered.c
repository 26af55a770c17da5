#include "check/registered.h"

#include <string.h>

const struct document *registered_document(struct workspace *workspace,
                                           struct registered *registered, struct error *error)
{
    struct arena *arena = workspace->run->arena;
    void **slot = table_slot_pair(arena, workspace->documents, registered, NULL);
    if (!*slot)
        *slot = document_new(arena, registered_file(arena, registered), registered->schema, error);
    return *slot;
}

bool registered_version(struct workspace *workspace, const struct document *document,
                        struct version *version, struct error *error)
{
    struct arena *arena = workspace->run->arena;
    registered_list pins = registered_dependencies(arena, document->file->registered);
    document_list documents = {0};
    PUSH(arena, &documents, document);
    for (size_t i = 0; i < pins.count; i++) {
        const struct document *pinned = registered_document(workspace, pins.items[i], error);
        if (!pinned)
            return false;
        struct document *library = document_copy(arena, pinned);
        library->policy = document->policy;
        library->is_library = true;
        PUSH(arena, &documents, library);
    }
    *version = (struct version){snapshot_new(arena, documents), document};
    return true;
}

bool registered_old(struct workspace *workspace, struct registered *registered,
                    const struct policy *policy, struct version *version, struct error *error)
{
    const struct document *plain = registered_document(workspace, registered, error);
    if (!plain)
        return false;
    struct document *document = document_copy(workspace->run->arena, plain);
    document->policy = policy;
    return registered_version(workspace, document, version, error);
}

struct collector {
    struct workspace *workspace;
    bool is_named_by_subject;
    registered_list versions; /* those that were read, and then those that are only pinned */
    size_t read_count;
    struct table files;      /* by version */
    struct table referenced; /* the subjects that a reference names */
};

static const struct file *file_of(struct collector *collector, struct registered *version)
{
    struct arena *arena = collector->workspace->run->arena;
    void **slot = table_slot_pair(arena, &collector->files, version, NULL);
    if (*slot)
        return *slot;
    struct file *file = *slot = registered_file(arena, version);
    bool is_latest = collector->versions.count < collector->read_count;
    if (collector->is_named_by_subject) {
        file->name =
            is_latest ? version->subject
                      : arena_printf(arena, "%s, version %d", version->subject, version->version);
        file->path = arena_printf(arena, "%s.avsc", address_encode(arena, file->name));
    }
    PUSH(arena, &collector->versions, version);
    return file;
}

/* The paths of the versions that this one takes its types from. */
static const string_list *pins_of(struct collector *collector, const struct registered *version)
{
    struct arena *arena = collector->workspace->run->arena;
    registered_list dependencies = registered_dependencies(arena, version);
    string_list *paths = NEW(arena, string_list);
    for (size_t i = 0; i < dependencies.count; i++) {
        const char *path = file_of(collector, dependencies.items[i])->path;
        PUSH(arena, paths, path);
        table_add(arena, &collector->referenced, dependencies.items[i]->subject);
    }
    return paths;
}

/* The subject of a shared type may have any name, even one that reads like a topic's. */
static bool holds_shared_type(const struct collector *collector, const char *subject)
{
    return table_get(&collector->referenced, subject) && !strchr(subject, '-');
}

static const struct document *make_document(struct collector *collector, size_t index,
                                            const string_list *pins, struct error *error)
{
    static const struct table nobody = {0};
    struct arena *arena = collector->workspace->run->arena;
    const struct registered *version = collector->versions.items[index];
    struct file *file = table_get_pair(&collector->files, version, NULL);
    if (holds_shared_type(collector, version->subject))
        file->subject = NULL;
    struct document *document = document_new(arena, file, version->schema, error);
    if (!document)
        return NULL;
    document->pins = pins;
    document->borrowers = &nobody;
    document->is_library = index >= collector->read_count;
    return workspace_govern(collector->workspace, document, error);
}

bool registered_documents(struct workspace *workspace, const struct reading *reading,
                          bool is_named_by_subject, document_list *documents, struct error *error)
{
    struct arena *arena = workspace->run->arena;
    struct collector collector = {.workspace = workspace,
                                  .is_named_by_subject = is_named_by_subject,
                                  .read_count = reading->versions.count};
    for (size_t i = 0; i < reading->versions.count; i++)
        file_of(&collector, reading->versions.items[i]);
    /* The list of versions grows as their pins are found. */
    VECTOR(const string_list *) pins = {0};
    for (size_t i = 0; i < collector.versions.count; i++)
        PUSH(arena, &pins, pins_of(&collector, collector.versions.items[i]));

    for (size_t i = 0; i < pins.count; i++) {
        const struct document *document = make_document(&collector, i, pins.items[i], error);
        if (!document)
            return false;
        PUSH(arena, documents, document);
    }
    return true;
}
