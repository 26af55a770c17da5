/* The versions of a schema, each with the files that it needs. */
#include "commands/migrate/draft.h"

#include "syntax/idl/idl.h"

void release_add(struct arena *arena, struct release *release, const struct schema *file)
{
    if (table_get(&release->by_path, file->source->path))
        return;
    *table_slot(arena, &release->by_path, file->source->path) = (void *)file;
    PUSH(arena, &release->files, file);
    FOR_EACH (const struct type *type, file->named)
        if (!release_type(release, type->name.full))
            *table_slot(arena, &release->types, type->name.full) = (void *)type;
}

static const struct type *find_type(void *release, const char *full_name)
{
    return release_type(release, full_name);
}

/* The same file with other JSON. IDL gets the change in its own syntax, and is read again. */
static struct source *with_json(struct arena *arena, const struct source *original,
                                const char *json, struct error *error)
{
    struct bytes text = bytes_equal(bytes_of(json), original->text)
                            ? source_written_text(original)
                            : carry_text(arena, original, bytes_of(json));
    if (text.data)
        return source_parse(arena, original->name, original->path, text, error);
    error_set(error, "%s: a step of the plan cannot be written in IDL", original->name);
    error_set_help(error, "if a message uses a type that is renamed, change the message later");
    return NULL;
}

/* A step changes no import statement, but it may change the file that one names. */
static void link_imports(struct schema *file, const struct schema *model,
                         const struct table *by_path)
{
    for (size_t i = 0; i < file->imports.count && i < model->imports.count; i++) {
        const struct schema *imported = model->imports.items[i].schema;
        const struct schema *changed = imported ? table_get(by_path, imported->source->path) : NULL;
        file->imports.items[i].schema = changed ? changed : imported;
    }
}

const struct release *release_parse(struct arena *arena, const struct release *model,
                                    const string_list *texts, struct error *error)
{
    struct release *release = NEW(arena, struct release);
    struct schema **files = NEW_ARRAY(arena, struct schema *, texts->count);
    for (size_t i = 0; i < texts->count; i++) {
        struct source *source =
            with_json(arena, model->files.items[i]->source, texts->items[i], error);
        if (!source)
            return NULL;
        files[i] = schema_parse(source);
        release_add(arena, release, files[i]);
    }
    for (size_t i = 0; i < texts->count; i++) {
        link_imports(files[i], model->files.items[i], &release->by_path);
        schema_link(files[i], find_type, release);
    }
    return release;
}

/* ---- The old and the new release of a job. */

/* Adds a document, which may be NULL, with the files that it draws on. */
static void gather(const struct migration *migration, struct release *release,
                   struct version version)
{
    if (!version.document || table_get(&release->by_path, version.document->path))
        return;
    const struct schema *schema = version_load(migration->arena, version);
    release_add(migration->arena, release, schema);
    schema_list imports = schema_imports(migration->arena, schema);
    FOR_EACH (const struct schema *import, imports)
        release_add(migration->arena, release, import);
}

/* A step may hold a new name back, and every file that uses the name must then follow. */
static void gather_users(const struct migration *migration, struct release *after,
                         const struct snapshot *snapshot)
{
    schema_list needed = after->files;
    FOR_EACH (const struct schema *file, needed) {
        FOR_EACH (const struct type *type, file->named) {
            if (release_type(migration->old_release, type->name.full))
                continue;
            document_list users = snapshot_users(snapshot, type->name.full);
            FOR_EACH (const struct document *user, users)
                if (!user->is_library)
                    gather(migration, after, (struct version){snapshot, user});
        }
    }
}

/* A field that a step keeps may use a shared type that the new schema does not. IDL can name only
 * what it imports. */
static void gather_former_imports(const struct migration *migration, struct release *after,
                                  struct version own)
{
    const schema_list *before = &migration->old_release->files;
    struct table imported = visible_types(migration->arena, after->files.items[0]);
    for (size_t i = 1; i < before->count; i++) {
        FOR_EACH (const struct type *type, before->items[i]->named) {
            const char *name = type->name.full;
            const struct type *visible = table_get(&imported, name);
            struct version definer = {own.snapshot, NULL};
            if (visible)
                definer.document = snapshot_find(own.snapshot, visible->schema->source->path);
            else if (!own.document->outline.is_idl)
                definer.document = nearest_definer(own.snapshot, own.document, name);
            if (!release_type(after, name))
                gather(migration, after, definer);
        }
    }
}

/* A bad name or default is no obstacle, since registries hold such schemas. A gap is. */
static bool check_old_file(const struct schema *file, struct error *error)
{
    const struct source *source = file->source;
    const struct problem *problem = NULL;
    bool has_gap = file->root->kind == TYPE_INVALID;
    FOR_EACH (const struct type *type, file->named)
        has_gap |= type->definition->is_damaged;
    if (!source->root || source->is_guessed)
        problem = source_find_problem(source, PROBLEM_JSON);
    else if (has_gap)
        problem = source_find_problem(source, PROBLEM_SCHEMA);
    if (problem)
        return source_fail_with(source, problem, error);
    FOR_EACH (const struct type *reference, file->foreign)
        if (!reference->target)
            return FAIL_AT(source, reference->json->span, error,
                           "the old schema's type `%s` is not defined",
                           text_clip(source->arena, reference->name.full));
    return true;
}

bool migration_gather(struct migration *migration, const struct plan *plan)
{
    struct arena *arena = migration->arena;
    struct version own = {plan->snapshot, plan->jobs.items[0].document};
    struct job job = {.document = own.document};
    struct plan alone = {.snapshot = own.snapshot, .jobs = {&job, 1, 1}};
    struct release *before = NEW(arena, struct release);
    struct release *after = NEW(arena, struct release);
    migration->old_release = before;
    if (!require_usable(arena, &alone, migration->error))
        return false;
    gather(migration, before, plan->jobs.items[0].olds.items[0]);
    FOR_EACH (const struct schema *file, before->files)
        if (!check_old_file(file, migration->error))
            return false;
    gather(migration, after, own);
    gather_users(migration, after, own.snapshot);
    gather_former_imports(migration, after, own);

    /* Files that were loaded one by one may each be linked to a copy of the other. */
    string_list texts = {0};
    FOR_EACH (const struct schema *file, after->files)
        PUSH(arena, &texts, file->source->text.data);
    migration->new_release =
        texts.count > 1 ? release_parse(arena, after, &texts, migration->error) : after;
    return migration->new_release != NULL;
}
