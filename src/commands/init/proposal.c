/* Chooses the configuration that fits a survey, and writes it. */
#include "commands/init/init.h"

#include "os/path.h"

/* More single files than this make a list that nobody keeps up to date. */
enum {
    MOST_SHARED_ENTRIES = 12
};

typedef bool schema_test(const struct surveyed_schema *schema);

static bool is_in_folder_of_types(const struct surveyed_schema *schema)
{
    static const char *const names[] = {"common/", "shared/", "types/"};
    for (const char *at = schema->path, *slash; (slash = strchr(at, '/')); at = slash + 1)
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if (text_starts_with(at, names[i]))
                return true;
    return false;
}

/* A type that nothing uses yet looks like an event, so there its folder's name decides. */
static bool is_shared_type(const struct surveyed_schema *schema)
{
    if (!schema->is_event)
        return schema->is_used || (!schema->has_topic && is_in_folder_of_types(schema));
    return !schema->has_envelope && !schema->has_topic && is_in_folder_of_types(schema);
}

static bool is_event(const struct surveyed_schema *schema)
{
    return schema->is_event && !is_shared_type(schema);
}

static bool follows_a_convention(const struct surveyed_schema *schema)
{
    return is_event(schema) && (schema->has_envelope || schema->topic_fit != TOPIC_UNFIT);
}

static bool is_foreign_event(const struct surveyed_schema *schema)
{
    return is_event(schema) && !follows_a_convention(schema);
}

static bool is_no_shared_type(const struct surveyed_schema *schema)
{
    return !is_shared_type(schema);
}

/* The deepest folder at or above `folder` that holds the path; "." if there is none. */
static const char *common_folder(struct arena *arena, const char *folder, const char *path)
{
    while (!text_equal(folder, ".") && !path_below(folder, path))
        folder = path_folder(arena, folder);
    return folder;
}

/* The folders, at every depth, that hold a schema which passes the test. */
static struct table folders_holding(struct arena *arena, const struct survey *survey,
                                    schema_test *test)
{
    struct table folders = {0};
    table_add(arena, &folders, ".");
    FOR_EACH_AT (const struct surveyed_schema *schema, survey->schemas) {
        const char *path = schema->path;
        if (test(schema))
            while (table_add(arena, &folders, path = path_folder(arena, path)))
                continue;
    }
    return folders;
}

/* Few paths that cover every schema that `is_wanted`, and none that `is_barred`. A folder is no
 * wider than its schemas need, so that it does not cover what is added beside them later. Without
 * `takes_files`, a schema that shares its folder with a barred one is left out. */
static string_list paths_covering(struct arena *arena, const struct survey *survey,
                                  schema_test *is_wanted, schema_test *is_barred, bool takes_files)
{
    struct table barred = folders_holding(arena, survey, is_barred);
    string_list paths = {0};
    const char *previous_widest = NULL;
    FOR_EACH_AT (const struct surveyed_schema *schema, survey->schemas) {
        const char *path = schema->path;
        if (!is_wanted(schema))
            continue;
        const char *widest = path;
        while (!table_get(&barred, path_folder(arena, widest)))
            widest = path_folder(arena, widest);
        if (widest == path && !takes_files)
            continue;
        if (paths.count > 0 && text_equal(widest, previous_widest))
            paths.items[paths.count - 1] = common_folder(arena, paths.items[paths.count - 1], path);
        else
            PUSH(arena, &paths, widest == path ? path : path_folder(arena, path));
        previous_widest = widest;
    }
    return paths;
}

struct proposal proposal_for(struct arena *arena, const struct survey *survey)
{
    struct proposal proposal = {.survey = survey};
    FOR_EACH_AT (const struct surveyed_schema *schema, survey->schemas) {
        if (!is_event(schema))
            continue;
        proposal.events++;
        proposal.with_envelope += schema->has_envelope;
        proposal.with_topic += schema->topic_fit != TOPIC_UNFIT;
        proposal.needs_underscores |= schema->topic_fit == TOPIC_FITS_WITH_UNDERSCORES;
    }
    if (proposal.events > 0 && proposal.with_envelope + proposal.with_topic == 0)
        return proposal;

    /* Only the conventions need to be told which files they do not concern. */
    proposal.foreign_folders =
        paths_covering(arena, survey, is_foreign_event, follows_a_convention, false);
    proposal.shared = paths_covering(arena, survey, is_shared_type, is_no_shared_type, true);
    if (proposal.shared.count > MOST_SHARED_ENTRIES)
        proposal.shared = paths_covering(arena, survey, is_shared_type, is_no_shared_type, false);
    return proposal;
}

/* ---- The text. No comment quotes the repository, so none can be ended by a file's name. */

static const char *json_path(struct arena *arena, const char *path, bool is_glob)
{
    struct buffer text = {.arena = arena};
    for (const char *at = utf8_repair(arena, path); *at; at++) {
        if (is_glob && is_one_of(*at, "*?\\"))
            buffer_putc(&text, '\\');
        buffer_putc(&text, *at);
    }
    return json_quote(arena, buffer_text(&text));
}

static void write_items(struct buffer *out, const char *indent, const string_list *paths,
                        bool are_globs, bool is_last)
{
    for (size_t i = 0; i < paths->count; i++)
        buffer_printf(out, "%s%s%s\n", indent, json_path(out->arena, paths->items[i], are_globs),
                      is_last && i + 1 == paths->count ? "" : ",");
}

/* git allows no wildcard in a branch's name, so none needs an escape. */
static void write_branches(struct buffer *out, const string_list *branches)
{
    buffer_puts(out, "  // The released branches. `avrolint check` compares a change with them.\n");
    if (branches->count == 0)
        buffer_puts(out, "  // No default branch was found; name yours unless it is a usual one.\n"
                         "  // \"branches\": [\"main\"");
    for (size_t i = 0; i < branches->count; i++)
        buffer_printf(out, "%s%s", i == 0 ? "  \"branches\": [" : ", ",
                      json_path(out->arena, branches->items[i], false));
    buffer_puts(out, "],\n\n");
}

/* Outside git there are no earlier versions. */
static void write_transitive(struct buffer *out, bool has_history)
{
    buffer_printf(
        out,
        "  // A change must also suit each version of the last 7 days, Kafka's default retention.\n"
        "  // Set your topics' real retention, or true if they keep events for ever.\n"
        "  %s\"transitive\": \"7d\",\n\n",
        has_history ? "" : "// ");
}

static void write_exclude(struct buffer *out, const struct survey *survey)
{
    bool has_examples = survey->examples.count > 0;
    if (survey->build_output.count == 0 && !has_examples)
        return;
    buffer_puts(out, "  \"exclude\": [\n");
    if (survey->build_output.count > 0)
        buffer_puts(out, "    // Build output and dependencies, which hold copies of schemas.\n");
    write_items(out, "    ", &survey->build_output, true, !has_examples);
    if (has_examples)
        buffer_puts(out, "    // Examples, samples and test data. Remove any that is published.\n");
    write_items(out, "    ", &survey->examples, true, true);
    buffer_puts(out, "  ],\n\n");
}

static void write_topics(struct buffer *out, const struct proposal *proposal)
{
    const struct {
        bool is_needed;
        const char *comment, *member;
    } settings[] = {
        {proposal->survey->needs_namespace_topics,
         "Where no file's name tells an event's topic, its namespace is the topic.",
         "\"fromNamespace\": true"},
        {proposal->survey->needs_record_subjects,
         "A topic has several records. Write \"record\" if you use RecordNameStrategy.",
         "\"subjects\": \"topic-record\""},
        {proposal->needs_underscores,
         "Some topics have a hyphen where their namespace has an underscore.",
         "\"hyphenAsUnderscore\": true"},
    };
    size_t written = 0;
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (settings[i].is_needed)
            buffer_printf(out, "%s\n    // %s\n    %s", written++ == 0 ? "  \"topics\": {" : ",",
                          settings[i].comment, settings[i].member);
    buffer_puts(out, written > 0 ? "\n  },\n\n" : "");
}

static void write_list(struct buffer *out, const char *comment, const char *key,
                       const string_list *paths, bool are_globs)
{
    if (paths->count == 0)
        return;
    buffer_printf(out, "  // %s\n  \"%s\": [\n", comment, key);
    write_items(out, "    ", paths, are_globs, true);
    buffer_puts(out, "  ],\n\n");
}

static void write_overrides(struct buffer *out, const string_list *folders)
{
    if (folders->count == 0)
        return;
    buffer_puts(out, "  // No schema in these folders has the envelope or is named after a topic.\n"
                     "  \"overrides\": [\n    {\n      \"files\": [\n");
    write_items(out, "        ", folders, true, true);
    buffer_puts(out, "      ],\n      \"rules\": {\"envelope\": \"off\", \"topic\": \"off\"}\n"
                     "    }\n  ],\n\n");
}

/* `trait` ends the sentence "3 of 4 events have ...". */
static void write_group(struct buffer *out, const struct proposal *proposal, const char *group,
                        size_t followers, const char *trait, const char *comma)
{
    if (proposal->events == 0)
        buffer_printf(out, "    // On: each event must have %s.\n", trait);
    else if (followers > 0)
        buffer_printf(out, "    // On, since %zu of %zu event%s %s %s.\n", followers,
                      proposal->events, plural(proposal->events), followers == 1 ? "has" : "have",
                      trait);
    else
        buffer_printf(out, "    // Off, since no schema has %s.\n", trait);
    buffer_printf(out, "    %s\"%s\": \"off\"%s\n",
                  proposal_checks(proposal, followers) ? "// " : "", group, comma);
}

struct bytes proposal_text(struct arena *arena, const struct proposal *proposal)
{
    struct buffer out = {.arena = arena};
    buffer_puts(&out, "// `man avrolint.json` describes every key.\n{\n");
    write_branches(&out, &proposal->survey->branches);
    write_transitive(&out, proposal->survey->has_history);
    write_exclude(&out, proposal->survey);
    write_list(&out, "These define types for other schemas, and are not events themselves.",
               "shared", &proposal->shared, true);
    write_list(&out, "IDL files import from these folders.", "typePaths",
               &proposal->survey->import_folders, false);
    buffer_puts(&out,
                "  // List any copies of other teams' schemas that you only read events with.\n"
                "  // \"readers\": [\"src/main/avro/consumed\"],\n\n");
    write_topics(&out, proposal);
    write_overrides(&out, &proposal->foreign_folders);

    buffer_puts(&out, "  \"rules\": {\n");
    write_group(&out, proposal, "envelope", proposal->with_envelope,
                "the fields id, created, eventType and payload",
                proposal_checks(proposal, proposal->with_topic) ? "" : ",");
    write_group(&out, proposal, "topic", proposal->with_topic,
                "a namespace that is the topic's name", "");
    buffer_puts(&out, "  }\n}\n");
    return buffer_bytes(&out);
}
