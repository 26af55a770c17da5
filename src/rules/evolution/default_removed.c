#include "rules/support/support.h"

static void check_field(struct reporter *reporter, const struct change *change)
{
    const struct field *before = change->old_field;
    const struct field *after = change->new_field;
    enum default_flaw flaw = default_judge(before, before->default_json).flaw;
    if (after->default_json || stray_default(after).value || !default_works(flaw))
        return;
    report_change(reporter, change, about_field(reporter, after), "field `%s` lost its default",
                  label(reporter, after));
    add_related(reporter, before->record->schema, before->default_json, "it was here");
    add_note(reporter,
             "nothing breaks now, but events from before the field existed no longer read");
    if (!clients_take_default(reporter, after, before->default_json))
        set_help(reporter, "give it another default: a listed client rejects the old one");
    else if (default_judge(after, before->default_json).flaw == flaw)
        set_help(reporter, "keep \"default\": %s for as long as the topic holds such events",
                 preview(reporter, before->default_json));
    else
        set_help(reporter, "give it a default of its new type");
}

static void check_enum(struct reporter *reporter, const struct change *change)
{
    const struct node *before = change->old_type->definition->enum_default;
    if (change->new_type->definition->enum_default || !enum_symbol(change->old_type, before->text))
        return;
    report_change(reporter, change, about_type(reporter, change->new_type),
                  "enum `%s` lost its default", short_name(reporter, change->new_type));
    add_related(reporter, change->old_type->schema, before, "it was here");
    add_note(reporter, "nothing breaks now, but the next new symbol will");
    set_help(reporter, "keep \"default\": %s", preview(reporter, before));
}

const struct rule rule_default_removed = {
    .id = "default-removed",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_WARNING,
    .summary = "A default should stay.",
    .explanation = "The previous version still reads and is read. But events from before the field "
                   "existed no longer are, and the field can no longer be removed. An enum without "
                   "its default can gain no symbol.",
    .example = "- {\"name\": \"tariff\", \"type\": \"string\", \"default\": \"base\"}\n"
               "+ {\"name\": \"tariff\", \"type\": \"string\"}",
    .remedy = "Keep the default, at least until no event from before the field is left.",
    .on_change[CHANGE_FIELD_DEFAULT] = check_field,
    .on_change[CHANGE_ENUM_DEFAULT] = check_enum,
};
