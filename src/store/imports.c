#include "store/document.h"

#include "os/path.h"

#include <ctype.h>
#include <stdlib.h>

static const char CLASSPATH[] = "classpath:";
static const char SOURCE_ROOT[] = "/src/main/avro/";

struct idl_index {
    bool is_filled;
    struct table importers; /* by the imported document's path */
    struct table defined;
};

struct idl_index *idl_index_new(struct arena *arena)
{
    return NEW(arena, struct idl_index);
}

const char *import_flaw(const char *written)
{
    if (written[strcspn(written, ":/")] == ':' && !text_starts_with(written, CLASSPATH))
        return "is an address, and an import names a file";
    if (strchr(written, '\\'))
        return "has a backslash, where Avro Java needs `/`";
    if (strchr(written, ' '))
        return "has a space, which Avro Java needs as `%20`";
    return is_importable(written) ? NULL : "does not end in .avdl, .avsc, .avpr, .idl or .json";
}

/* Java reads the path as a URI. */
static const char *without_escapes(struct arena *arena, const char *written)
{
    struct buffer path = {.arena = arena};
    for (const char *at = written; *at; at++) {
        bool is_escape = *at == '%' && isxdigit((unsigned char)at[1]) &&
                         isxdigit((unsigned char)at[2]) && !text_starts_with(at, "%00");
        long byte = is_escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at;
        buffer_putc(&path, (char)byte);
        at += is_escape ? 2 : 0;
    }
    return buffer_text(&path);
}

static void add_places(struct arena *arena, string_list *places, const string_list *folders,
                       const char *path)
{
    FOR_EACH (const char *folder, *folders)
        PUSH(arena, places, path_resolve(arena, folder, path));
}

string_list import_places(struct arena *arena, const struct document *importer, const char *written)
{
    string_list places = {0};
    if (import_flaw(written))
        return places;
    const char *path = without_escapes(arena, written);
    if (text_starts_with(path, CLASSPATH))
        path += strlen(CLASSPATH);
    else if (*importer->path == '/')
        PUSH(arena, &places, path_resolve(arena, path_folder(arena, importer->path), path));

    path += strspn(path, "/");
    if (importer->policy) {
        add_places(arena, &places, &importer->policy->include_paths, path);
        add_places(arena, &places, &importer->policy->config->type_paths, path);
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

static void index_document(const struct snapshot *snapshot, const struct document *document)
{
    struct idl_index *index = snapshot->idl_index;
    const struct outline *outline = &document->outline;
    for (size_t i = 0; !document->is_library && !is_reader(document) && i < outline->defines.count;
         i++)
        table_add(snapshot->arena, &index->defined, outline->defines.items[i]);
    for (size_t i = 0; i < outline->imports.count; i++) {
        const struct document *imported =
            imported_document(snapshot, document, outline->imports.items[i]);
        if (!imported)
            continue;
        document_list *importers =
            TABLE_ENSURE(snapshot->arena, &index->importers, imported->path, document_list);
        PUSH(snapshot->arena, importers, document);
    }
}

static const struct idl_index *idl_index_of(const struct snapshot *snapshot)
{
    for (size_t i = 0; !snapshot->idl_index->is_filled && i < snapshot->documents.count; i++)
        if (snapshot->documents.items[i]->outline.is_idl)
            index_document(snapshot, snapshot->documents.items[i]);
    snapshot->idl_index->is_filled = true;
    return snapshot->idl_index;
}

document_list snapshot_importers(const struct snapshot *snapshot, const char *path)
{
    const document_list *importers = table_get(&idl_index_of(snapshot)->importers, path);
    return importers ? *importers : (document_list){0};
}

bool idl_defines(const struct snapshot *snapshot, const char *full_name)
{
    return table_get(&idl_index_of(snapshot)->defined, full_name) != NULL;
}

static void add_once(struct arena *arena, document_list *documents, struct table *seen,
                     const struct document *document)
{
    if (document && table_add(arena, seen, document->path))
        PUSH(arena, documents, document);
}

struct table names_of_importers(struct arena *arena, const struct snapshot *snapshot,
                                const struct document *document)
{
    document_list family = {0};
    struct table seen = {0};
    add_once(arena, &family, &seen, document);
    for (size_t i = 0; i < family.count; i++) {
        document_list importers = snapshot_importers(snapshot, family.items[i]->path);
        FOR_EACH (const struct document *importer, importers)
            add_once(arena, &family, &seen, importer);
    }
    struct table names = {0};
    for (size_t i = 1; i < family.count; i++) {
        const struct document *member = family.items[i];
        FOR_EACH (const char *name, member->outline.defines) {
            void **definer = table_slot(arena, &names, name);
            *definer = *definer ? *definer : (void *)member;
        }
        for (size_t j = 0; j < member->outline.imports.count; j++)
            add_once(arena, &family, &seen,
                     imported_document(snapshot, member, member->outline.imports.items[j]));
    }
    return names;
}

/* ---- Linking an IDL file's names. */

enum {
    MOST_DOCUMENTS_SEARCHED = 5000
};

struct idl_linker {
    struct arena scratch;
    const struct snapshot *snapshot;
    schema_keeper *keep;
    void *context;
    VECTOR(struct schema *) unresolved; /* whose imports have no schemas yet */
};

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

static void resolve_import(struct idl_linker *linker, const struct document *importer,
                           struct source *source, struct import *import)
{
    const struct node *path = import->path_json;
    const struct document *document = imported_document(linker->snapshot, importer, path->text);
    struct schema *imported = document ? linker->keep(linker->context, document) : NULL;
    if (!imported) {
        report_missing(linker->snapshot, source, path);
    } else if (imported->source->language != import->language) {
        source_add_problem(source, PROBLEM_SCHEMA, path->span, "`import %s` cannot read %s",
                           import_keyword(import->language), node_preview(source->arena, path))
            ->help = arena_printf(source->arena, "write `import %s`",
                                  import_keyword(imported->source->language));
    } else {
        import->schema = imported;
        PUSH(&linker->scratch, &linker->unresolved, imported);
    }
}

/* Also those of the imported files, since imports are transitive. */
static void resolve_imports(struct idl_linker *linker, const struct document *document,
                            struct schema *schema)
{
    for (;;) {
        for (size_t i = 0; !schema->knows_imports && i < schema->imports.count; i++)
            resolve_import(linker, document, schema->source, &schema->imports.items[i]);
        schema->knows_imports = true;
        if (linker->unresolved.count == 0)
            return;
        schema = linker->unresolved.items[--linker->unresolved.count];
        document = snapshot_find(linker->snapshot, schema->source->path);
    }
}

void link_idl(struct version version, struct schema *schema, schema_keeper *keep, void *context)
{
    struct idl_linker linker = {.snapshot = version.snapshot, .keep = keep, .context = context};
    resolve_imports(&linker, version.document, schema);
    if (!bind_imported_names(schema)) {
        struct table definers =
            names_of_importers(&linker.scratch, version.snapshot, version.document);
        FOR_EACH (struct type *reference, schema->foreign) {
            const struct document *definer = table_get(&definers, reference->name.full);
            const struct schema *home =
                definer && !reference->target ? keep(context, definer) : NULL;
            if (home)
                reference->target = table_get(&home->by_name, reference->name.full);
        }
    }
    arena_free(&linker.scratch);
}
