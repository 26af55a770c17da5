#include "rules/rule.h"

static void check(struct reporter *reporter, const struct old_version *old)
{
    if (!old->is_deleted)
        return;
    report(reporter, about_use(reporter, old->schema->root),
           old->is_excluded ? "this schema is now excluded, and is no longer checked"
                            : "this schema was deleted");
    add_note(reporter, "if it comes back later, it will be compared with nothing");
    set_help(
        reporter,
        "keep it while its topic holds events; if it only moved, keep its full name or its topic");
}

const struct rule rule_schema_deleted = {
    .id = "schema-deleted",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_WARNING,
    .summary = "A schema should not disappear.",
    .explanation = "Only check reports this, also for a file that becomes excluded. A moved or "
                   "renamed file is not deleted if it keeps "
                   "its topic or its name. The topic may still hold events, and a schema that is "
                   "added again later is compared with nothing.",
    .example = "git rm schemas/acua.event.cuenta-value.avsc",
    .remedy = "Keep the file until the topic is gone.",
    .on_old_version = check,
};
