/* Writes a proposal as .avrolint.json. No comment quotes the repository, so none can be ended by a
 * file's name. */
#include "commands/init/init.h"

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

static void write_branches(struct buffer *out, const struct proposal *proposal)
{
    buffer_puts(out, "  // The released branches. `avrolint check` compares a change with them.\n");
    if (proposal->default_branch)
        buffer_printf(out, "  \"branches\": [%s],\n\n",
                      json_path(out->arena, proposal->default_branch, true));
    else
        buffer_puts(out, "  // No default branch was found; name yours unless it is a usual one.\n"
                         "  // \"branches\": [\"main\"],\n\n");
}

static void write_exclude(struct buffer *out, const struct proposal *proposal)
{
    bool has_tests = proposal->broken_tests.count > 0;
    if (proposal->build_output.count == 0 && !has_tests)
        return;
    buffer_puts(out, "  \"exclude\": [\n");
    if (proposal->build_output.count > 0)
        buffer_puts(out, "    // Build output and dependencies, which hold copies of schemas.\n");
    write_items(out, "    ", &proposal->build_output, true, !has_tests);
    if (has_tests)
        buffer_puts(out, "    // Test data that Avro rejects, presumably on purpose.\n");
    write_items(out, "    ", &proposal->broken_tests, true, true);
    buffer_puts(out, "  ],\n\n");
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
    write_branches(&out, proposal);
    write_exclude(&out, proposal);
    write_list(&out, "These define types for other schemas, and are not events themselves.",
               "shared", &proposal->shared, true);
    write_list(&out,
               "Other schemas take types from these folders, and would not find them without this.",
               "typePaths", &proposal->type_paths, false);
    if (proposal->needs_underscores)
        buffer_puts(&out,
                    "  // Some topics have a hyphen where their namespace has an underscore.\n"
                    "  \"topics\": {\"hyphenAsUnderscore\": true},\n\n");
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
