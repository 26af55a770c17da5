#include "commands/init/init.h"

#include "check/check.h"
#include "os/path.h"

/* ---- Where the file goes. */

/* The one path that a glob matches, or NULL if it has a wildcard. */
static const char *literal_path(struct arena *arena, const char *glob)
{
    struct buffer path = {.arena = arena};
    for (const char *at = glob; *at; at++) {
        if (is_one_of(*at, "*?"))
            return NULL;
        at += *at == '\\' && at[1];
        buffer_putc(&path, *at);
    }
    return buffer_text(&path);
}

/* A template that ends in a folder covers the files in it. */
static bool spells_folder(const char *last_part)
{
    return !strchr(last_part, '*') && !text_ends_with(last_part, ".avsc");
}

static const char *fill_template(struct arena *arena, const char *template, const char *topic)
{
    const char *usual_name = arena_printf(arena, "%s-value.avsc", topic);
    const char *glob = text_replace(arena, template, "/**/", "/");
    const char *name = path_name(glob);
    if (!name[strspn(name, "*")] || text_equal(name, "*.avsc") || text_equal(name, "*-value.avsc"))
        name = usual_name;
    else if (text_ends_with(name, "v*.avsc"))
        name = text_replace(arena, name, "v*.avsc", "v1.avsc");
    else if (text_ends_with(name, "{topic}*.avsc") || text_ends_with(name, "{topic}.*"))
        name = text_replace(arena, text_replace(arena, name, "*.avsc", ".avsc"), ".*", ".avsc");
    else if (spells_folder(name))
        name = path_join(arena, name, usual_name);
    glob = path_join(arena, path_folder(arena, glob), name);
    return literal_path(arena, text_replace(arena, glob, "{topic}", topic));
}

/* The absolute path that "topics.paths" gives the topic; without that key, TOPIC-value.avsc in
 * `folder`. NULL if the templates' wildcards leave the path open. */
static const char *event_path(struct arena *arena, const struct config *config, const char *folder,
                              const char *topic)
{
    if (config->topic_paths.count == 0)
        return path_join(arena, folder, arena_printf(arena, "%s-value.avsc", topic));
    const char *path = NULL;
    for (size_t i = 0; !path && i < config->topic_paths.count; i++)
        path = fill_template(arena, config->topic_paths.items[i], topic);
    return path && text_ends_with(path, ".avsc") ? path : NULL;
}

/* Kafka's own rule, which also keeps the name from leading out of its folder. */
static bool check_topic_name(struct arena *arena, const char *topic, struct error *error)
{
    enum {
        LONGEST_TOPIC = 249
    };
    const char *at = topic;
    while (is_letter(*at) || is_digit(*at) || is_one_of(*at, "._-"))
        at++;
    if (!*at && topic[strspn(topic, ".")] && at - topic <= LONGEST_TOPIC)
        return true;
    error_set(error, "`%s` is not a topic's name", text_clip(arena, topic));
    return FAIL_HELP(error, "Kafka takes up to %d ASCII letters, digits, `.`, `_` and `-`",
                     LONGEST_TOPIC);
}

static const char *choose_path(const struct workspace *workspace, struct topic_request request,
                               struct error *error)
{
    const struct run *run = workspace->run;
    const char *path = request.file ? run_path(run, request.file)
                                    : event_path(run->arena, workspace->policy->config, run->folder,
                                                 request.topic);
    if (!path)
        error_set(error, "\"topics.paths\" has wildcards, so name the file with -o FILE");
    else if (!text_ends_with(path, ".avsc"))
        error_set(error, "-o takes a file that ends in .avsc, not %s", request.file);
    else if (disk_exists(path))
        error_set(error, "%s already exists", run_name(run, path));
    else
        return path;
    return NULL;
}

/* A document that stands for the new file until its text is known. It has the topic's policy. */
static const struct document *placeholder(struct workspace *workspace, const char *path,
                                          const char *topic, struct error *error)
{
    struct arena *arena = workspace->run->arena;
    struct file *file = file_new(arena, path, run_name(workspace->run, path), NULL);
    file->content = bytes_of("\"null\"");
    file->subject = arena_printf(arena, "%s-value", topic);
    return document_load(workspace, file, error);
}

/* A path that names another topic would make every later run check the schema against that one. */
static bool check_path_names(struct arena *arena, const char *topic, struct new_topic *made,
                             struct error *error)
{
    const struct document *document = made->document;
    struct topic_source named =
        topic_find(arena, document->policy->config, (struct topic_clues){.path = document->path});
    made->path_names_topic = named.name != NULL;
    if (named.is_key)
        return FAIL(error, "%s is the name of a key's schema", document->name);
    return !named.name || text_equal(named.name, topic) ||
           FAIL(error, "%s would be taken for the schema of the topic `%s`", document->name,
                named.name);
}

/* ---- The schema, among the repository's others. */

/* The new document among those that its configuration governs, and their libraries. */
static const struct snapshot *load_neighbours(struct workspace *workspace,
                                              const struct document *document, struct error *error)
{
    struct run *run = workspace->run;
    const struct config *config = document->policy->config;
    const char *top = config->source ? config->folder : run->repository;
    struct folder_search search = {.name = top ? run_name(run, top) : ".",
                                   .exclusion = workspace_exclusion(workspace)};
    file_list files = {0};
    document_list documents = {0};
    PUSH(run->arena, &documents, document);
    if (!libraries_check(workspace, document->policy, error) ||
        !folder_list(run, search, &files, error) ||
        !documents_load(workspace, &files, &documents, error))
        return NULL;
    return snapshot_with_libraries(workspace, documents,
                                   (struct library_search){.takes_shared = true}, error);
}

static bool check_topic_is_free(struct arena *arena, const struct snapshot *snapshot,
                                const struct document *document, const char *topic,
                                struct error *error)
{
    FOR_EACH (const struct document *other, snapshot->documents) {
        struct topic_source named = document_topic(arena, other, NULL);
        if (other == document || other->is_library || is_reader(other) || named.is_key ||
            !text_equal(named.name, topic))
            continue;
        error_set(error, "the topic `%s` already has a schema: %s", topic, other->name);
        return FAIL_HELP(error, "add the event types to that file, or name another with -o FILE");
    }
    return true;
}

/* Where the result is not the topic, the rules say whether the configuration allows that. */
static const char *namespace_for(struct arena *arena, const struct policy *policy,
                                 const char *topic)
{
    tenancy_list readings =
        topic_tenancies(arena, policy->config, policy->options->multitenant, topic);
    return namespace_repair(arena, readings.count > 0 ? readings.items[0].base : topic);
}

static bool check_passes(struct arena *arena, const struct snapshot *snapshot,
                         const struct document *document, struct error *error)
{
    struct job job = {.document = document};
    struct plan plan = {.snapshot =
                            snapshot_replace(arena, snapshot, (document_list){&document, 1, 1}),
                        .jobs = {&job, 1, 1},
                        .released = snapshot_new(arena, (document_list){0})};
    struct analysis analysis;
    if (!analyse(arena, &plan, (struct analysis_request){0}, &analysis, error))
        return false;
    FOR_EACH (const struct finding *finding, analysis.findings) {
        if (finding->severity < SEVERITY_WARNING)
            continue;
        error_set(error, "%s was not written: %s [%s]", document->name, finding->message,
                  finding->rule_id);
        return FAIL_HELP(error, "%s", finding->help ? finding->help : "");
    }
    return true;
}

static bool fill(struct arena *arena, const struct snapshot *snapshot,
                 const struct event_request *event, struct new_topic *made, struct error *error)
{
    struct bytes text;
    if (!event_template(arena, event, &text, error))
        return false;
    const struct document *document = document_edited(arena, made->document, text, error);
    if (!document || !check_passes(arena, snapshot, document, error))
        return false;
    made->document = document;
    return true;
}

bool new_topic_make(struct workspace *workspace, struct topic_request request,
                    struct new_topic *made, struct error *error)
{
    struct arena *arena = workspace->run->arena;
    struct event_request event = {0};
    if (!check_topic_name(arena, request.topic, error) ||
        !event_types_parse(arena, request.event_types, &event.event_types, error))
        return false;
    const char *path = choose_path(workspace, request, error);
    made->document = path ? placeholder(workspace, path, request.topic, error) : NULL;
    if (!made->document || !check_path_names(arena, request.topic, made, error))
        return false;
    const struct snapshot *snapshot = load_neighbours(workspace, made->document, error);
    if (!snapshot || (!request.file &&
                      !check_topic_is_free(arena, snapshot, made->document, request.topic, error)))
        return false;

    const struct policy *policy = made->document->policy;
    event.space = namespace_for(arena, policy, request.topic);
    event.envelope = policy->envelope;
    event.usage = envelope_usage_in(arena, snapshot, policy);

    /* The rules know what the configured clients reject, so each way round it is tried in turn. */
    for (int fills = false; fills <= true; fills++) {
        for (int suffixes = false; suffixes <= true; suffixes++) {
            event.fills_records = fills;
            event.suffixes_fields = suffixes;
            if (fill(arena, snapshot, &event, made, error))
                return true;
        }
    }
    return false;
}
