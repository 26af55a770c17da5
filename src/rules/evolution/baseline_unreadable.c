#include "rules/rule.h"

static void check(struct reporter *reporter, const struct unreadable *old)
{
    if (!old->schema) {
        report(reporter, about_use(reporter, old->successor->root),
               "this subject's last schema is not in the history at hand");
        if (!old->is_history_cut) {
            add_note(reporter, "its deletion is on record, but this branch never released it");
            set_help(reporter, "compare it with what is deployed: `avrolint diff DEPLOYED THIS`");
            return;
        }
        /* Events may have been written with that schema, so the rule's own severity is too low. */
        set_severity(reporter, SEVERITY_ERROR);
        add_note(reporter, "the subject was deleted once, or its released file cannot be read");
        set_help(reporter, "check it in a full clone, as `git fetch --unshallow` makes of a "
                           "shallow one; or compare it with what is deployed, `avrolint diff "
                           "DEPLOYED THIS`, and then record that with --accept");
        return;
    }
    report(reporter, about_use(reporter, old->successor->root),
           old->is_partly_read ? "part of the old version cannot be read, and was not compared"
                               : "the old version cannot be read, so this schema counts as new");
    /* What cannot be read is missing from the model, so only the text tells two versions apart. */
    reporter->latest->old_digest = hash_text(HASH_START, old->schema->source->text.data);
    add_related_span(reporter, old->schema->source, old->flaw->span, old->flaw->message);
    set_help(reporter, "compare it with what is deployed: `avrolint diff DEPLOYED THIS`");
}

const struct rule rule_baseline_unreadable = {
    .id = "baseline-unreadable",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_WARNING,
    .summary = "The old version could not be compared.",
    .explanation =
        "Old versions are read leniently, and check replaces one that cannot be read by the last "
        "that can. Here there is none: the file was never JSON or never a schema, or nothing ever "
        "defined a type that it uses. That part counts as new, so that a repair is never blocked. "
        "It is an error if the clone may only lack that version, or the last one of a subject that "
        "comes back. "
        "In diff, an old version with nothing to compare is exit status 2 instead.",
    .example = "- {\"type\": \"record\" \"name\": \"Cuenta\", ...}\n"
               "+ {\"type\": \"record\", \"name\": \"Cuenta\", ...}",
    .remedy = "Compare the new schema with the one in the registry, with diff.",
    .on_unreadable = check,
};
