#include "rules/support/support.h"

static void explain_rename(struct reporter *reporter, const struct change *change)
{
    if (string_list_has(&change->new_field->aliases, change->old_field->name))
        add_note(reporter, "the alias helps only new consumers: the old schema knows no `%s`",
                 clip(reporter, change->new_field->name));
    suggest_rename(reporter, change->old_field, change->new_field);
}

/* Whether it is an envelope field that may not be made optional. */
static bool must_not_be_null(const struct reporter *reporter, const struct field *field)
{
    const struct field *wanted =
        reporter->in_event ? envelope_field_for(reporter->envelope, field) : NULL;
    return wanted && !null_branch(field->type) && !null_branch(wanted->type) &&
           !envelope_takes_anything(wanted) &&
           envelope_allows(reporter->envelope, wanted, field->type);
}

static void suggest_default(struct reporter *reporter, const struct field *field)
{
    struct attribute stray = stray_default(field);
    const char *example = default_example(reporter->scratch, field->type);
    if (stray.value && default_judge(field, stray.value).flaw == DEFAULT_FINE &&
        clients_take_default(reporter, field, stray.value)) {
        set_help(reporter,
                 "Avro ignores the default %s: write \"default\": %s beside the field's \"name\"",
                 stray.object == field->json ? "under that spelling" : "inside the type",
                 preview(reporter, stray.value));
        fix_stray_default(reporter, field);
    } else if (must_not_be_null(reporter, field)) {
        set_help(reporter,
                 "the envelope allows no null here, so give it a value for old events, such as "
                 "\"default\": %s",
                 example ? example : "{…}");
    } else {
        suggest_optional(reporter, field);
        if (example && !null_branch(field->type))
            set_help(reporter, "%s; or, to require it later, add only \"default\": %s for now",
                     reporter->latest->help, example);
    }
}

static void check_added(struct reporter *reporter, const struct change *change)
{
    const struct field *field = change->new_field;
    const struct field *former = change->old_field;
    report_change(
        reporter, change, about_field(reporter, field), "new field `%s` has no default%s",
        label(reporter, field),
        former ? phrase(reporter, "; it looks like a rename of `%s`", clip(reporter, former->name))
               : "");
    note_who_breaks(reporter);
    if (former)
        add_related_field(reporter, former, "the old name");

    /* A renamed field gets no fix: as a new optional field, it would lose the old values. */
    if (former && (!former->default_json || reporter->mode == BREAKS_BACKWARD)) {
        explain_rename(reporter, change);
        return;
    }
    if (former)
        add_note(reporter, "to keep reading the old values, also add \"aliases\": [\"%s\"]",
                 clip(reporter, former->name));
    suggest_default(reporter, field);
}

static void check_removed(struct reporter *reporter, const struct change *change)
{
    const struct field *field = change->old_field;
    const struct field *successor = change->new_field;
    const char *name = member_label(reporter->scratch, change->new_type, field->name);
    struct focus focus = about_member(reporter, change->new_type, field->name);
    if (successor)
        report_change(reporter, change, focus,
                      "field `%s` had no default and is gone; it looks like a rename to `%s`", name,
                      clip(reporter, successor->name));
    else
        report_change(reporter, change, focus, "field `%s` was removed, but it had no default",
                      name);
    add_related_field(reporter, field, "it was here");
    note_who_breaks(reporter);

    const char *example = default_example(reporter->scratch, field->type);
    if (successor)
        explain_rename(reporter, change);
    else
        set_help(reporter,
                 "put it back with a default%s; remove it once every consumer has that version",
                 example ? phrase(reporter, " (\"default\": %s)", example) : "");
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
              "which --fix does; or give it a default, which may go once no older event is left.",
    .on_change[CHANGE_FIELD_ADDED] = check_added,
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
              "has that one. To rename it, first give it the new name as an alias.",
    .on_change[CHANGE_FIELD_REMOVED] = check_removed,
};
