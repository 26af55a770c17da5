/* Learns which branches a repository releases from, and which conventions its schemas follow. */
#include "commands/init/init.h"

#include "os/path.h"

/* ---- Branches. */

static const char *without_origin(const char *name)
{
    return text_starts_with(name, "origin/") ? name + strlen("origin/") : name;
}

/* Before the first commit, git knows only the name that the first branch will have. */
static bool name_first_branch(struct run *run, string_list *branches, struct error *error)
{
    const struct git_output *output = git_run(&run->git, "branch --show-current", error);
    if (git_answer(output))
        PUSH(run->arena, branches, git_answer(output));
    return output != NULL;
}

static bool find_branches(struct run *run, string_list *branches, struct error *error)
{
    static const char *const globs[] = {"release/*", "hotfix/*"};
    struct arena *arena = run->arena;
    branch_list all = {0};
    if (!git_open(&run->git, error) || !branches_list(&run->git, NULL, &all, error))
        return false;
    if (all.count == 0)
        return name_first_branch(run, branches, error);
    /* The current branch is never a guess: a feature branch would become its own baseline. */
    branch_list usual = branches_released(arena, &all, &(string_list){0});
    if (usual.count == 0 && all.count > 1)
        return true;
    PUSH(arena, branches, without_origin((usual.count > 0 ? usual : all).items[0].name));
    for (size_t i = 0; i < COUNT_OF(globs); i++) {
        const char *glob = globs[i];
        if (branches_released(arena, &all, &(string_list){&glob, 1, 1}).count > 0)
            PUSH(arena, branches, glob);
    }
    return true;
}

/* ---- Reading the schemas. */

/* The schemas below the current folder, but for those that have a configuration further down. */
static bool list_ungoverned(struct workspace *workspace, file_list *files, struct error *error)
{
    struct run *run = workspace->run;
    file_list all = {0};
    if (!folder_list(run, (struct folder_search){.name = "."}, &all, error))
        return false;
    FOR_EACH (const struct file *file, all) {
        const struct policy *policy = workspace_policy(workspace, file->path, error);
        if (!policy)
            return false;
        if (policy->config == workspace->policy->config && path_below(run->folder, file->path))
            PUSH(run->arena, files, file);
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

/* Build tools find an IDL import on the class path, which may hold other modules' folders. Adds
 * those to the configuration, and returns them. */
static string_list find_import_folders(const struct run *run, const struct snapshot *snapshot,
                                       struct config *config)
{
    string_list found = {0};
    struct arena *arena = run->arena;
    const document_list *documents = &snapshot->documents;
    struct table by_name = {0};
    FOR_EACH (const struct document *document, *documents) {
        document_list *namesakes =
            TABLE_ENSURE(arena, &by_name, path_name(document->path), document_list);
        PUSH(arena, namesakes, document);
    }
    FOR_EACH (const struct document *document, *documents) {
        const string_list *imports = &document->outline.imports;
        for (size_t j = 0; j < imports->count; j++) {
            const char *folder = imported_document(snapshot, document, imports->items[j])
                                     ? NULL
                                     : folder_of_import(arena, &by_name, imports->items[j]);
            const char *inside = folder ? path_below(run->folder, folder) : NULL;
            if (!inside || string_list_has(&config->type_paths, folder))
                continue;
            PUSH(arena, &config->type_paths, folder);
            PUSH(arena, &found, *inside ? inside : ".");
        }
    }
    return found;
}

/* The new configuration will replace any that is further up, so the files are read under one that
 * starts empty. The result has no examples. */
static const struct snapshot *load_under(struct workspace *workspace, struct config *config,
                                         const file_list *files, struct survey *survey,
                                         struct error *error)
{
    struct arena *arena = workspace->run->arena;
    struct policy *policy = NEW(arena, struct policy);
    config->folder = workspace->run->folder;
    *policy =
        (struct policy){.config = config, .options = workspace->options, .root = config->folder};
    policy_resolve(arena, policy, (override_list){0});
    if (!envelope_load(workspace, policy, error) || !documents_read(workspace, files, error))
        return NULL;
    document_list documents = {0};
    FOR_EACH (const struct file *file, *files) {
        struct document *document = document_copy(arena, document_of(workspace, file));
        document->policy = policy;
        PUSH(arena, &documents, document);
    }
    /* Imports decide which examples must stay, and only those that stay need their folders. */
    const struct run *run = workspace->run;
    find_import_folders(run, snapshot_new(arena, documents), config);
    documents = examples_remove(run, snapshot_new(arena, documents), &survey->examples);
    config->type_paths.count = 0;
    survey->import_folders = find_import_folders(run, snapshot_new(arena, documents), config);
    return snapshot_new(arena, documents);
}

/* ---- Conventions. */

/* An event that lacks one field has a mistake. One that lacks more was never meant to have them. */
static bool has_envelope(const struct envelope *envelope, const struct type *event)
{
    const field_list *wanted = &envelope->record->definition->fields;
    size_t missing = 0;
    FOR_EACH (const struct field *field, *wanted)
        missing += event->kind != TYPE_RECORD || !record_field(event, field->name);
    return missing <= 1;
}

static enum topic_fit topic_fit(struct arena *arena, const struct event *event, bool has_envelope)
{
    const char *space = event->type->name.space;
    if (!event->topic)
        return has_envelope && space && *space ? TOPIC_IS_NAMESPACE : TOPIC_UNFIT;
    if (text_equal(space, event->topic))
        return TOPIC_FITS;
    return text_equal(space, text_replace(arena, event->topic, "-", "_"))
               ? TOPIC_FITS_WITH_UNDERSCORES
               : TOPIC_UNFIT;
}

/* Fills in all but the path. */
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
    FOR_EACH_AT (const struct event *event, events) {
        bool is_enveloped = has_envelope(policy->envelope, event->type);
        surveyed->has_envelope |= is_enveloped;
        if (surveyed->topic_fit == TOPIC_UNFIT)
            surveyed->topic_fit = topic_fit(scratch, event, is_enveloped);
    }
    return true;
}

/* Whether some topic has roots of different names, which a registry keeps under as many subjects.
 * The versions of a series may differ in name, and a union under a declared topic is one root. */
static bool has_topic_of_several_roots(struct arena *arena, struct state state)
{
    member_list members = state_members(arena, state);
    struct table first_by_topic = {0};
    FOR_EACH (struct member *member, members) {
        if (!member->topic.name || member->topic.is_key || !member->name)
            continue;
        void **slot = table_slot(arena, &first_by_topic, member->topic.name);
        const struct member *first = *slot = *slot ? *slot : member;
        bool is_series = first->version.document != member->version.document &&
                         text_equal(numbering_of(arena, first->path).series,
                                    numbering_of(arena, member->path).series);
        if (!is_series && !text_equal(first->name, member->name) &&
            (member->topic.is_by_namespace || first->version.document != member->version.document))
            return true;
    }
    return false;
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(((const struct surveyed_schema *)left)->path,
                  ((const struct surveyed_schema *)right)->path);
}

bool survey_make(struct workspace *workspace, struct survey *survey, struct error *error)
{
    struct run *run = workspace->run;
    struct config *config = NEW(run->arena, struct config);
    file_list files = {0};
    *survey = (struct survey){.has_history = run->repository != NULL};
    if (!list_ungoverned(workspace, &files, error) ||
        !build_output_remove(run, &files, &survey->build_output, error) ||
        (run->repository && !find_branches(run, &survey->branches, error)))
        return false;
    const struct snapshot *snapshot = load_under(workspace, config, &files, survey, error);
    for (size_t i = 0; snapshot && i < snapshot->documents.count; i++) {
        const struct document *document = snapshot->documents.items[i];
        struct surveyed_schema schema = {.path = path_below(run->folder, document->path)};
        struct arena scratch = {0};
        bool done = describe_schema(&scratch, (struct version){snapshot, document}, &schema, error);
        arena_free(&scratch);
        if (!done)
            return false;
        survey->needs_namespace_topics |= schema.topic_fit == TOPIC_IS_NAMESPACE;
        PUSH(run->arena, &survey->schemas, schema);
    }
    if (!snapshot)
        return false;
    SORT(&survey->schemas, compare_paths);
    config->topic_from_namespace = survey->needs_namespace_topics;
    survey->needs_record_subjects = has_topic_of_several_roots(
        run->arena, (struct state){.snapshot = snapshot, .top = run->folder});
    return true;
}

/* It only decides on a hint, so an even sample spares parsing a large repository once more. */
static bool has_follower(const struct snapshot *snapshot)
{
    enum {
        LARGEST_SAMPLE = 64
    };
    size_t step = snapshot->documents.count / LARGEST_SAMPLE + 1;
    for (size_t i = 0; i < snapshot->documents.count; i += step) {
        struct version version = {snapshot, snapshot->documents.items[i]};
        struct surveyed_schema schema = {0};
        struct arena scratch = {0};
        struct error unused;
        describe_schema(&scratch, version, &schema, &unused);
        arena_free(&scratch);
        if (schema.has_envelope || schema.topic_fit != TOPIC_UNFIT)
            return true;
    }
    return false;
}

bool init_would_help(const struct plan *plan, const struct outcome *outcome)
{
    FOR_EACH (const struct finding *finding, outcome->findings) {
        bool is_convention =
            finding->rule->group == GROUP_ENVELOPE || finding->rule->group == GROUP_TOPIC;
        if (is_convention && !finding->policy->config->source && outcome_fails_on(outcome, finding))
            return !has_follower(plan->released ? plan->released : plan->snapshot);
    }
    return false;
}
