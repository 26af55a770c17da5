/* `new` writes a topic's first schema, if that would pass --strict among the others. */
#include "commands/commands.h"

#include "commands/init/init.h"
#include "os/path.h"

enum {
    LONGEST_TOPIC = 249
};

struct draft {
    struct arena *arena;
    struct workspace *workspace;
    const char *topic;
    const char *named_file; /* by -o; NULL for the usual place */
    struct event_request event;
    const struct document *document; /* with the topic's policy, and at first a stand-in's text */
    const struct snapshot *snapshot; /* of that and the schemas around it */
    struct error *error;
};

/* ---- Where the file goes. */

/* Kafka's own rule, which also keeps the name from leading out of its folder. */
static bool check_topic_name(const struct draft *draft)
{
    const char *topic = draft->topic;
    const char *at = topic;
    while (is_letter(*at) || is_digit(*at) || is_one_of(*at, "._-"))
        at++;
    if (!*at && topic[strspn(topic, ".")] && at - topic <= LONGEST_TOPIC)
        return true;
    error_set(draft->error, "`%s` is not a topic's name", text_clip(draft->arena, topic));
    return FAIL_HELP(draft->error, "Kafka takes up to %d ASCII letters, digits, `.`, `_` and `-`",
                     LONGEST_TOPIC);
}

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

/* The absolute path that "topics.paths" gives the topic; without that key, TOPIC-value.avsc in the
 * current folder. NULL if the templates' wildcards leave the path open. */
static const char *usual_path(const struct draft *draft)
{
    struct arena *arena = draft->arena;
    const string_list *templates = &draft->workspace->policy->config->topic_paths;
    const char *usual_name = arena_printf(arena, "%s-value.avsc", draft->topic);
    if (templates->count == 0)
        return path_join(arena, draft->workspace->run->folder, usual_name);
    FOR_EACH (const char *template, *templates) {
        const char *glob = text_replace(arena, template, "/**/", "/");
        const char *name = path_name(glob);
        if (!name[strspn(name, "*")] || text_equal(name, "*.avsc") ||
            text_equal(name, "*-value.avsc"))
            name = usual_name;
        else if (text_ends_with(name, "v*.avsc"))
            name = text_replace(arena, name, "v*.avsc", "v1.avsc");
        else if (text_ends_with(name, "{topic}*.avsc") || text_ends_with(name, "{topic}.*"))
            name = text_replace(arena, text_replace(arena, name, "*.avsc", ".avsc"), ".*", ".avsc");
        else if (!strchr(name, '*') && !text_ends_with(name, ".avsc"))
            name = path_join(arena, name, usual_name); /* a folder covers the files in it */
        glob = path_join(arena, path_folder(arena, glob), name);
        const char *path = literal_path(arena, text_replace(arena, glob, "{topic}", draft->topic));
        if (path)
            return text_ends_with(path, ".avsc") ? path : NULL;
    }
    return NULL;
}

static struct topic_source topic_of_path(const struct draft *draft)
{
    return topic_find(draft->arena, draft->document->policy->config,
                      (struct topic_clues){.path = draft->document->path});
}

static bool choose_file(struct draft *draft)
{
    struct run *run = draft->workspace->run;
    struct error *error = draft->error;
    const char *path = draft->named_file ? run_path(run, draft->named_file) : usual_path(draft);
    if (!path)
        return FAIL(error, "\"topics.paths\" has wildcards, so name the file with -o FILE");
    if (!text_ends_with(path, ".avsc"))
        return FAIL(error, "-o takes a file that ends in .avsc, not %s", draft->named_file);
    struct file *file = file_new(run->arena, path, run_name(run, path), NULL);
    if (disk_exists(path))
        return FAIL(error, "%s already exists", file->name);
    file->content = bytes_of("\"null\"");
    file->subject = arena_printf(run->arena, "%s-value", draft->topic);
    draft->document = document_load(draft->workspace, file);
    if (!draft->document)
        return false;

    /* A path that names another topic would make every later run check against that one. */
    struct topic_source named = topic_of_path(draft);
    if (named.is_key)
        return FAIL(error, "%s is the name of a key's schema", file->name);
    return !named.name || text_equal(named.name, draft->topic) ||
           FAIL(error, "%s would be taken for the schema of the topic `%s`", file->name,
                named.name);
}

/* ---- The schema, among the repository's others. */

/* Those that its configuration governs, and their libraries. */
static bool load_neighbours(struct draft *draft)
{
    struct workspace *workspace = draft->workspace;
    const struct policy *policy = draft->document->policy;
    const char *top = policy->config->source ? policy->config->folder : workspace->run->repository;
    struct folder_search search = {.name = top ? run_name(workspace->run, top) : ".",
                                   .exclusion = workspace_exclusion(workspace)};
    document_list documents = {0};
    PUSH(draft->arena, &documents, draft->document);
    libraries_check(workspace, policy);
    file_list files = folder_list(workspace->run, search);
    documents_load(workspace, &files, &documents);
    draft->snapshot = snapshot_with_libraries(workspace, documents,
                                              (struct library_search){.takes_shared = true});
    return !has_failed(workspace->run);
}

static bool check_topic_is_free(const struct draft *draft)
{
    FOR_EACH (const struct document *other, draft->snapshot->documents) {
        struct topic_source named = document_topic(draft->arena, other, NULL);
        if (other == draft->document || !is_writer(other) || named.is_key ||
            !text_equal(named.name, draft->topic))
            continue;
        error_set(draft->error, "the topic `%s` already has a schema: %s", draft->topic,
                  other->name);
        return FAIL_HELP(draft->error,
                         "add the event types to that file, or name another with -o FILE");
    }
    return true;
}

/* Gives the document the template's text, and fails unless that passes. */
static bool try_template(struct draft *draft)
{
    struct arena *arena = draft->arena;
    const struct source *template = event_template(arena, &draft->event, draft->error);
    const struct document *document =
        template ? document_edited(arena, draft->document, layout_as_file(arena, template->root),
                                   draft->error)
                 : NULL;
    if (!document)
        return false;
    draft->document = document;
    struct plan plan = {
        .snapshot = snapshot_replace(arena, draft->snapshot, (document_list){&document, 1, 1}),
        .released = snapshot_new(arena, (document_list){0})};
    PUSH(arena, &plan.jobs, (struct job){.document = document});
    struct analysis analysis;
    if (!analyse(arena, &plan, (struct analysis_request){0}, &analysis, draft->error))
        return false;
    FOR_EACH (const struct finding *finding, analysis.findings) {
        if (finding->severity < SEVERITY_WARNING)
            continue;
        error_set(draft->error, "%s was not written: %s [%s]", document->name, finding->message,
                  finding->rule_id);
        return FAIL_HELP(draft->error, "%s", finding->help ? finding->help : "");
    }
    return true;
}

static bool fill(struct draft *draft)
{
    const struct policy *policy = draft->document->policy;
    struct event_request *event = &draft->event;
    /* Where the namespace is not the topic, the rules say whether the configuration allows that. */
    tenancy_list readings =
        topic_tenancies(draft->arena, policy->config, policy->options->multitenant, draft->topic);
    event->space =
        namespace_repair(draft->arena, readings.count > 0 ? readings.items[0].base : draft->topic);
    event->usage = envelope_usage_in(draft->arena, draft->snapshot, policy);

    /* The rules know what the configured clients reject, so each way round it is tried in turn. */
    for (int fills = false; fills <= true; fills++) {
        for (int suffixes = false; suffixes <= true; suffixes++) {
            event->fills_records = fills;
            event->suffixes_fields = suffixes;
            if (try_template(draft))
                return true;
        }
    }
    return false;
}

/* ---- The command. */

static bool save(const struct draft *draft)
{
    const struct document *document = draft->document;
    struct buffer text = {.arena = draft->arena};
    buffer_printf(&text,
                  "Wrote %s.\nNow add each event's data to its record in the payload. Once the "
                  "schema is released,\na new field needs a default.\n",
                  document->name);
    const char *path = path_relative(text.arena, document->policy->config->folder, document->path);
    if (!topic_of_path(draft).name)
        buffer_printf(&text,
                      "\nThe file's name does not tell its topic. To have the namespace checked, "
                      "add this to " CONFIG_NAME ":\n  \"topics\": {\"files\": {%s: \"%s\"}}\n",
                      json_quote(text.arena, path), draft->topic);
    return create_file(draft->arena, document->name, document->text, draft->error) &&
           print_visible(&text, draft->error);
}

bool run_new(const struct options *options, struct error *error)
{
    if (options->operands.count != 1 || !options->event_types) {
        error_set(error, "new needs %s",
                  options->operands.count != 1 ? "one TOPIC" : "the event types, in --events");
        return FAIL_HELP(error,
                         "for example, `avrolint new acua.event.cuenta --events ADDED,UPDATED`");
    }
    /* The schema does not exist yet, so nothing else would make the shared types be read. */
    struct options eager = *options;
    eager.policy.reads_all_libraries = true;
    struct draft draft = {.arena = options->arena,
                          .workspace = open_workspace(&eager, error),
                          .topic = options->operands.items[0],
                          .named_file = options->output,
                          .error = error};
    return draft.workspace && check_topic_name(&draft) &&
           event_types_parse(draft.arena, options->event_types, &draft.event.event_types, error) &&
           choose_file(&draft) && load_neighbours(&draft) &&
           (draft.named_file || check_topic_is_free(&draft)) && fill(&draft) && save(&draft);
}
