/* Learns which branches a repository releases from, and which conventions its schemas follow. */
#include "commands/init/init.h"

#include "os/path.h"

enum {
    MOST_SHARED_ENTRIES = 12, /* more single files make a list that nobody keeps up to date */
    LARGEST_SAMPLE = 64
};

/* ---- Branches. */

static void find_branches(struct run *run, string_list *branches)
{
    static const char *const globs[] = {"release/*", "hotfix/*"};
    struct arena *arena = run->arena;
    git_open(&run->git);
    branch_list all = branches_list(&run->git, NULL);
    /* Before the first commit, git knows only the name that the first branch will have. */
    if (all.count == 0) {
        *branches = git_run(&run->git, "branch --show-current").records;
        return;
    }
    /* The current branch is never a guess: a feature branch would become its own baseline. */
    branch_list usual = branches_released(arena, &all, &(string_list){0});
    if (usual.count == 0 && all.count > 1)
        return;
    const char *name = (usual.count > 0 ? usual : all).items[0].name;
    PUSH(arena, branches, text_starts_with(name, "origin/") ? name + strlen("origin/") : name);
    for (size_t i = 0; i < COUNT_OF(globs); i++) {
        const char *glob = globs[i];
        if (branches_released(arena, &all, &(string_list){&glob, 1, 1}).count > 0)
            PUSH(arena, branches, glob);
    }
}

/* ---- Reading the schemas. */

/* The schemas below the current folder, but for those that have a configuration further down. */
static file_list list_ungoverned(struct workspace *workspace)
{
    file_list all = folder_list(workspace->run, (struct folder_search){.name = "."});
    file_list files = {0};
    FOR_EACH (const struct file *file, all)
        if (workspace_policy(workspace, file->path)->config == workspace->policy->config)
            PUSH(workspace->run->arena, &files, file);
    return files;
}

/* The one folder from which an import's path leads to a document; NULL if there is none or more. */
static const char *folder_of_import(struct arena *arena, struct table *by_name, const char *written)
{
    const string_list *namesakes = TABLE_ENSURE(arena, by_name, path_name(written), string_list);
    const char *found = NULL;
    FOR_EACH (const char *path, *namesakes) {
        const char *folder = text_without_suffix(arena, path, arena_printf(arena, "/%s", written));
        if (folder && found)
            return NULL;
        found = folder ? folder : found;
    }
    return found;
}

/* Build tools find an IDL import on the class path, which may hold other modules' folders. Makes
 * those the configuration's "typePaths". */
static void find_import_folders(const struct run *run, document_list documents,
                                struct config *config)
{
    struct arena *arena = run->arena;
    const struct snapshot *snapshot = snapshot_new(arena, documents);
    struct table by_name = {0};
    FOR_EACH (const struct document *document, documents)
        TABLE_PUSH(arena, &by_name, path_name(document->path), string_list, document->path);
    config->type_paths.count = 0;
    FOR_EACH (const struct document *document, documents) {
        FOR_EACH (const char *written, document->outline.imports) {
            if (imported_document(snapshot, document, written))
                continue;
            const char *folder = folder_of_import(arena, &by_name, written);
            if (folder && path_below(run->folder, folder) &&
                !string_list_has(&config->type_paths, folder))
                PUSH(arena, &config->type_paths, folder);
        }
    }
}

/* The new configuration will replace any that is further up, so the files are read under one that
 * starts empty. The result has no examples. */
static const struct snapshot *load_under(struct workspace *workspace, struct config *config,
                                         const file_list *files, struct proposal *proposal)
{
    const struct run *run = workspace->run;
    struct arena *arena = run->arena;
    struct policy *policy = NEW(arena, struct policy);
    config->folder = run->folder;
    *policy = (struct policy){.config = config, .options = workspace->options, .root = run->folder};
    policy_resolve(arena, policy, (override_list){0});
    envelope_load(workspace, policy);
    documents_read(workspace, files);
    if (has_failed(run))
        return NULL;
    document_list documents = {0};
    FOR_EACH (const struct file *file, *files)
        PUSH(arena, &documents, document_under(workspace, file, policy));

    /* Imports decide which examples must stay, and only those that stay need their folders. */
    find_import_folders(run, documents, config);
    documents = examples_remove(arena, snapshot_new(arena, documents), &proposal->examples);
    find_import_folders(run, documents, config);
    FOR_EACH (const char *folder, config->type_paths)
        PUSH(arena, &proposal->import_folders, path_relative(arena, run->folder, folder));
    return snapshot_new(arena, documents);
}

/* ---- Conventions. */

/* Each is a bit, so that they make sets. */
enum role {
    ROLE_FOLLOWER = 1 << 0, /* an event with the envelope, or whose namespace is its topic */
    ROLE_FOREIGN = 1 << 1,  /* any other event */
    ROLE_SHARED = 1 << 2,
    ROLE_OTHER = 1 << 3,
};

struct surveyed {
    const char *path;
    enum role role;
};

typedef VECTOR(struct surveyed) surveyed_list;

/* Whether the event's namespace is its topic, once the proposal has the settings that this takes.
 * If nothing names the topic of one of the platform's events, its namespace does. */
static bool fit_topic(struct arena *arena, const struct event *event, bool is_enveloped,
                      struct proposal *proposal)
{
    const char *space = event->type->name.space;
    if (!event->topic) {
        bool names_topic = is_enveloped && space && *space;
        proposal->needs_namespace_topics |= names_topic;
        return names_topic;
    }
    if (text_equal(space, event->topic))
        return true;
    bool has_underscores = text_equal(space, text_replace(arena, event->topic, "-", "_"));
    proposal->needs_underscores |= has_underscores;
    return has_underscores;
}

static bool is_in_folder_of_types(const char *path)
{
    for (const char *at = path, *slash; (slash = strchr(at, '/')); at = slash + 1)
        if (text_starts_with(at, "common/") || text_starts_with(at, "shared/") ||
            text_starts_with(at, "types/"))
            return true;
    return false;
}

/* Also counts the schema in the proposal. */
static enum role role_of(struct arena *scratch, struct version version, const struct schema *schema,
                         struct proposal *proposal)
{
    const struct document *document = version.document;
    event_list events = events_of(scratch, document->policy, version, schema);
    bool is_enveloped = false;
    bool fits_topic = false;
    FOR_EACH_AT (const struct event *event, events) {
        /* An event that lacks one field has a mistake. One that lacks more was never meant to have
         * them. */
        bool has_fields = envelope_count_missing(document->policy->envelope, event->type) <= 1;
        is_enveloped |= has_fields;
        fits_topic = fits_topic || fit_topic(scratch, event, has_fields, proposal);
    }
    proposal->with_envelope += is_enveloped;
    proposal->with_topic += fits_topic;
    if (is_enveloped || fits_topic)
        return ROLE_FOLLOWER;

    /* A type that nothing uses yet looks like an event, so there its folder's name decides. */
    struct topic_source topic = document_topic(scratch, document, NULL);
    if (!topic.name && !topic.is_key && is_in_folder_of_types(document->name))
        return ROLE_SHARED;
    if (events.count > 0)
        return ROLE_FOREIGN;
    bool is_used = !document->outline.is_idl && snapshot_is_used(version.snapshot, document);
    return is_used ? ROLE_SHARED : ROLE_OTHER;
}

static enum role survey_schema(struct version version, struct proposal *proposal)
{
    struct arena scratch = {0};
    enum role role = role_of(&scratch, version, version_load(&scratch, version), proposal);
    proposal->schemas++;
    proposal->events += role == ROLE_FOLLOWER || role == ROLE_FOREIGN;
    arena_free(&scratch);
    return role;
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
        if (text_equal(first->name, member->name))
            continue;
        if (first->version.document == member->version.document
                ? member->topic.is_by_namespace
                : !text_equal(numbering_of(arena, first->path).series,
                              numbering_of(arena, member->path).series))
            return true;
    }
    return false;
}

/* Few paths that cover every schema with the wanted role, and none with a barred one. A folder is
 * no wider than its schemas need, so that it does not cover what is added beside them later.
 * Without `takes_files`, a schema that shares its folder with a barred one is left out. */
static string_list paths_covering(struct arena *arena, const surveyed_list *schemas,
                                  enum role wanted, unsigned barred, bool takes_files)
{
    struct table barred_folders = {0};
    table_add(arena, &barred_folders, ".");
    FOR_EACH (struct surveyed schema, *schemas) {
        const char *folder = path_folder(arena, schema.path);
        while ((schema.role & barred) && table_add(arena, &barred_folders, folder))
            folder = path_folder(arena, folder);
    }
    string_list paths = {0};
    const char *previous_widest = NULL;
    FOR_EACH (struct surveyed schema, *schemas) {
        const char *widest = schema.path;
        while (!table_get(&barred_folders, path_folder(arena, widest)))
            widest = path_folder(arena, widest);
        if (schema.role != wanted || (widest == schema.path && !takes_files))
            continue;
        if (paths.count == 0 || !text_equal(widest, previous_widest))
            PUSH(arena, &paths, widest == schema.path ? widest : path_folder(arena, schema.path));
        const char **last = &paths.items[paths.count - 1];
        while (!path_below(*last, schema.path))
            *last = path_folder(arena, *last);
        previous_widest = widest;
    }
    return paths;
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(((const struct surveyed *)left)->path, ((const struct surveyed *)right)->path);
}

/* Only the conventions need to be told which files they do not concern. */
static void exempt_others(struct arena *arena, surveyed_list schemas, struct proposal *proposal)
{
    unsigned unshared = ROLE_FOLLOWER | ROLE_FOREIGN | ROLE_OTHER;
    SORT(&schemas, compare_paths);
    proposal->foreign_folders = paths_covering(arena, &schemas, ROLE_FOREIGN, ROLE_FOLLOWER, false);
    proposal->shared = paths_covering(arena, &schemas, ROLE_SHARED, unshared, true);
    if (proposal->shared.count > MOST_SHARED_ENTRIES)
        proposal->shared = paths_covering(arena, &schemas, ROLE_SHARED, unshared, false);
}

bool proposal_make(struct workspace *workspace, struct proposal *proposal)
{
    struct run *run = workspace->run;
    struct config *config = NEW(run->arena, struct config);
    file_list files = list_ungoverned(workspace);
    *proposal = (struct proposal){.has_history = run->repository != NULL};
    build_output_remove(run, &files, &proposal->build_output);
    if (run->repository)
        find_branches(run, &proposal->branches);
    const struct snapshot *snapshot = load_under(workspace, config, &files, proposal);
    if (!snapshot)
        return false;
    surveyed_list schemas = {0};
    FOR_EACH (const struct document *document, snapshot->documents)
        PUSH(run->arena, &schemas,
             (struct surveyed){document->name,
                               survey_schema((struct version){snapshot, document}, proposal)});
    if (proposal_checks(proposal, proposal->with_envelope + proposal->with_topic))
        exempt_others(run->arena, schemas, proposal);
    config->topic_from_namespace = proposal->needs_namespace_topics;
    proposal->needs_record_subjects = has_topic_of_several_roots(
        run->arena, (struct state){.snapshot = snapshot, .top = run->folder});
    return true;
}

/* It only decides on a hint, so an even sample spares parsing a large repository once more. */
static bool has_follower(const struct snapshot *snapshot)
{
    const document_list *documents = &snapshot->documents;
    for (size_t i = 0; i < documents->count; i += documents->count / LARGEST_SAMPLE + 1)
        if (survey_schema((struct version){snapshot, documents->items[i]}, &(struct proposal){0}) ==
            ROLE_FOLLOWER)
            return true;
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
