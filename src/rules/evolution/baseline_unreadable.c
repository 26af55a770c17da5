#include "rules/rule.h"

static void check(struct reporter *reporter, const struct old_version *old)
{
    if (old->is_deleted)
        return;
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
    .explanation = "Old versions are read leniently, but this one is not "
                   "JSON, is no schema, or uses a type that nothing defined. What could not be "
                   "read counts as new, so that a repair is never blocked. In diff, an old version "
                   "with nothing to compare is exit status 2 instead.",
    .example = "- {\"type\": \"record\" \"name\": \"Cuenta\", ...}\n"
               "+ {\"type\": \"record\", \"name\": \"Cuenta\", ...}",
    .remedy = "Compare the new schema with the one in the registry, with diff.",
    .on_old_version = check,
};
