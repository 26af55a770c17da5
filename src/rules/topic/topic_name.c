#include "rules/rule.h"

static void check(struct reporter *reporter, const struct event *event)
{
    const struct regex *regex = reporter->policy->config->topic_regex;
    if (!regex || !event->topic || regex_matches(regex, event->topic))
        return;
    FOR_EACH (const char *base, event->bases)
        if (regex_matches(regex, base))
            return;
    struct focus focus = about_namespace(reporter, event->type);
    focus.detail = event->topic;
    report(reporter, focus, "the topic `%s` does not follow the naming convention", event->topic);
    add_note(reporter, "the topic comes from %s", event->topic_named_by);
    set_help(reporter, "choose a name that matches %s", reporter->policy->config->topic_pattern);
}

const struct rule rule_topic_name = {
    .id = "topic-name",
    .group = GROUP_TOPIC,
    .severity = SEVERITY_ERROR,
    .summary = "A topic must follow the naming convention.",
    .explanation =
        "The convention is the regular expression \"topics.pattern\" in the configuration; without "
        "one, every name passes. For a multitenant topic it is enough that the base name matches.",
    .example = "\"pattern\": \"^[a-z]+\\\\.event\\\\.[a-z_]+$\"\n"
               "  Acua.Cuentas-value.avsc",
    .remedy = "Rename the topic before it is created.",
    .on_event = check,
};
