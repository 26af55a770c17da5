#include "rules/consumers/consumers.h"

static void check(struct reporter *reporter, const struct misreading *misreading)
{
    if (misreading->mismatch->kind != MISMATCH_DEFAULT_FIELD)
        return;
    if (misreading->is_dropped) {
        report_misreading(reporter, misreading, ", which this change stops writing");
        add_note(reporter, "nothing fails, and the consumer gets its default for every new event");
        set_help(reporter, "keep the field until no known reader has it");
        return;
    }
    report_misreading(reporter, misreading, ", which %s does not write", writer_words(misreading));
    soften(reporter);
    add_note(reporter, "the consumer gets its default for every event");
    if (!suggest_written_field(reporter, misreading))
        set_help(reporter, "remove it from the reader, unless the producer is about to add it");
}

const struct rule rule_reader_field_unwritten = {
    .id = "reader-field-unwritten",
    .group = GROUP_CONSUMERS,
    .severity = SEVERITY_ERROR,
    .summary = "A field that a consumer reads should be written.",
    .explanation = "Removing a field that has a default passes every registry, and a consumer that "
                   "reads it gets the default for ever. That change is an error. If the writer "
                   "never had the field, this is a warning: the reader has a typo, or is ahead of "
                   "its producer.",
    .example =
        "- writer: {\"name\": \"nota\", \"type\": [\"null\", \"string\"], \"default\": null}\n"
        "  reader: {\"name\": \"nota\", \"type\": [\"null\", \"string\"], \"default\": null}",
    .remedy = "Have each consumer drop the field from its reader first. `avrolint readers TOPIC "
              "FIELD` says who still has it.",
    .on_misreading = check,
};
