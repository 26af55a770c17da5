#include "rules/rule.h"

static const char *spoken(struct reporter *reporter, const char *space)
{
    return *space ? phrase(reporter, "`%s`", clip(reporter, space)) : "none";
}

static void check(struct reporter *reporter, const struct change *change)
{
    const struct type *old_type = change->old_type;
    const struct type *new_type = change->new_type;
    if (namespace_flaw(reporter->scratch, old_type->name.space) ||
        namespace_flaw(reporter->scratch, new_type->name.space))
        return;
    struct focus focus = about_namespace(reporter, new_type);
    focus.detail = from_to(reporter, old_type->name.space, new_type->name.space);
    report_change(reporter, change, focus, "the namespace changed from %s to %s",
                  spoken(reporter, old_type->name.space), spoken(reporter, new_type->name.space));
    add_note(reporter, "the generated class `%s` becomes `%s`%s",
             clip(reporter, old_type->name.full), clip(reporter, new_type->name.full),
             change->count > 1 ? phrase(reporter, ", along with %zu other%s", change->count - 1,
                                        plural(change->count - 1))
                               : "");
    set_help(reporter, "Java's generic readers are unaffected; rebuild the consumers that use "
                       "generated classes at the same time");
    if (!client_is_in(reporter->policy->clients, CLIENT_AVSC))
        add_note(
            reporter,
            "%s cannot read across such a move; if a consumer uses it, list `avsc` in `clients`",
            client_at(CLIENT_AVSC)->title);
}

const struct rule rule_namespace_changed = {
    .id = "namespace-changed",
    .group = GROUP_RUNTIME,
    .severity = SEVERITY_WARNING,
    .summary = "Generated classes move with their namespace.",
    .explanation = "A registry passes the change, and Java's generic readers get every value. But "
                   "a consumer that looks up its generated class by the writer's full name no "
                   "longer finds it, and Node's avsc fails.",
    .example = "- \"namespace\": \"acua.cuenta\"\n"
               "+ \"namespace\": \"acua.event.cuenta\"",
    .remedy =
        "Keep the namespace, or agree on the move with the consumers that use generated classes.",
    .on_change[CHANGE_NAMESPACE] = check,
};
