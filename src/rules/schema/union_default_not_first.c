#include "rules/support/support.h"

static void check(struct reporter *reporter, const struct default_verdict *verdict)
{
    report_default(reporter, verdict, "does not fit the union's first branch");
    add_note(reporter, "Avro before 1.12 rejects this schema");
    suggest_branch_first(reporter, verdict);
}

const struct rule rule_union_default_not_first = {
    .id = "union-default-not-first",
    .group = GROUP_SCHEMA,
    .severity = SEVERITY_WARNING,
    .summary = "A union's default should fit its first branch.",
    .explanation = "Avro 1.12 accepts a default that fits any branch. Earlier versions, which some "
                   "consumers may still run, accept only the first.",
    .example = "{\"name\": \"note\", \"type\": [\"string\", \"null\"], \"default\": null}",
    .remedy = "Put that branch first, which breaks nobody. --fix does it for a null default.",
    .on_default[DEFAULT_LATER_BRANCH] = check,
};
