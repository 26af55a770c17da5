/* The text of a proposed configuration. No comment quotes the repository, so none can be ended by
 * a file's name. */
#include "commands/init/init.h"

static void write_items(struct buffer *out, const char *indent, const string_list *paths,
                        bool are_globs, bool is_last)
{
    for (size_t i = 0; i < paths->count; i++) {
        struct buffer item = {.arena = out->arena};
        for (const char *at = utf8_repair(out->arena, paths->items[i]); *at; at++) {
            if (are_globs && is_one_of(*at, "*?\\"))
                buffer_putc(&item, '\\');
            buffer_putc(&item, *at);
        }
        buffer_printf(out, "%s%s%s\n", indent, json_quote(out->arena, buffer_text(&item)),
                      is_last && i + 1 == paths->count ? "" : ",");
    }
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
                      json_quote(out->arena, utf8_repair(out->arena, branches->items[i])));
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

static void write_exclude(struct buffer *out, const struct proposal *proposal)
{
    bool has_examples = proposal->examples.count > 0;
    if (proposal->build_output.count == 0 && !has_examples)
        return;
    buffer_puts(out, "  \"exclude\": [\n");
    if (proposal->build_output.count > 0)
        buffer_puts(out, "    // Build output and dependencies, which hold copies of schemas.\n");
    write_items(out, "    ", &proposal->build_output, true, !has_examples);
    if (has_examples)
        buffer_puts(out, "    // Examples, samples and test data. Remove any that is published.\n");
    write_items(out, "    ", &proposal->examples, true, true);
    buffer_puts(out, "  ],\n\n");
}

static void write_topics(struct buffer *out, const struct proposal *proposal)
{
    const struct {
        bool is_needed;
        const char *comment, *member;
    } settings[] = {
        {proposal->needs_namespace_topics,
         "Where no file's name tells an event's topic, its namespace is the topic.",
         "\"fromNamespace\": true"},
        {proposal->needs_record_subjects,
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
    write_branches(&out, &proposal->branches);
    write_transitive(&out, proposal->has_history);
    write_exclude(&out, proposal);
    write_list(&out, "These define types for other schemas, and are not events themselves.",
               "shared", &proposal->shared, true);
    write_list(&out, "IDL files import from these folders.", "typePaths", &proposal->import_folders,
               false);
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
