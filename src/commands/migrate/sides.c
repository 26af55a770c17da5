#include "commands/migrate/migrate.h"

struct gatherer {
    struct arena *arena;
    const struct snapshot *snapshot;
    struct release *release;
    struct table paths;
    struct error *error;
};

/* Adds a document to the release, with the files that it draws on. */
static bool gather(struct gatherer *gatherer, const struct document *document)
{
    if (!document || table_get(&gatherer->paths, document->path))
        return true;
    const struct schema *schema = version_load(
        gatherer->arena, (struct version){gatherer->snapshot, document}, gatherer->error);
    if (!schema)
        return false;
    schema_list imports = schema_imports(gatherer->arena, schema);
    for (size_t i = 0; i <= imports.count; i++) {
        const struct schema *file = i == 0 ? schema : imports.items[i - 1];
        if (table_add(gatherer->arena, &gatherer->paths, file->source->path))
            release_add(gatherer->arena, gatherer->release, file);
    }
    return true;
}

/* A step may hold a new name back, and every file that uses the name must then follow. */
static bool gather_users(struct gatherer *after, const struct release *before)
{
    size_t count = after->release->files.count;
    for (size_t i = 0; i < count; i++) {
        const type_list *named = &after->release->files.items[i]->named;
        FOR_EACH (const struct type *type, *named) {
            const char *name = type->name.full;
            document_list users = release_type(before, name)
                                      ? (document_list){0}
                                      : snapshot_users(after->snapshot, name);
            FOR_EACH (const struct document *user, users)
                if (!user->is_library && !gather(after, user))
                    return false;
        }
    }
    return true;
}

/* A field that a step keeps may use a shared type that the new schema does not. IDL can name only
 * what it imports. */
static bool gather_former_imports(struct gatherer *after, const struct release *before,
                                  const struct document *document)
{
    struct table imported = visible_types(after->arena, after->release->files.items[0]);
    for (size_t i = 1; i < before->files.count; i++) {
        const type_list *named = &before->files.items[i]->named;
        FOR_EACH (const struct type *type, *named) {
            const char *name = type->name.full;
            const struct type *visible = table_get(&imported, name);
            const struct document *definer =
                visible ? snapshot_find(after->snapshot, visible->schema->source->path)
                : document->outline.is_idl ? NULL
                                           : nearest_definer(after->snapshot, document, name);
            if (!release_type(after->release, name) && !gather(after, definer))
                return false;
        }
    }
    return true;
}

static bool check_new_side(struct arena *arena, const struct plan *plan, struct error *error)
{
    struct job job = {.document = plan->jobs.items[0].document};
    struct plan alone = {.snapshot = plan->snapshot, .jobs = {&job, 1, 1}};
    return require_usable(arena, &alone, error);
}

/* A bad name or default is no obstacle, since registries hold such schemas. A gap is. */
static bool check_old_file(struct arena *arena, const struct schema *file, struct error *error)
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
                           text_clip(arena, reference->name.full));
    return true;
}

bool migration_request_of(struct arena *arena, const struct plan *plan,
                          struct migration_request *request, struct error *error)
{
    const struct job *job = &plan->jobs.items[0];
    struct version old = job->olds.items[0];
    struct gatherer before = {arena, old.snapshot, NEW(arena, struct release), .error = error};
    struct gatherer after = {arena, plan->snapshot, NEW(arena, struct release), .error = error};
    if (!check_new_side(arena, plan, error) || !gather(&before, old.document))
        return false;
    FOR_EACH (const struct schema *file, before.release->files)
        if (!check_old_file(arena, file, error))
            return false;

    const struct policy *policy = job->document->policy;
    *request = (struct migration_request){
        .old_release = before.release,
        .new_release = after.release,
        .mode = policy->mode,
        .is_transitive = policy->transitive_days == ALL_HISTORY,
        .is_list_of_types = globs_cover(&policy->config->shared, job->document->path)};
    if (!gather(&after, job->document) || !gather_users(&after, before.release) ||
        !gather_former_imports(&after, before.release, job->document))
        return false;

    /* Files that were loaded one by one may each be linked to a copy of the other. */
    string_list texts = {0};
    FOR_EACH (const struct schema *file, after.release->files)
        PUSH(arena, &texts, file->source->text.data);
    if (texts.count > 1)
        request->new_release = release_parse(arena, after.release, &texts, error);
    return request->new_release != NULL;
}
