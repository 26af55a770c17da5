/* Binds a schema's names to the types of other files. JSON may use any file of the snapshot, and
 * IDL sees only those that it imports. */
#include "store/document.h"

#include "os/path.h"

enum {
    MOST_DOCUMENTS_SEARCHED = 5000
};

/* ---- Which document an import names. */

static const char CLASSPATH[] = "classpath:";
static const char SOURCE_ROOT[] = "/src/main/avro/";

/* Why nothing is looked for under that path, as the end of a sentence; or NULL. */
static const char *import_flaw(const char *written)
{
    if (written[strcspn(written, ":/")] == ':' && !text_starts_with(written, CLASSPATH))
        return "is an address, and an import names a file";
    if (strchr(written, '\\'))
        return "has a backslash, where Avro Java needs `/`";
    if (strchr(written, ' '))
        return "has a space, which Avro Java needs as `%20`";
    return is_importable(written) ? NULL : "does not end in .avdl, .avsc, .avpr, .idl or .json";
}

string_list import_places(struct arena *arena, const struct document *importer, const char *written)
{
    string_list places = {0};
    if (import_flaw(written))
        return places;
    /* Java reads the path as a URI. */
    const char *path = percent_decode(arena, written, written + strlen(written));
    if (text_starts_with(path, CLASSPATH))
        path += strlen(CLASSPATH);
    else if (*importer->path == '/')
        PUSH(arena, &places, path_resolve(arena, path_folder(arena, importer->path), path));

    path += strspn(path, "/");
    if (importer->policy) {
        FOR_EACH (const char *folder, importer->policy->include_paths)
            PUSH(arena, &places, path_resolve(arena, folder, path));
        FOR_EACH (const char *folder, importer->policy->config->type_paths)
            PUSH(arena, &places, path_resolve(arena, folder, path));
    }
    const char *root = *importer->path == '/' ? strstr(importer->path, SOURCE_ROOT) : NULL;
    if (root) {
        size_t length = (size_t)(root - importer->path) + strlen(SOURCE_ROOT) - 1;
        PUSH(arena, &places, path_resolve(arena, arena_copy(arena, importer->path, length), path));
    }
    return places;
}

const struct document *imported_document(const struct snapshot *snapshot,
                                         const struct document *importer, const char *written)
{
    struct arena scratch = {0};
    string_list places = import_places(&scratch, importer, written);
    const struct document *found = NULL;
    for (size_t i = 0; !found && i < places.count; i++)
        found = snapshot_find(snapshot, places.items[i]);
    arena_free(&scratch);
    return found;
}

/* Help that names a document whose path ends like the import, letter case aside; or NULL. */
static const char *suggest_document(struct arena *arena, const struct snapshot *snapshot,
                                    const char *written)
{
    while (text_starts_with(written, "./") || text_starts_with(written, "../"))
        written = strchr(written, '/') + 1;
    for (size_t i = 0; i < snapshot->documents.count && i < MOST_DOCUMENTS_SEARCHED; i++) {
        const char *name = snapshot->documents.items[i]->name;
        size_t start = strlen(name) - strlen(written);
        if (strlen(name) < strlen(written) || (start > 0 && name[start - 1] != '/') ||
            !text_equal_caseless(name + start, written))
            continue;
        if (!text_equal(name + start, written))
            return arena_printf(arena, "there is %s, and letter case counts", name);
        return arena_printf(
            arena, "there is %s: correct the path, or name `%.*s` with -I or in \"typePaths\"",
            name, start > 0 ? (int)start - 1 : 1, start > 0 ? name : ".");
    }
    return NULL;
}

static void report_missing(const struct snapshot *snapshot, struct source *source,
                           const struct node *path)
{
    const char *flaw = import_flaw(path->text);
    const char *help = flaw ? "give the file's path from this one, as in `common/types.avdl`"
                            : suggest_document(source->arena, snapshot, path->text);
    source_add_problem(source, PROBLEM_SCHEMA, path->span, "the import %s %s",
                       node_preview(source->arena, path), flaw ? flaw : "is not found")
        ->help = help ? help
                      : "correct the path, which starts beside this file; or name the folder that "
                        "it starts in with -I DIR or \"typePaths\"";
}

static void add_once(struct arena *arena, document_list *documents, struct table *seen,
                     const struct document *document)
{
    if (document && table_add(arena, seen, document->path))
        PUSH(arena, documents, document);
}

/* An imported file may use the types that its importers define or import. This leads from the full
 * name of each to its document. It is empty for a file that nothing imports. */
static struct table names_of_importers(struct arena *arena, const struct snapshot *snapshot,
                                       const struct document *document)
{
    document_list family = {0};
    struct table seen = {0};
    add_once(arena, &family, &seen, document);
    FOR_EACH (const struct document *member, family) {
        document_list importers = snapshot_importers(snapshot, member->path);
        FOR_EACH (const struct document *importer, importers)
            add_once(arena, &family, &seen, importer);
    }
    struct table names = {0};
    for (size_t i = 1; i < family.count; i++) {
        const struct document *member = family.items[i];
        FOR_EACH (const char *name, member->outline.defines)
            table_claim(arena, &names, name, member);
        FOR_EACH (const char *written, member->outline.imports)
            add_once(arena, &family, &seen, imported_document(snapshot, member, written));
    }
    return names;
}

/* ---- Linking. */

struct unlinked {
    const struct document *document;
    struct schema *schema;
};

struct linker {
    const struct snapshot *snapshot;
    const struct document *from;
    VECTOR(struct unlinked) pending;
};

/* The snapshot's own schema of a document, which need not be linked yet. */
static const struct schema *keep_schema(struct linker *linker, const struct document *document)
{
    const struct snapshot *snapshot = linker->snapshot;
    if (!document)
        return NULL;
    void **kept = table_slot_pair(snapshot->arena, snapshot->linked, document, NULL);
    if (!*kept) {
        *kept = document_parse(snapshot->arena, document);
        PUSH(snapshot->arena, &linker->pending, (struct unlinked){document, *kept});
    }
    return *kept;
}

static const struct type *type_in(struct linker *linker, const struct document *definer,
                                  const char *full_name)
{
    const struct schema *schema = keep_schema(linker, definer);
    return schema ? table_get(&schema->by_name, full_name) : NULL;
}

static const struct type *find_type(void *context, const char *full_name)
{
    struct linker *linker = context;
    return type_in(linker, nearest_definer(linker->snapshot, linker->from, full_name), full_name);
}

/* Gives each import its schema, or else a problem. */
static void resolve_imports(struct linker *linker, struct unlinked importer)
{
    struct source *source = importer.schema->source;
    FOR_EACH_AT (struct import *import, importer.schema->imports) {
        const struct node *path = import->path_json;
        const struct schema *imported =
            keep_schema(linker, imported_document(linker->snapshot, importer.document, path->text));
        if (!imported)
            report_missing(linker->snapshot, source, path);
        else if (imported->source->language == import->language)
            import->schema = imported;
        else
            source_add_problem(source, PROBLEM_SCHEMA, path->span, "`import %s` cannot read %s",
                               import_keyword(import->language), node_preview(source->arena, path))
                ->help = arena_printf(source->arena, "write `import %s`",
                                      import_keyword(imported->source->language));
    }
}

static void link_to_importers(struct linker *linker, struct schema *schema)
{
    struct arena scratch = {0};
    struct table definers = names_of_importers(&scratch, linker->snapshot, linker->from);
    FOR_EACH (struct type *reference, schema->foreign)
        if (!reference->target)
            reference->target =
                type_in(linker, table_get(&definers, reference->name.full), reference->name.full);
    arena_free(&scratch);
}

/* Each step may add other schemas to the list. Imports are transitive, so all that are in sight are
 * resolved before a name is bound. */
static void link_pending(struct linker *linker)
{
    size_t resolved = 0;
    FOR_EACH (struct unlinked next, linker->pending) {
        while (resolved < linker->pending.count)
            resolve_imports(linker, linker->pending.items[resolved++]);
        linker->from = next.document;
        if (!next.document->outline.is_idl)
            schema_link(next.schema, find_type, linker);
        else if (!bind_imported_names(next.schema))
            link_to_importers(linker, next.schema);
    }
    FOR_EACH (struct unlinked linked, linker->pending)
        if (linked.schema->imports.count > 0)
            check_imports(linked.schema,
                          snapshot_importers(linker->snapshot, linked.document->path).count > 0);
}

const struct schema *version_load(struct arena *arena, struct version version)
{
    const struct table *linked = version.snapshot->linked;
    struct schema *schema = table_get_pair(linked, version.document, NULL);
    if (schema)
        return schema;
    schema = document_parse(arena, version.document);
    struct unlinked first = {version.document, schema};
    struct linker linker = {.snapshot = version.snapshot, .pending = {&first, 1, 1}};
    link_pending(&linker);
    /* If the files that it uses use it in turn, they are linked to the snapshot's copy of it. */
    const struct schema *kept = table_get_pair(linked, version.document, NULL);
    return kept ? kept : schema;
}

const struct schema *version_keep(struct version version)
{
    struct linker linker = {.snapshot = version.snapshot};
    const struct schema *schema = keep_schema(&linker, version.document);
    link_pending(&linker);
    return schema;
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
    PUSH(arena, &files, schema);
    FOR_EACH (const struct schema *file, files)
        FOR_EACH (const struct type *reference, file->foreign)
            if (!reference->target)
                table_add(arena, &names, reference->name.full);
    return names;
}
