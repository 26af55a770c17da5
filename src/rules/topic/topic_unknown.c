#include "rules/rule.h"

static void check(struct reporter *reporter, const struct topicless *topicless)
{
    const char *message = "nothing names this schema's topic, so its namespace was not checked";
    if (topicless->count > 1)
        message = arena_printf(reporter->arena,
                               "nothing names the topic of this schema and %zu more, so %zu "
                               "namespaces were not checked",
                               topicless->count - 1, topicless->count);
    report_at(reporter, topicless->first, message);
    set_help(reporter, "pass --topic NAME, name the file TOPIC-value.avsc, or set \"topics\" in "
                       ".avrolint.json");
}

const struct rule rule_topic_unknown = {
    .id = "topic-unknown",
    .group = GROUP_TOPIC,
    .severity = SEVERITY_WARNING,
    .summary = "A namespace can be checked only if the topic is known.",
    .explanation = "No option, subject or configuration names the topic, the file is not called "
                   "TOPIC-value.avsc, and neither its name nor its folder's looks like a topic. "
                   "This is reported once a run.",
    .example = "avrolint lint Cuenta.avsc",
    .remedy = "Name the topic in one of those ways, or turn the group topic off.",
    .on_topicless = check,
};
