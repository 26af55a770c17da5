#include "rules/rule.h"

#include "base/text.h"
#include "rules/support/attribute_fix.h"
#include "rules/support/default_advice.h"
#include "schema/attribute.h"

static void explain_rename(struct findings *findings, const struct change *change)
{
    const char *old_name = clip(findings, change->old_field->name);
    const char *new_name = clip(findings, change->new_field->name);
    if (string_list_has(&change->new_field->aliases, change->old_field->name))
        add_note(findings, "the alias helps only new consumers: the old schema knows no `%s`",
                 new_name);
    if (findings->mode == BREAKS_BACKWARD)
        set_help(findings, "let it read the old name: \"aliases\": [\"%s\"]", old_name);
    else
        set_help(findings,
                 "keep the name `%s`; or keep that field, add `%s` with a default, and fill both",
                 old_name, new_name);
}

static void suggest_default(struct findings *findings, const struct field *field)
{
    struct attribute stray = stray_default(field);
    const char *example = default_example(findings->scratch, field->type);
    if (stray.value && default_judge(field, stray.value).flaw == DEFAULT_FINE) {
        set_help(findings,
                 "Avro ignores the default %s: write \"default\": %s beside the field's \"name\"",
                 stray.object == field->json ? "under that spelling" : "inside the type",
                 node_preview(findings->scratch, stray.value));
        fix_stray_default(findings, field);
    } else if (must_not_be_null(findings, field)) {
        set_help(findings,
                 "the envelope allows no null here, so give it a value for old events, such as "
                 "\"default\": %s",
                 example ? example : "{…}");
    } else {
        suggest_optional(findings, field);
    }
}

static void check_added(struct findings *findings, const struct change *change)
{
    if (change->kind != CHANGE_FIELD_ADDED)
        return;
    const struct field *field = change->new_field;
    const struct field *former = change->old_field;
    report_change(findings, change, about_field(findings, field), "new field `%s` has no default%s",
                  label(findings, field),
                  former ? arena_printf(findings->scratch, "; it looks like a rename of `%s`",
                                        clip(findings, former->name))
                         : "");
    note_who_breaks(findings);
    if (former)
        add_old_place(findings, former->record->schema, former->name_json, "the old name");

    /* Making it optional would leave the rename's other half broken, and hide its values. */
    if (former && (!former->default_json || findings->mode == BREAKS_BACKWARD)) {
        explain_rename(findings, change);
        return;
    }
    if (former)
        add_note(findings, "to keep reading the old values, also add \"aliases\": [\"%s\"]",
                 clip(findings, former->name));
    suggest_default(findings, field);
}

static void check_removed(struct findings *findings, const struct change *change)
{
    if (change->kind != CHANGE_FIELD_REMOVED)
        return;
    const struct field *field = change->old_field;
    const struct field *successor = change->new_field;
    const char *name = member_label(findings->scratch, change->new_type, field->name);
    struct subject subject = about_member(findings, change->new_type, field->name);
    if (successor)
        report_change(findings, change, subject,
                      "field `%s` had no default and is gone; it looks like a rename to `%s`", name,
                      clip(findings, successor->name));
    else
        report_change(findings, change, subject, "field `%s` was removed, but it had no default",
                      name);
    add_old_place(findings, field->record->schema, field->name_json, "it was here");
    note_who_breaks(findings);

    const char *example = default_example(findings->scratch, field->type);
    if (successor)
        explain_rename(findings, change);
    else
        set_help(findings,
                 "put it back with a default%s%s%s; remove it once every consumer has that version",
                 example ? " (\"default\": " : "", example ? example : "", example ? ")" : "");
}

const struct rule rule_field_added_without_default = {
    .id = "field-added-without-default",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_ERROR,
    .summary = "A new field needs a default.",
    .explanation = "The events already in the topic lack the field. A consumer that upgrades has "
                   "no value to put in its place, and fails on each of them.",
    .example = "+ {\"name\": \"iban\", \"type\": \"string\"}",
    .remedy = "Make it optional, with \"type\": [\"null\", \"string\"] and \"default\": null, "
              "which --fix does; or give it a default that is true of old events.",
    .on_change = check_added,
};

const struct rule rule_field_removed_without_default = {
    .id = "field-removed-without-default",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_ERROR,
    .summary = "Only a field with a default may be removed.",
    .explanation =
        "A consumer that has not upgraded expects the field in every event, and fails on each new "
        "one. A rename is a removal too: an alias helps only the schema that has it.",
    .example = "- {\"name\": \"iban\", \"type\": \"string\"}",
    .remedy = "Give the field a default first. Remove it in a later version, once every consumer "
              "has that one.",
    .on_change = check_removed,
};
