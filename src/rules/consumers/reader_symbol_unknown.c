#include "rules/consumers/consumers.h"

static void check(struct reporter *reporter, const struct misreading *misreading)
{
    const struct mismatch *mismatch = misreading->mismatch;
    if (mismatch->kind != MISMATCH_DEFAULT_SYMBOL)
        return;
    report_misreading(reporter, misreading, " without the symbol%s %s, which %s writes",
                      plural(mismatch->symbols.count),
                      text_enumerate(reporter->scratch, &mismatch->symbols),
                      writer_words(misreading));
    add_note(reporter, "nothing fails, and the consumer gets its enum's default instead");
    set_help(reporter, misreading->is_in_writer
                           ? "tell the consumer, in case it must act on such an event"
                           : "add each symbol that the consumer must act on");
}

const struct rule rule_reader_symbol_unknown = {
    .id = "reader-symbol-unknown",
    .group = GROUP_CONSUMERS,
    .severity = SEVERITY_WARNING,
    .summary = "A consumer should know of a new symbol.",
    .explanation = "A reader whose enum has a default reads each symbol that it lacks as that "
                   "default. Nothing fails, and the consumer may ignore events that it should act "
                   "on.",
    .example = "+ writer: \"symbols\": [\"UNKNOWN\", \"ADDED\", \"BLOCKED\"]\n"
               "  reader: \"symbols\": [\"UNKNOWN\", \"ADDED\"], \"default\": \"UNKNOWN\"",
    .remedy = "Have the consumer add the symbol to its reader, unless the default suits it.",
    .on_misreading = check,
};
