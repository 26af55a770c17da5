#include "store/document.h"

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
        for (size_t i = 0; i < schema->foreign.count; i++) {
            struct type *reference = schema->foreign.items[i];
            const struct document *definer = table_get(&definers, reference->name.full);
            const struct schema *home =
                definer && !reference->target ? keep(context, definer) : NULL;
            if (home)
                reference->target = table_get(&home->by_name, reference->name.full);
        }
    }
    arena_free(&linker.scratch);
}
