#include "store/document.h"

#include "os/path.h"

const struct snapshot *snapshot_new(struct arena *arena, document_list documents)
{
    struct snapshot *snapshot = NEW(arena, struct snapshot);
    *snapshot = (struct snapshot){.arena = arena,
                                  .by_path = table_for(arena, documents.count),
                                  .index = name_index_new(arena),
                                  .idl_index = idl_index_new(arena),
                                  .linked = NEW(arena, struct table)};
    FOR_EACH (const struct document *document, documents) {
        void **slot = table_slot(arena, &snapshot->by_path, document->path);
        if (*slot)
            continue;
        *slot = (void *)document;
        PUSH(arena, &snapshot->documents, document);
    }
    return snapshot;
}

const struct snapshot *snapshot_replace(struct arena *arena, const struct snapshot *snapshot,
                                        document_list replacements)
{
    const struct snapshot *preferred = snapshot_new(arena, replacements);
    document_list documents = {0};
    FOR_EACH (const struct document *document, snapshot->documents) {
        const struct document *replacement = snapshot_find(preferred, document->path);
        PUSH(arena, &documents, replacement ? replacement : document);
    }
    return snapshot_new(arena, documents);
}

bool has_readers(const struct snapshot *snapshot)
{
    FOR_EACH (const struct document *document, snapshot->documents)
        if (is_reader(document))
            return true;
    return false;
}

bool has_document_under(const struct snapshot *snapshot, const char *folder)
{
    FOR_EACH (const struct document *document, snapshot->documents)
        if (path_below(folder, document->path))
            return true;
    return false;
}

const struct document *snapshot_find(const struct snapshot *snapshot, const char *path)
{
    return table_get(&snapshot->by_path, path);
}

struct unlinked {
    const struct document *document;
    struct schema *schema;
};

struct linker {
    const struct snapshot *snapshot;
    const struct document *from;
    VECTOR(struct unlinked) pending;
    struct error *error;
    bool has_failed;
};

static struct schema *keep_schema(void *context, const struct document *definer)
{
    struct linker *linker = context;
    const struct snapshot *snapshot = linker->snapshot;
    if (!definer || linker->has_failed)
        return NULL;
    struct schema *schema = table_get_pair(snapshot->linked, definer, NULL);
    if (!schema) {
        schema = document_parse(snapshot->arena, definer, linker->error);
        linker->has_failed = !schema;
        if (!schema)
            return NULL;
        *table_slot_pair(snapshot->arena, snapshot->linked, definer, NULL) = schema;
        PUSH(snapshot->arena, &linker->pending, (struct unlinked){definer, schema});
    }
    return schema;
}

static const struct type *find_type(void *context, const char *full_name)
{
    struct linker *linker = context;
    const struct schema *schema =
        keep_schema(linker, nearest_definer(linker->snapshot, linker->from, full_name));
    return schema ? table_get(&schema->by_name, full_name) : NULL;
}

/* Linking one schema may add others to the list. */
static void link_pending(struct linker *linker)
{
    FOR_EACH (struct unlinked next, linker->pending) {
        linker->from = next.document;
        if (next.document->outline.is_idl)
            link_idl((struct version){linker->snapshot, next.document}, next.schema, keep_schema,
                     linker);
        else
            schema_link(next.schema, find_type, linker);
    }
    FOR_EACH (struct unlinked linked, linker->pending)
        if (linked.schema->imports.count > 0)
            check_imports(linked.schema,
                          snapshot_importers(linker->snapshot, linked.document->path).count > 0);
}

const struct schema *version_load(struct arena *arena, struct version version, struct error *error)
{
    const struct table *linked = version.snapshot->linked;
    struct schema *schema = table_get_pair(linked, version.document, NULL);
    if (schema)
        return schema;
    schema = document_parse(arena, version.document, error);
    if (!schema)
        return NULL;
    struct unlinked first = {version.document, schema};
    struct linker linker = {
        .snapshot = version.snapshot, .pending = {&first, 1, 1}, .error = error};
    link_pending(&linker);
    /* If the files that it uses use it in turn, they are linked to the snapshot's copy of it. */
    const struct schema *kept = table_get_pair(linked, version.document, NULL);
    return linker.has_failed ? NULL : kept ? kept : schema;
}

const struct schema *version_keep(struct version version, struct error *error)
{
    struct linker linker = {.snapshot = version.snapshot, .error = error};
    const struct schema *schema = keep_schema(&linker, version.document);
    link_pending(&linker);
    return linker.has_failed ? NULL : schema;
}

schema_list schema_imports(struct arena *arena, const struct schema *schema)
{
    schema_list imports = {0};
    struct table seen = {0};
    table_add_pair(arena, &seen, schema, NULL);
    for (size_t next = 0;; schema = imports.items[next++]) {
        FOR_EACH (struct type *type, schema->foreign) {
            const struct type *target = type->target;
            if (target && table_add_pair(arena, &seen, target->schema, NULL))
                PUSH(arena, &imports, target->schema);
        }
        if (next == imports.count)
            return imports;
    }
}

struct table undefined_names(struct arena *arena, const struct schema *schema)
{
    struct table names = {0};
    schema_list files = schema_imports(arena, schema);
    for (size_t i = 0; i <= files.count; i++) {
        const struct schema *file = i < files.count ? files.items[i] : schema;
        FOR_EACH (struct type *type, file->foreign)
            if (!type->target)
                table_add(arena, &names, type->name.full);
    }
    return names;
}
