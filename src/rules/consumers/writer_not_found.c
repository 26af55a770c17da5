#include "rules/rule.h"

static void check(struct reporter *reporter, const struct lone_reader *reader)
{
    struct focus focus = about_type(reporter, reader->root);
    const char *subject = reader->topic ? reader->topic : type_key(reader->root);
    report(reporter, focus, "`%s` reads %s`%s`, and no writer of it is known",
           clip(reporter, reader->consumer), reader->topic ? "the topic " : "",
           clip(reporter, subject));
    PUSH(reporter->arena, &reporter->latest->consumers, reader->consumer);
    /* An acceptance holds for this version of the reader, and not for every later edit. */
    reporter->latest->change_digest = schema_digest(reader->root->schema);
    if (!reader->is_change)
        set_severity(reporter, SEVERITY_WARNING);
    if (reader->unreadable)
        add_note(reporter, "%s would be its writer, but does not parse", reader->unreadable);
    else if (!reader->topic)
        add_note(reporter, "a reader without a topic is matched by its full name");
    set_help(reporter, "name the producer's checkout or the registry with --with, or the checkout "
                       "under \"with\" in " CONFIG_NAME);
}

const struct rule rule_writer_not_found = {
    .id = "writer-not-found",
    .group = GROUP_CONSUMERS,
    .severity = SEVERITY_ERROR,
    .summary = "A new or edited reader needs a writer to be checked against.",
    .explanation = "A reader is never compared with its own past, so without a writer nothing has "
                   "checked it. In `lint`, this is a warning.",
    .example = "\"readers\": [\"src/main/avro\"], and `avrolint check` without --with",
    .remedy = "Give the producer's checkout or the registry with --with. If the writer is there, "
              "make the reader's topic or full name the same as the writer's.",
    .on_lone_reader = check,
};
