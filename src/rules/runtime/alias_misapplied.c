#include "rules/rule.h"

static void report_alias(struct reporter *reporter, const struct change *change, const char *what)
{
    struct focus focus = about_field(reporter, change->new_field);
    focus.detail = change->alias;
    report_change(reporter, change, focus, "the alias `%s` of %s`%s` %s",
                  clip(reporter, change->alias),
                  string_list_has(&change->new_field->aliases, change->alias) ? "" : "the old ",
                  label(reporter, change->aliased), what);
}

static const char *instead_of_value(struct reporter *reporter, const struct field *field)
{
    if (!field || !field->default_json)
        return "fail, for lack of a value";
    return phrase(reporter, "read `%s` as its default %s, whatever was written",
                  clip(reporter, field->name), preview(reporter, field->default_json));
}

static void report_ignored(struct reporter *reporter, const struct change *change)
{
    bool has_moved = !text_equal(change->old_type->name.full, change->new_type->name.full);
    report_alias(reporter, change,
                 has_moved ? "is not applied, because the record's namespace changed"
                           : "is not applied");
    add_note(reporter, "a registry passes this, but %s %s", who_reads(change->directions),
             instead_of_value(reporter, change->aliased));
    set_help(reporter, "first release it as `%s` with \"aliases\": [\"%s\"]%s",
             clip(reporter, change->old_field->name), clip(reporter, change->new_field->name),
             has_moved ? "; swap the two in a release after the record's move" : "");
}

static void report_chain(struct reporter *reporter, const struct change *change)
{
    const struct field *written =
        change->directions & BREAKS_BACKWARD ? change->old_field : change->new_field;
    const char *robbed = clip(reporter, change->robbed->name);
    report_alias(reporter, change, "takes the value of another field");
    add_note(reporter, "Java applies aliases twice, so `%s` becomes `%s` and then `%s`",
             clip(reporter, written->name), robbed, clip(reporter, change->aliased->name));
    add_note(reporter, "a registry passes this, but %s %s", who_reads(change->directions),
             record_field(written->record, change->aliased->name)
                 ? "fail, on two fields of one name"
                 : instead_of_value(reporter, change->robbed));
    set_help(reporter, "remove the alias \"%s\" before another field takes that name", robbed);
}

static void report_type_alias(struct reporter *reporter, const struct change *change)
{
    const char *name = short_name(reporter, change->new_type);
    report_change(reporter, change, about_type(reporter, change->new_type),
                  "an alias of `%s` takes over `%s`, which is still in use",
                  short_name(reporter, change->branch), name);
    add_note(reporter, "a registry passes this, but %s fail on every `%s`",
             who_reads(change->directions), name);
    set_help(reporter, "remove the alias");
}

static void report_ambiguous(struct reporter *reporter, const struct change *change)
{
    report_alias(reporter, change, "makes it match two fields");
    add_note(reporter,
             "Java's checker throws on this, so a registry answers with an internal error");
    set_help(reporter, "remove the alias \"%s\"", clip(reporter, change->alias));
}

static void report_theft(struct reporter *reporter, const struct change *change)
{
    report_alias(reporter, change, "takes the value of another field");
    add_note(reporter, "a registry passes this, but %s %s", who_reads(change->directions),
             instead_of_value(reporter, change->robbed));
    set_help(reporter, "remove the alias \"%s\": it moves a value, and does not copy it",
             clip(reporter, change->alias));
}

const struct rule rule_alias_misapplied = {
    .id = "alias-misapplied",
    .group = GROUP_RUNTIME,
    .severity = SEVERITY_ERROR,
    .summary = "An alias must do what the checker believes it does.",
    .explanation = "The decoder renames the writer's fields by the reader's aliases before it "
                   "matches them. An alias that names a live field takes that field's value away, "
                   "and one that matches two fields makes the checker throw. Aliases are found by "
                   "the record's full name, so none is applied once the namespace has changed. "
                   "Java applies them twice, so a field or a type that an alias has just renamed "
                   "is taken over by an alias of its new name.",
    .example =
        "  {\"name\": \"weight\", \"type\": \"int\", \"default\": 0},\n"
        "+ {\"name\": \"gross\", \"type\": \"int\", \"default\": 0, \"aliases\": [\"weight\"]}",
    .remedy = "Use an alias only for a name that is gone. Do not move a record and rename its "
              "fields in one change.",
    .on_change[CHANGE_ALIAS_AMBIGUOUS] = report_ambiguous,
    .on_change[CHANGE_ALIAS_STEALS] = report_theft,
    .on_change[CHANGE_ALIAS_CHAINED] = report_chain,
    .on_change[CHANGE_ALIAS_IGNORED] = report_ignored,
    .on_change[CHANGE_TYPE_ALIAS_STEALS] = report_type_alias,
};
