#include "commands/init/init.h"

#include "check/check.h"
#include "os/path.h"

/* The schemas below the current folder, but for those that have a configuration further down. */
static bool list_ungoverned(struct workspace *workspace, file_list *files, struct error *error)
{
    struct run *run = workspace->run;
    file_list all = {0};
    if (!folder_list(run, (struct folder_search){.name = "."}, &all, error))
        return false;
    for (size_t i = 0; i < all.count; i++) {
        const struct policy *policy = workspace_policy(workspace, all.items[i]->path, error);
        if (!policy)
            return false;
        if (policy->config == workspace->policy->config &&
            path_below(run->folder, all.items[i]->path))
            PUSH(run->arena, files, all.items[i]);
    }
    return true;
}

/* The one folder from which an import's path leads to a document; NULL if there is none or more. */
static const char *folder_of_import(struct arena *arena, const struct table *by_name,
                                    const char *written)
{
    const document_list *namesakes = table_get(by_name, path_name(written));
    const char *found = NULL;
    for (size_t i = 0; namesakes && i < namesakes->count; i++) {
        const char *folder = text_without_suffix(arena, namesakes->items[i]->path,
                                                 arena_printf(arena, "/%s", written));
        if (folder && found)
            return NULL;
        found = folder ? folder : found;
    }
    return found;
}

/* Build tools find an IDL import on the class path, which may hold other modules' folders. */
static void find_import_folders(const struct run *run, const struct snapshot *snapshot,
                                struct config *config, struct survey *survey)
{
    struct arena *arena = run->arena;
    const document_list *documents = &snapshot->documents;
    struct table by_name = {0};
    for (size_t i = 0; i < documents->count; i++) {
        document_list *namesakes =
            TABLE_ENSURE(arena, &by_name, path_name(documents->items[i]->path), document_list);
        PUSH(arena, namesakes, documents->items[i]);
    }
    for (size_t i = 0; i < documents->count; i++) {
        const string_list *imports = &documents->items[i]->outline.imports;
        for (size_t j = 0; j < imports->count; j++) {
            const char *folder = imported_document(snapshot, documents->items[i], imports->items[j])
                                     ? NULL
                                     : folder_of_import(arena, &by_name, imports->items[j]);
            const char *inside = folder ? path_below(run->folder, folder) : NULL;
            if (!inside)
                continue;
            PUSH(arena, &config->type_paths, folder);
            PUSH(arena, &survey->import_folders, *inside ? inside : ".");
        }
    }
}

/* The new configuration will replace any that is further up, so the files are read under none. */
static const struct snapshot *load_unconfigured(struct workspace *workspace, const file_list *files,
                                                struct survey *survey, struct error *error)
{
    struct arena *arena = workspace->run->arena;
    struct config *config = NEW(arena, struct config);
    struct policy *policy = NEW(arena, struct policy);
    config->folder = workspace->run->folder;
    *policy =
        (struct policy){.config = config, .options = workspace->options, .root = config->folder};
    policy_resolve(arena, policy, (override_list){0});
    if (!envelope_load(workspace, policy, error) || !documents_read(workspace, files, error))
        return NULL;
    document_list documents = {0};
    for (size_t i = 0; i < files->count; i++) {
        struct document *document = document_copy(arena, document_of(workspace, files->items[i]));
        document->policy = policy;
        PUSH(arena, &documents, document);
    }
    find_import_folders(workspace->run, snapshot_new(arena, documents), config, survey);
    return snapshot_new(arena, documents);
}

/* Fills a set with the paths of the files that Avro would reject. */
static bool find_unusable(struct arena *arena, const struct snapshot *snapshot, struct table *paths,
                          struct error *error)
{
    struct plan plan = {.snapshot = snapshot};
    for (size_t i = 0; i < snapshot->documents.count; i++)
        PUSH(arena, &plan.jobs, (struct job){.document = snapshot->documents.items[i]});
    struct analysis analysis;
    if (!analyse_fatal(arena, &plan, &analysis, error))
        return false;
    for (size_t i = 0; i < analysis.findings.count; i++)
        table_add(arena, paths, analysis.findings.items[i]->place.path);
    return true;
}

/* An event that lacks one field has a mistake. One that lacks more was never meant to have them. */
static bool has_envelope(const struct envelope *envelope, const struct type *event)
{
    const field_list *wanted = &envelope->record->definition->fields;
    size_t missing = 0;
    for (size_t i = 0; i < wanted->count; i++)
        missing += event->kind != TYPE_RECORD || !record_field(event, wanted->items[i]->name);
    return missing <= 1;
}

static enum topic_fit topic_fit(struct arena *arena, const struct event *event)
{
    const char *space = event->type->name.space;
    if (!event->topic)
        return TOPIC_UNFIT;
    if (text_equal(space, event->topic))
        return TOPIC_FITS;
    return text_equal(space, text_replace(arena, event->topic, "-", "_"))
               ? TOPIC_FITS_WITH_UNDERSCORES
               : TOPIC_UNFIT;
}

static bool describe_schema(struct arena *scratch, struct version version,
                            struct surveyed_schema *surveyed, struct error *error)
{
    const struct policy *policy = version.document->policy;
    const struct schema *schema = version_load(scratch, version, error);
    if (!schema)
        return false;
    struct topic_source topic = document_topic(scratch, version.document, NULL);
    event_list events = events_of(scratch, policy, version, schema);
    surveyed->is_event = events.count > 0;
    surveyed->is_used =
        !version.document->outline.is_idl && snapshot_is_used(version.snapshot, version.document);
    surveyed->has_topic = topic.name || topic.is_key;
    for (size_t i = 0; i < events.count; i++) {
        surveyed->has_envelope |= has_envelope(policy->envelope, events.items[i].type);
        if (surveyed->topic_fit == TOPIC_UNFIT)
            surveyed->topic_fit = topic_fit(scratch, &events.items[i]);
    }
    return true;
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(((const struct surveyed_schema *)left)->path,
                  ((const struct surveyed_schema *)right)->path);
}

bool survey_make(struct workspace *workspace, struct survey *survey, struct error *error)
{
    struct run *run = workspace->run;
    file_list files = {0};
    *survey = (struct survey){0};
    if (!list_ungoverned(workspace, &files, error) ||
        !build_output_remove(run, &files, &survey->build_output, error) ||
        !default_branch_find(run, &survey->default_branch, error))
        return false;
    const struct snapshot *snapshot = load_unconfigured(workspace, &files, survey, error);
    struct table unusable = {0};
    if (!snapshot || !find_unusable(run->arena, snapshot, &unusable, error))
        return false;

    for (size_t i = 0; i < snapshot->documents.count; i++) {
        const struct document *document = snapshot->documents.items[i];
        struct surveyed_schema schema = {.path = path_below(run->folder, document->path),
                                         .is_unusable = table_get(&unusable, document->path)};
        struct arena scratch = {0};
        bool done = describe_schema(&scratch, (struct version){snapshot, document}, &schema, error);
        arena_free(&scratch);
        if (!done)
            return false;
        PUSH(run->arena, &survey->schemas, schema);
    }
    SORT(&survey->schemas, compare_paths);
    return true;
}
