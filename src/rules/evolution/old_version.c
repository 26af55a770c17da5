#include "rules/rule.h"

static void check_deleted(struct reporter *reporter, const struct old_version *old)
{
    if (!old->is_deleted)
        return;
    report(reporter, about_use(reporter, old->schema->root), "this schema was deleted");
    add_note(reporter, "if it comes back later, it will be compared with nothing");
    set_help(
        reporter,
        "keep it while its topic holds events; if it only moved, keep its full name or its topic");
}

static void check_unreadable(struct reporter *reporter, const struct old_version *old)
{
    if (old->is_deleted)
        return;
    report(reporter, about_use(reporter, old->successor->root),
           old->is_partly_read ? "part of the old version cannot be read, and was not compared"
                               : "the old version cannot be read, so this schema counts as new");
    add_related(reporter, old->schema->source, old->flaw->span, old->flaw->message);
    set_help(reporter, "compare it with what is deployed: `avrolint diff DEPLOYED THIS`");
}

const struct rule rule_schema_deleted = {
    .id = "schema-deleted",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_WARNING,
    .summary = "A schema should not disappear.",
    .explanation = "Only check reports this. A moved or renamed file is not deleted if it keeps "
                   "its topic or its name. The topic may still hold events, and a schema that is "
                   "added again later is compared with nothing.",
    .example = "git rm schemas/acua.event.cuenta-value.avsc",
    .remedy = "Keep the file until the topic is gone.",
    .on_old_version = check_deleted,
};

const struct rule rule_baseline_unreadable = {
    .id = "baseline-unreadable",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_WARNING,
    .summary = "The old version could not be compared.",
    .explanation = "Only check reports this. Old versions are read leniently, but this one is not "
                   "JSON, is no schema, or uses a type that nothing defined. What could not be "
                   "read counts as new, so that a repair is never blocked.",
    .example = "- {\"type\": \"record\" \"name\": \"Cuenta\", ...}\n"
               "+ {\"type\": \"record\", \"name\": \"Cuenta\", ...}",
    .remedy = "Compare the new schema with the one in the registry, with diff.",
    .on_old_version = check_unreadable,
};
