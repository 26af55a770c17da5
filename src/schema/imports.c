#include "schema/schema.h"

#include "syntax/idl/idl.h"

typedef VECTOR(const struct schema *) file_list;

/* The file and all that it imports, as Java reads them: depth first, and each once. `seen` goes by
 * path, since in a cycle a file is met again as another schema. */
static file_list files_from(struct arena *arena, const struct schema *schema, struct table *seen)
{
    file_list files = {0};
    file_list stack = {0};
    PUSH(arena, &stack, schema);
    while (stack.count > 0) {
        const struct schema *file = stack.items[--stack.count];
        if (!file || !table_add(arena, seen, file->source->path))
            continue;
        PUSH(arena, &files, file);
        for (size_t i = file->imports.count; i-- > 0;)
            PUSH(arena, &stack, file->imports.items[i].schema);
    }
    return files;
}

type_list visible_definitions(struct arena *arena, const struct schema *schema)
{
    type_list types = {0};
    file_list files = files_from(arena, schema, &(struct table){0});
    FOR_EACH (const struct schema *file, files)
        APPEND(arena, &types, file->named);
    return types;
}

struct table visible_types(struct arena *arena, const struct schema *schema)
{
    if (schema->imports.count == 0)
        return schema->by_name;
    type_list types = visible_definitions(arena, schema);
    struct table by_name = table_for(arena, types.count);
    FOR_EACH (const struct type *type, types)
        table_claim(arena, &by_name, type->name.full, type);
    return by_name;
}

bool bind_imported_names(struct schema *schema)
{
    struct arena scratch = {0};
    struct table types =
        schema->foreign.count > 0 ? visible_types(&scratch, schema) : (struct table){0};
    bool are_all_bound = true;
    FOR_EACH (struct type *reference, schema->foreign) {
        reference->target = table_get(&types, reference->name.full);
        are_all_bound &= reference->target != NULL;
    }
    arena_free(&scratch);
    return are_all_bound;
}

bool has_broken_import(const struct schema *schema)
{
    if (schema->imports.count == 0)
        return false;
    struct arena scratch = {0};
    file_list files = files_from(&scratch, schema, &(struct table){0});
    bool is_broken = false;
    FOR_EACH (const struct schema *file, files) {
        is_broken |= !file->source->root || file->source->is_guessed;
        FOR_EACH (struct import import, file->imports)
            is_broken |= !import.schema;
    }
    arena_free(&scratch);
    return is_broken;
}

/* A definition or a use, and when Java reads it. */
struct sighting {
    const struct type *type;
    const struct import *import; /* that brings it; NULL for the file's own */
    uint32_t offset;             /* in the IDL, of the type or of that import */
};

struct import_checker {
    struct arena *arena;
    struct source *source;
    struct table definitions; /* by full name: the first sighting */
    VECTOR(struct sighting) uses;
    VECTOR(struct sighting) protocols; /* the imports that bring one in IDL */
};

static struct sighting sight(const struct import_checker *checker, const struct type *type,
                             const struct import *import)
{
    const struct node *place = import ? import->path_json : type->json;
    return (struct sighting){type, import, written_offset(checker->source, place->span.start)};
}

/* A clash within what one import brings is that file's to report. */
static void note_definition(struct import_checker *checker, struct sighting seen)
{
    struct sighting *first =
        TABLE_ENSURE(checker->arena, &checker->definitions, seen.type->name.full, struct sighting);
    if (first->type && seen.import && first->import != seen.import &&
        !definitions_equal(first->type, seen.type)) {
        struct arena *arena = checker->source->arena;
        struct problem *problem =
            source_add_problem(checker->source, PROBLEM_SCHEMA, seen.import->path_json->span,
                               "this import defines `%s` again, and differently",
                               text_clip(arena, seen.type->name.full));
        problem->earlier =
            (first->import ? first->import->path_json : first->type->definition->name_json)->span;
        problem->help =
            arena_printf(arena, "keep one definition: that in %s, or that in %s",
                         first->type->schema->source->name, seen.type->schema->source->name);
    }
    if (!first->type || seen.offset < first->offset)
        *first = seen;
}

static void note_file(struct import_checker *checker, const struct schema *file,
                      const struct import *import)
{
    FOR_EACH (const struct type *type, file->named)
        note_definition(checker, sight(checker, type, import));
    FOR_EACH (struct type *reference, file->references)
        PUSH(checker->arena, &checker->uses, sight(checker, reference, import));
    if (import && file->source->form && node_get(file->source->root, "protocol"))
        PUSH(checker->arena, &checker->protocols, sight(checker, NULL, import));
}

/* The first import after which Java looks for the name in vain, or NULL. */
static const struct import *early_protocol(const struct import_checker *checker,
                                           struct sighting use, const struct sighting *definition)
{
    bool ends_with_protocol = use.import && node_get(use.import->schema->source->root, "protocol");
    for (size_t i = 0; use.offset < definition->offset && i < checker->protocols.count; i++) {
        struct sighting protocol = checker->protocols.items[i];
        if (protocol.offset > use.offset || (protocol.offset == use.offset && ends_with_protocol))
            return protocol.offset < definition->offset ? protocol.import : NULL;
    }
    return NULL;
}

static void check_uses(struct import_checker *checker, bool is_imported)
{
    struct source *source = checker->source;
    struct table told = {0};
    FOR_EACH (struct sighting use, checker->uses) {
        if (!use.type->target)
            continue;
        const char *name = text_clip(checker->arena, use.type->target->name.full);
        const struct sighting *definition =
            table_get(&checker->definitions, use.type->target->name.full);
        const struct import *early = definition ? early_protocol(checker, use, definition) : NULL;
        if (early && table_add(checker->arena, &told, ""))
            source_add_problem(source, PROBLEM_IMPORT_ORDER, early->path_json->span,
                               "Avro Java fails after this import, since `%s` is not yet defined",
                               name)
                ->help = use.import ? "define or import that type before this import"
                         : use.type->parent
                             ? "put the imports before the types"
                             : "define the imported types in a file without `protocol`";
        else if (!definition && use.import && !is_imported &&
                 table_add(checker->arena, &told, name))
            source_add_problem(source, PROBLEM_SCHEMA, use.import->path_json->span,
                               "this import needs `%s`, which nothing here defines", name)
                ->help = arena_printf(source->arena, "also import %s",
                                      use.type->target->schema->source->name);
    }
}

void check_imports(struct schema *schema, bool is_imported)
{
    if (schema->imports.count == 0 || has_broken_import(schema))
        return;
    struct arena scratch = {0};
    struct import_checker checker = {.arena = &scratch, .source = schema->source};
    struct table seen = {0};
    table_add(&scratch, &seen, schema->source->path);
    note_file(&checker, schema, NULL);
    FOR_EACH_AT (const struct import *import, schema->imports) {
        file_list files = files_from(&scratch, import->schema, &seen);
        FOR_EACH (const struct schema *file, files)
            note_file(&checker, file, import);
    }
    check_uses(&checker, is_imported);
    arena_free(&scratch);
}
