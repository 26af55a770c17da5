/* The text of a proposed configuration. No comment quotes the repository, so none can be ended by
 * a file's name. */
#include "commands/init/init.h"

static const char WILDCARDS[] = "*?\\";

/* As the items of a JSON array, with a backslash before each special character. */
static const char *as_items(struct arena *arena, const string_list *paths, const char *specials,
                            const char *separator)
{
    string_list items = {0};
    FOR_EACH (const char *path, *paths) {
        struct buffer item = {.arena = arena};
        for (const char *at = utf8_repair(arena, path); *at; at++) {
            if (is_one_of(*at, specials))
                buffer_putc(&item, '\\');
            buffer_putc(&item, *at);
        }
        PUSH(arena, &items, json_quote(arena, buffer_text(&item)));
    }
    return text_join(arena, &items, separator);
}

/* git allows no wildcard in a branch's name, so none needs an escape. */
static void write_history(struct buffer *out, const struct proposal *proposal)
{
    buffer_puts(out, "  // The released branches. `avrolint check` compares a change with them.\n");
    if (proposal->branches.count == 0)
        buffer_puts(out, "  // No default branch was found; name yours unless it is a usual one.\n"
                         "  // \"branches\": [\"main\"],\n\n");
    else
        buffer_printf(out, "  \"branches\": [%s],\n\n",
                      as_items(out->arena, &proposal->branches, "", ", "));
    buffer_printf(
        out,
        "  // A change must also suit each version of the last 7 days, Kafka's default retention.\n"
        "  // Set your topics' real retention, or true if they keep events for ever.\n"
        "  %s\"transitive\": \"7d\",\n\n",
        proposal->has_history ? "" : "// ");
}

/* The members of an array or an object, each under its comment. */
static void add_member(struct buffer *members, const char *comment, const char *text)
{
    if (*text)
        buffer_printf(members, "%s    // %s\n    %s", members->length > 0 ? ",\n" : "", comment,
                      text);
}

static void write_paths(struct buffer *out, const struct proposal *proposal)
{
    struct arena *arena = out->arena;
    struct buffer excluded = {.arena = arena};
    add_member(&excluded, "Build output and dependencies, which hold copies of schemas.",
               as_items(arena, &proposal->build_output, WILDCARDS, ",\n    "));
    add_member(&excluded, "Examples, samples and test data. Remove any that is published.",
               as_items(arena, &proposal->examples, WILDCARDS, ",\n    "));
    if (excluded.length > 0)
        buffer_printf(out, "  \"exclude\": [\n%s\n  ],\n\n", buffer_text(&excluded));
    if (proposal->shared.count > 0)
        buffer_printf(out,
                      "  // These define types for other schemas, and are not events themselves.\n"
                      "  \"shared\": [\n    %s\n  ],\n\n",
                      as_items(arena, &proposal->shared, WILDCARDS, ",\n    "));
    if (proposal->import_folders.count > 0)
        buffer_printf(out,
                      "  // IDL files import from these folders.\n"
                      "  \"typePaths\": [\n    %s\n  ],\n\n",
                      as_items(arena, &proposal->import_folders, "", ",\n    "));
    buffer_puts(out,
                "  // List any copies of other teams' schemas that you only read events with.\n"
                "  // \"readers\": [\"src/main/avro/consumed\"],\n\n");
}

static void write_topics(struct buffer *out, const struct proposal *proposal)
{
    struct buffer topics = {.arena = out->arena};
    if (proposal->needs_namespace_topics)
        add_member(&topics,
                   "Where no file's name tells an event's topic, its namespace is the topic.",
                   "\"fromNamespace\": true");
    if (proposal->needs_record_subjects)
        add_member(&topics,
                   "A topic has several records. Write \"record\" if you use RecordNameStrategy.",
                   "\"subjects\": \"topic-record\"");
    if (proposal->needs_underscores)
        add_member(&topics, "Some topics have a hyphen where their namespace has an underscore.",
                   "\"hyphenAsUnderscore\": true");
    if (topics.length > 0)
        buffer_printf(out, "  \"topics\": {\n%s\n  },\n\n", buffer_text(&topics));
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
    write_history(&out, proposal);
    write_paths(&out, proposal);
    write_topics(&out, proposal);
    if (proposal->foreign_folders.count > 0)
        buffer_printf(
            &out,
            "  // No schema in these folders has the envelope or is named after a topic.\n"
            "  \"overrides\": [\n    {\n      \"files\": [\n        %s\n      ],\n"
            "      \"rules\": {\"envelope\": \"off\", \"topic\": \"off\"}\n    }\n  ],\n\n",
            as_items(arena, &proposal->foreign_folders, WILDCARDS, ",\n        "));
    buffer_puts(&out, "  \"rules\": {\n");
    write_group(&out, proposal, "envelope", proposal->with_envelope,
                "the fields id, created, eventType and payload",
                proposal_checks(proposal, proposal->with_topic) ? "" : ",");
    write_group(&out, proposal, "topic", proposal->with_topic,
                "a namespace that is the topic's name", "");
    buffer_puts(&out, "  }\n}\n");
    return buffer_bytes(&out);
}
