#include "rules/rule.h"

static void report_deleted_type(struct reporter *reporter, const struct old_version *old)
{
    const struct type *type = old->deleted_type;
    struct focus focus = about_use(reporter, old->successor->root);
    focus.owner = type->name.full;
    report(reporter, focus, "the %s `%s` was deleted", kind_name(type->kind),
           clip(reporter, type->name.simple));
    add_related(reporter, type->schema, type_node(type), "it was here");
    set_help(reporter,
             "keep it while a topic holds its events; if it was renamed, give the new "
             "type \"aliases\": [\"%s\"]",
             clip(reporter, type->name.full));
}

static void report_deleted_file(struct reporter *reporter, const struct old_version *old)
{
    report(reporter, about_use(reporter, old->schema->root),
           old->is_excluded ? "this schema is now excluded, and is no longer checked"
                            : "this schema was deleted");
    add_note(reporter, "if it comes back later, it will be compared with nothing");
    set_help(
        reporter,
        "keep it while its topic holds events; if it only moved, keep its full name or its topic");
}

static void check(struct reporter *reporter, const struct old_version *old)
{
    if (!old->is_deleted)
        return;
    if (old->deleted_type)
        report_deleted_type(reporter, old);
    else
        report_deleted_file(reporter, old);
    reporter->latest->old_digest = schema_digest(old->schema);
}

const struct rule rule_schema_deleted = {
    .id = "schema-deleted",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_WARNING,
    .summary = "A schema should not disappear.",
    .explanation = "check reports a file that is deleted or newly excluded, and both check and "
                   "diff a type that has left a protocol or an IDL file. A moved or renamed file "
                   "is not deleted if it keeps its topic or its name. The topic may still hold "
                   "events, and a schema that is added again later is compared with nothing.",
    .example = "git rm schemas/acua.event.cuenta-value.avsc",
    .remedy = "Keep the file until the topic is gone.",
    .on_old_version = check,
};
