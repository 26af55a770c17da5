#include "rules/rule.h"

#include "base/text.h"

static const char *spoken(struct findings *findings, const char *space)
{
    return *space ? arena_printf(findings->scratch, "`%s`", clip(findings, space)) : "none";
}

static void check(struct findings *findings, const struct change *change)
{
    const struct type *old_type = change->old_type;
    const struct type *new_type = change->new_type;
    if (change->kind != CHANGE_NAMESPACE ||
        namespace_flaw(findings->scratch, old_type->name.space) ||
        namespace_flaw(findings->scratch, new_type->name.space))
        return;
    struct subject subject = about_namespace(findings, new_type);
    subject.detail = from_to(findings, old_type->name.space, new_type->name.space);
    report_harmless_change(findings, change, subject, "the namespace changed from %s to %s",
                           spoken(findings, old_type->name.space),
                           spoken(findings, new_type->name.space));
    add_note(findings, "the generated class `%s` becomes `%s`%s",
             clip(findings, old_type->name.full), clip(findings, new_type->name.full),
             change->count > 1 ? arena_printf(findings->scratch, ", along with %zu other%s",
                                              change->count - 1, plural(change->count - 1))
                               : "");
    set_help(findings, "generic readers are unaffected; rebuild the consumers that use generated "
                       "classes at the same time");
}

const struct rule rule_namespace_changed = {
    .id = "namespace-changed",
    .group = GROUP_RUNTIME,
    .severity = SEVERITY_WARNING,
    .summary = "Generated classes move with their namespace.",
    .explanation =
        "A registry passes the change, and generic readers get every value. But a consumer that "
        "looks up its generated class by the writer's full name no longer finds it.",
    .example = "- \"namespace\": \"acua.cuenta\"\n"
               "+ \"namespace\": \"acua.event.cuenta\"",
    .remedy =
        "Keep the namespace, or agree on the move with the consumers that use generated classes.",
    .on_change = check,
};
