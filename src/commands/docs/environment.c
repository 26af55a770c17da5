/* Reads an environment's files from a folder, a revision or a registry. */
#include "commands/docs/catalogue.h"

#include "check/registry/registry.h"
#include "os/path.h"
#include "store/registry/registry.h"

struct finding *add_reason(struct arena *arena, finding_list *reasons, enum severity severity,
                           const char *message, const char *help)
{
    struct finding *reason = NEW(arena, struct finding);
    *reason = (struct finding){
        .severity = severity, .message = arena_strdup(arena, message), .help = help};
    PUSH(arena, reasons, reason);
    return reason;
}

static struct entry *add_entry(struct environment *environment, const struct file *file,
                               const struct policy *policy)
{
    struct entry *entry = NEW(environment->arena, struct entry);
    *entry = (struct entry){.environment = environment, .file = file, .policy = policy};
    PUSH(environment->arena, &environment->entries, entry);
    return entry;
}

/* ---- A folder or a revision. */

/* A folder outside the project is taken for a copy of it, so that the configuration applies. */
static file_list list_folder(struct side *side, const char *folder)
{
    const struct policy *policy = side->workspace->policy;
    const char *top = run_path(side->workspace->run, folder);
    if (policy->config->source && !path_below(policy->root, top) && !path_below(top, policy->root))
        top = policy->root;
    struct origin *origin = folder_origin(side->workspace->run, folder, top);
    folder_fill(origin,
                (struct folder_search){.takes_json = true, .exclusion.workspace = side->workspace});
    side->origin = origin;
    return origin->files;
}

static file_list list_revision(struct side *side, const char *revision)
{
    struct run *run = side->workspace->run;
    side->commit = commit_named(run, revision);
    if (!side->commit) {
        RUN_FAIL(run, "`%s` is neither a folder nor a git revision", revision);
        if (run->repository)
            RUN_HELP(run, "if it is a branch that this clone lacks, run `git fetch origin`");
        return (file_list){0};
    }
    struct exclusion exclusion = workspace_exclusion(side->workspace);
    struct origin *origin = revision_origin(&run->git, side->commit, NULL);
    links_follow(origin, exclusion);
    origin->label =
        arena_printf(run->arena, "%s (%s)", revision, git_abbreviate(run->arena, side->commit));
    side->origin = origin;

    /* Its *.json files are read only to report those that are schemas under the wrong name. */
    file_list files = schemas_list(origin, exclusion);
    FOR_EACH (const struct file *file, origin->files)
        if (file->kind == FILE_REGULAR && text_ends_with(file->path, ".json") &&
            !excludes(exclusion, file->path))
            PUSH(run->arena, &files, file);
    return files;
}

/* An error reply has no subject, and neither has the reply for a schema's id. */
static const char *subject_from_name(struct arena *arena, const struct file *file)
{
    const char *stem = text_without_suffix(arena, path_name(file->path), ".json");
    return stem && (text_ends_with(stem, "-value") || text_ends_with(stem, "-key")) ? stem : NULL;
}

static bool looks_like_schema(struct bytes bytes)
{
    struct arena scratch = {0};
    const struct source *source = source_parse(&scratch, "", "", bytes, &(struct error){0});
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
static void take_file(void *context, const struct file *listed, struct bytes bytes)
{
    struct environment *environment = context;
    struct workspace *workspace = environment->side.workspace;
    struct arena *arena = workspace->run->arena;
    const char *subject = subject_from_name(arena, listed);
    bool is_read = is_schema_path(listed->path) ||
                   (environment->side.origin->folder && (subject || is_registry_reply(bytes)));
    if (site_has_signed(arena, path_name(listed->path), bytes) ||
        (!is_read && !looks_like_schema(bytes)))
        return;
    const struct policy *policy = workspace_policy(workspace, listed->path);

    /* Pages name a file by its path within its source, which is the same in every environment. */
    struct file *file = file_copy(arena, listed);
    file->name = path_below(environment->side.state.top, file->path);
    struct entry of_reader = {0}; /* which is only among the documents */
    bool is_consumers = workspace_consumer(workspace, policy, file->path);
    struct entry *entry = is_consumers ? &of_reader : add_entry(environment, file, policy);
    entry->space = namespace_in(arena, bytes);
    if (!is_read) {
        entry->digest = hash_bytes(HASH_START, bytes.data, bytes.length);
        add_reason(arena, &entry->reasons, SEVERITY_NOTE,
                   "this looks like an Avro schema, but `check` passes over `.json` files",
                   "rename it to end in `.avsc`, or add it to \"exclude\" in " CONFIG_NAME);
        return;
    }
    struct error flaw = {0};
    const struct document *document = file_unwrap(arena, file, bytes, &flaw)
                                          ? document_new(arena, file, file->content, &flaw)
                                          : NULL;
    if (!file->subject)
        file->subject = subject;
    if (!document) {
        add_reason(
            arena, &entry->reasons, SEVERITY_ERROR, flaw.message,
            "replace the file with an Avro schema, or add it to \"exclude\" in " CONFIG_NAME);
        return;
    }
    entry->document = workspace_govern(workspace, document);
    PUSH(arena, &environment->documents, entry->document);
}

static void read_files(struct environment *environment)
{
    struct side *side = &environment->side;
    const char *source = environment->source;
    file_list files =
        disk_is_folder(source) ? list_folder(side, source) : list_revision(side, source);
    if (!side->origin)
        return;
    environment->label = side->origin->label;
    side->state.top = side->origin->top;
    files_read(side->workspace->run, &files, take_file, environment);
    side->state.snapshot = snapshot_with_libraries(side->workspace, environment->documents,
                                                   (struct library_search){.origin = side->origin});
}

/* ---- A registry. */

static void add_skipped(struct environment *environment, const char *subject, const char *reason,
                        const char *help)
{
    struct arena *arena = environment->arena;
    struct entry *entry = add_entry(environment, file_new(arena, "-", subject, NULL),
                                    environment->side.workspace->policy);
    add_reason(arena, &entry->reasons, SEVERITY_NOTE, reason, help);
}

static void read_registry(struct environment *environment)
{
    struct workspace *workspace = environment->side.workspace;
    struct run *run = workspace->run;
    registry_open_whole(run, environment->source);
    struct reading reading = registry_read_address(run, environment->source);
    registered_documents(workspace, &reading, true, &environment->documents);

    environment->label = reading.base;
    environment->side.state =
        (struct state){.snapshot = snapshot_new(run->arena, environment->documents), .top = "/"};
    FOR_EACH (const struct document *document, environment->documents)
        if (!document->is_library)
            add_entry(environment, document->file, document->policy)->document = document;
    FOR_EACH (const struct registered *skipped, reading.skipped)
        add_skipped(environment, skipped->subject,
                    arena_printf(run->arena, "this subject's schemaType is %s", skipped->format),
                    "the catalogue shows only Avro schemas");
    FOR_EACH (const char *subject, reading.hidden)
        add_skipped(environment, subject,
                    "the registry lists this subject, but shows no version of it",
                    "check that the account may read it");
}

bool environment_read(struct environment *environment, struct error *error)
{
    struct plan plan;
    environment->side.workspace = environment->catalogue->workspace;
    (is_address(environment->source) ? read_registry : read_files)(environment);
    return !has_failed(environment->side.workspace->run) &&
           plan_readers_in(environment->side, &plan) &&
           audiences_find(environment->arena, &plan, NULL, &environment->audiences, error);
}
