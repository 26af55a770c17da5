#include "rules/rule.h"

#include "base/text.h"
#include "rules/support/namespace_fix.h"

static const char *as_namespace(struct findings *findings, const struct event *event,
                                const char *topic)
{
    return event->hyphen_as_underscore ? text_replace(findings->scratch, topic, "-", "_") : topic;
}

/* The pattern under which the topic would be one tenant's copy of this namespace, or NULL. */
static const char *tenant_pattern(struct findings *findings, const struct event *event)
{
    const char *space = event->type->name.space;
    size_t length = strlen(space);
    if (length == 0 || length + 1 >= strlen(event->topic) || event->is_multitenant)
        return NULL;
    size_t extra = strlen(event->topic) - length - 1;
    if (text_starts_with(event->topic, space) && is_one_of(event->topic[length], "._-") &&
        !strchr(event->topic + length + 1, '.'))
        return arena_printf(findings->scratch, "{base}%c{tenant}", event->topic[length]);
    if (text_ends_with(event->topic, space) && is_one_of(event->topic[extra], "._-") &&
        !memchr(event->topic, '.', extra))
        return arena_printf(findings->scratch, "{tenant}%c{base}", event->topic[extra]);
    return NULL;
}

static void suggest_underscores(struct findings *findings, const struct event *event,
                                const char *topic)
{
    const char *space = text_replace(findings->scratch, topic, "-", "_");
    set_help(findings,
             "a namespace cannot hold a hyphen: %sset \"topics\": {\"hyphenAsUnderscore\": true} "
             "in .avrolint.json",
             text_equal(space, event->type->name.space)
                 ? ""
                 : arena_printf(findings->scratch, "write \"%s\", and ", space));
}

static void suggest(struct findings *findings, const struct event *event)
{
    const char *wanted = as_namespace(findings, event, event->bases.items[0]);
    const char *pattern = tenant_pattern(findings, event);
    if (pattern) {
        set_help(
            findings,
            "if this topic is one tenant's, say so with --multitenant '%s', or list that pattern "
            "and the tenant under \"topics\" in .avrolint.json%s",
            pattern,
            namespace_flaw(findings->scratch, wanted)
                ? ""
                : arena_printf(findings->scratch, "; else write \"namespace\": \"%s\"", wanted));
    } else if (strchr(wanted, '-')) {
        suggest_underscores(findings, event, wanted);
    } else if (namespace_flaw(findings->scratch, wanted)) {
        set_help(findings, "rename the topic: a namespace %s",
                 namespace_flaw(findings->scratch, wanted));
    } else {
        if (strchr(event->type->definition->name_json->text, '.'))
            set_help(findings, "a dotted name overrides \"namespace\": write \"name\": \"%s.%s\"",
                     wanted, clip(findings, event->type->name.simple));
        else
            set_help(findings, "write \"namespace\": \"%s\"", wanted);
        if (event->is_new && event->bases.count == 1)
            fix_namespace(findings, event->type, wanted);
    }
}

static void check(struct findings *findings, const struct event *event)
{
    if (!event->topic || !event->type->definition || !*event->type->name.simple)
        return;
    const char *space = event->type->name.space;
    for (size_t i = 0; i < event->bases.count; i++)
        if (text_equal(space, as_namespace(findings, event, event->bases.items[i])))
            return;

    struct subject subject = about_namespace(findings, event->type);
    subject.detail = from_to(findings, space, event->topic);
    const char *wanted = arena_printf(findings->scratch, "%s `%s`",
                                      event->is_multitenant ? "the topic's base name" : "the topic",
                                      event->bases.items[0]);
    if (*space)
        report_event(findings, event, subject, "the namespace `%s` is not %s",
                     clip(findings, space), wanted);
    else
        report_event(findings, event, subject, "there is no namespace, and it must be %s", wanted);
    add_note(findings, "the topic `%s` comes from %s", event->topic, event->topic_origin);
    add_note(findings, "the catalogue leaves out a schema whose namespace is not its topic");
    suggest(findings, event);
}

const struct rule rule_namespace_topic_mismatch = {
    .id = "namespace-topic-mismatch",
    .group = GROUP_TOPIC,
    .severity = SEVERITY_ERROR,
    .summary = "An event's namespace must be its topic's name.",
    .explanation = "The catalogue lists only such schemas, so any other silently goes missing from "
                   "it. For a multitenant topic, the namespace is the base name that the tenants' "
                   "topics share. How a tenant is spelled is configured, and never guessed.",
    .example = "avrolint lint cuenta.avsc --topic acua.event.cuenta\n"
               "  \"namespace\": \"com.acua.cuentas\"",
    .remedy = "Set the namespace to the topic, which --fix does in a schema with no old version. "
              "For a tenant's topic, use --multitenant or \"topics.multitenant\".",
    .on_event = check,
};
