#include "rules/rule.h"

#include "base/text.h"
#include "schema/default.h"

static void report_alias(struct findings *findings, const struct change *change, const char *what)
{
    struct subject subject = about_field(findings, change->new_field);
    subject.detail = change->alias;
    report_change(findings, change, subject, "the alias `%s` of %s`%s` %s",
                  clip(findings, change->alias),
                  string_list_has(&change->new_field->aliases, change->alias) ? "" : "the old ",
                  label(findings, change->aliased), what);
}

static const char *instead_of_value(struct findings *findings, const struct field *field)
{
    if (!field || !field->default_json)
        return "fail, for lack of a value";
    return arena_printf(findings->scratch, "read `%s` as its default %s, whatever was written",
                        clip(findings, field->name),
                        node_preview(findings->scratch, field->default_json));
}

static void report_ignored(struct findings *findings, const struct change *change)
{
    bool has_moved = !text_equal(change->old_type->name.full, change->new_type->name.full);
    report_alias(findings, change,
                 has_moved ? "is not applied, because the record's namespace changed"
                           : "is not applied");
    add_note(findings, "a registry passes this, but %s %s", who_reads(change->directions),
             instead_of_value(findings, change->aliased));
    if (has_moved)
        set_help(findings, "keep the namespace, or give the record \"aliases\": [\"%s\"]",
                 clip(findings, change->old_type->name.full));
    else
        set_help(findings, "keep the field's old name");
}

static void report_type_alias(struct findings *findings, const struct change *change)
{
    const char *name = clip(findings, change->new_type->name.simple);
    report_change(findings, change, about_type(findings, change->new_type),
                  "an alias of `%s` takes over `%s`, which is still in use",
                  clip(findings, change->branch->name.simple), name);
    add_note(findings, "a registry passes this, but %s fail on every `%s`",
             who_reads(change->directions), name);
    set_help(findings, "remove the alias");
}

static void check(struct findings *findings, const struct change *change)
{
    if (change->kind == CHANGE_ALIAS_AMBIGUOUS) {
        report_alias(findings, change, "makes it match two fields");
        add_note(findings,
                 "Java's checker throws on this, so a registry answers with an internal error");
        set_help(findings, "remove the alias \"%s\"", clip(findings, change->alias));
    } else if (change->kind == CHANGE_ALIAS_STEALS) {
        report_alias(findings, change, "takes the value of another field");
        add_note(findings, "a registry passes this, but %s %s", who_reads(change->directions),
                 instead_of_value(findings, change->robbed));
        set_help(findings, "remove the alias \"%s\": it moves a value, and does not copy it",
                 clip(findings, change->alias));
    } else if (change->kind == CHANGE_ALIAS_IGNORED) {
        report_ignored(findings, change);
    } else if (change->kind == CHANGE_TYPE_ALIAS_STEALS) {
        report_type_alias(findings, change);
    }
}

const struct rule rule_alias_misapplied = {
    .id = "alias-misapplied",
    .group = GROUP_RUNTIME,
    .severity = SEVERITY_ERROR,
    .summary = "An alias must do what the checker believes it does.",
    .explanation = "The decoder renames the writer's fields by the reader's aliases before it "
                   "matches them. An alias that names a live field takes that field's value away, "
                   "and one that matches two fields makes the checker throw. Aliases are found by "
                   "the record's full name, so none is applied once the namespace has changed.",
    .example =
        "  {\"name\": \"weight\", \"type\": \"int\", \"default\": 0},\n"
        "+ {\"name\": \"gross\", \"type\": \"int\", \"default\": 0, \"aliases\": [\"weight\"]}",
    .remedy = "Use an alias only for a name that is gone. Do not move a record and rename its "
              "fields in one change.",
    .on_change = check,
};
