/* Reads an environment's files from a folder, a revision or a registry. */
#include "commands/docs/catalogue.h"

#include "check/registry/registry.h"
#include "os/path.h"
#include "store/registry/registry.h"

struct finding *reason_new(struct arena *arena, enum severity severity, const char *message,
                           const char *help)
{
    struct finding *reason = NEW(arena, struct finding);
    *reason = (struct finding){.severity = severity,
                               .message = arena_strdup(arena, message),
                               .help = arena_strdup(arena, help)};
    return reason;
}

/* A folder outside the project is taken for a copy of it, so that the configuration applies. */
static struct origin *open_folder(struct workspace *workspace, const char *folder, file_list *files,
                                  struct error *error)
{
    const struct policy *policy = workspace->policy;
    const char *top = run_path(workspace->run, folder);
    if (policy->config->source && !path_below(policy->root, top) && !path_below(top, policy->root))
        top = policy->root;
    struct origin *origin = folder_origin(workspace->run, folder, top);
    struct folder_search search = {.takes_json = true, .exclusion = workspace_exclusion(workspace)};
    if (!folder_fill(origin, search, error))
        return NULL;
    *files = origin->files;
    return origin;
}

/* A revision's *.json files are read only to report those that are schemas under the wrong name. */
static bool add_json_files(const struct origin *origin, struct arena *arena,
                           struct exclusion exclusion, file_list *files, struct error *error)
{
    FOR_EACH (const struct file *file, origin->files) {
        bool is_excluded = false;
        if (file->kind != FILE_REGULAR || !text_ends_with(file->path, ".json"))
            continue;
        if (!exclusion_test(exclusion, file->path, &is_excluded, error))
            return false;
        if (!is_excluded)
            PUSH(arena, files, file);
    }
    return true;
}

static struct origin *open_revision(struct workspace *workspace, const char *revision,
                                    const char **commit, file_list *files, struct error *error)
{
    struct run *run = workspace->run;
    if (run->repository &&
        !(git_open(&run->git, error) && git_find_commit(&run->git, revision, commit, error)))
        return NULL;
    if (!*commit) {
        error_set(error, "`%s` is neither a folder nor a git revision", revision);
        if (run->repository)
            error_set_help(error,
                           "if it is a branch that this clone lacks, run `git fetch origin`");
        return NULL;
    }
    struct exclusion exclusion = workspace_exclusion(workspace);
    struct origin *origin = revision_origin(run, &run->git, *commit, NULL, error);
    if (!origin || !links_follow(origin, exclusion, error) ||
        !schemas_list(origin, exclusion, files, error) ||
        !add_json_files(origin, run->arena, exclusion, files, error))
        return NULL;
    origin->label =
        arena_printf(run->arena, "%s (%s)", revision, git_abbreviate(run->arena, *commit));
    return origin;
}

/* An error reply has no subject, and neither has the reply for a schema's id. */
static const char *subject_from_name(struct arena *arena, const struct file *file)
{
    const char *stem = text_without_suffix(arena, path_name(file->path), ".json");
    return stem && (text_ends_with(stem, "-value") || text_ends_with(stem, "-key")) ? stem : NULL;
}

struct reader {
    struct workspace *workspace;
    struct environment *environment;
    document_list documents;
    bool takes_replies;
};

static bool looks_like_schema(struct bytes bytes)
{
    struct arena scratch = {0};
    struct error unused;
    const struct source *source = source_parse(&scratch, "", "", bytes, &unused);
    const struct node *root = source ? source->root : NULL;
    if (node_is(root, NODE_ARRAY))
        root = root->first;
    const char *kind = node_get_string(root, "type");
    bool is_schema = (text_equal(kind, "record") && node_get(root, "fields")) ||
                     (text_equal(kind, "enum") && node_get(root, "symbols")) ||
                     (text_equal(kind, "fixed") && node_get(root, "size"));
    arena_free(&scratch);
    return is_schema;
}

/* By the text alone, so that a file which does not parse is still found by its namespace. */
static const char *namespace_in(struct arena *arena, struct bytes text)
{
    const char *key = strstr(text.data, "namespace");
    if (!key)
        return NULL;
    const char *value = key + strlen("namespace");
    value += strspn(value, "\"':( \t\r\n");
    return arena_copy(arena, value, strcspn(value, "\"';, \t\r\n"));
}

/* A file that cannot be used costs only its own entry, so the flaw is no failure of the run. */
static bool add_entry(void *context, const struct file *listed, struct bytes bytes,
                      struct error *error)
{
    struct reader *reader = context;
    struct arena *arena = reader->workspace->run->arena;
    const char *subject = subject_from_name(arena, listed);
    bool is_read = is_schema_path(listed->path) ||
                   (reader->takes_replies && (subject || is_registry_reply(bytes)));
    if (site_has_signed(path_name(listed->path), bytes) || (!is_read && !looks_like_schema(bytes)))
        return true;

    /* Pages name a file by its path within its source, which is the same in every environment. */
    struct file *file = file_copy(arena, listed);
    file->name = path_below(reader->environment->side.top, file->path);
    struct entry *entry = NEW(arena, struct entry);
    *entry = (struct entry){.file = file,
                            .space = namespace_in(arena, bytes),
                            .policy = workspace_policy(reader->workspace, file->path, error)};
    if (entry->policy && !workspace_consumer(reader->workspace, entry->policy, file->path))
        PUSH(arena, &reader->environment->entries, entry);

    if (!is_read) {
        entry->digest = hash_bytes(HASH_START, bytes.data, bytes.length);
        PUSH(arena, &entry->reasons,
             reason_new(arena, SEVERITY_NOTE,
                        "this looks like an Avro schema, but `check` passes over `.json` files",
                        "rename it to end in `.avsc`, or add it to \"exclude\" in " CONFIG_NAME));
        return entry->policy != NULL;
    }
    struct error flaw = {0};
    const struct document *document = file_unwrap(arena, file, bytes, &flaw)
                                          ? document_new(arena, file, file->content, &flaw)
                                          : NULL;
    if (!file->subject)
        file->subject = subject;
    if (!document) {
        PUSH(arena, &entry->reasons,
             reason_new(
                 arena, SEVERITY_ERROR, flaw.message,
                 "replace the file with an Avro schema, or add it to \"exclude\" in " CONFIG_NAME));
        return entry->policy != NULL;
    }
    entry->document = workspace_govern(reader->workspace, document, error);
    PUSH(arena, &reader->documents, entry->document);
    return entry->document != NULL;
}

static struct environment *read_files(struct workspace *workspace, const char *source,
                                      struct error *error)
{
    struct arena *arena = workspace->run->arena;
    file_list files = {0};
    const char *commit = NULL;
    struct origin *origin = disk_is_folder(source)
                                ? open_folder(workspace, source, &files, error)
                                : open_revision(workspace, source, &commit, &files, error);
    if (!origin)
        return NULL;
    struct environment *environment = NEW(arena, struct environment);
    *environment = (struct environment){.origin = origin->label,
                                        .tree = origin,
                                        .commit = commit,
                                        .revision = commit ? source : NULL,
                                        .side = {.top = origin->top}};
    struct reader reader = {.workspace = workspace,
                            .environment = environment,
                            .takes_replies = disk_is_folder(source)};
    if (!files_read(arena, &files, add_entry, &reader, error))
        return NULL;
    environment->side.snapshot = snapshot_with_libraries(
        workspace, reader.documents, (struct library_search){.origin = origin}, error);
    return environment->side.snapshot ? environment : NULL;
}

static void add_skipped(struct workspace *workspace, struct environment *environment,
                        const char *subject, const char *reason, const char *help)
{
    struct arena *arena = workspace->run->arena;
    struct file *file = file_new(arena, "-", subject, NULL);
    struct entry *entry = NEW(arena, struct entry);
    *entry = (struct entry){.file = file, .policy = workspace->policy};
    PUSH(arena, &entry->reasons, reason_new(arena, SEVERITY_NOTE, reason, help));
    PUSH(arena, &environment->entries, entry);
}

static struct environment *read_registry(struct workspace *workspace, const char *address,
                                         struct error *error)
{
    struct run *run = workspace->run;
    struct reading reading;
    document_list documents = {0};
    if (!registry_open_whole(run->registries, address, error) ||
        !registry_read_address(run->registries, address, &reading, error) ||
        !registered_documents(workspace, &reading, true, &documents, error))
        return NULL;

    struct environment *environment = NEW(run->arena, struct environment);
    *environment =
        (struct environment){.origin = reading.registry->base,
                             .side = {.snapshot = snapshot_new(run->arena, documents), .top = "/"}};
    for (size_t i = 0; i < documents.count && !documents.items[i]->is_library; i++) {
        const struct document *document = documents.items[i];
        struct entry *entry = NEW(run->arena, struct entry);
        *entry = (struct entry){
            .file = document->file, .policy = document->policy, .document = document};
        PUSH(run->arena, &environment->entries, entry);
    }
    FOR_EACH (struct registered *registered, reading.skipped)
        add_skipped(workspace, environment, registered->subject,
                    arena_printf(run->arena, "this subject's schemaType is %s", registered->format),
                    "the catalogue shows only Avro schemas");
    for (size_t i = 0; i < reading.hidden.count; i++)
        add_skipped(workspace, environment, reading.hidden.items[i],
                    "the registry lists this subject, but shows no version of it",
                    "check that the account may read it");
    return environment;
}

struct environment *environment_read(struct workspace *workspace,
                                     struct environment_request request, struct error *error)
{
    struct environment *environment =
        (is_address(request.source) ? read_registry : read_files)(workspace, request.source, error);
    if (!environment)
        return NULL;
    environment->name = request.name;
    environment->slug = site_slug(workspace->run->arena, request.name, false);
    struct side side = {environment->side, workspace, environment->tree, environment->commit};
    struct plan plan;
    return plan_readers_in(side, &plan, error) &&
                   audiences_find(workspace->run->arena, &plan, &environment->audiences, error)
               ? environment
               : NULL;
}
