#include "rules/rule.h"

static void check(struct reporter *reporter, const struct clash *clash)
{
    if (clash->branch || clash->tenant)
        return;
    bool is_alias = !text_equal(clash->field->name, clash->other->name);
    const char *earlier = is_alias ? "the field that its alias names" : "a field of that name";
    const char *is = with_article(reporter, clash->field->type);
    const char *was = with_article(reporter, clash->other->type);
    report(reporter, about_field(reporter, clash->field), "%sfield `%s` is %s%s",
           is_alias ? "" : "new ", label(reporter, clash->field), is,
           text_equal(is, was) ? phrase(reporter, " that is incompatible with what %s once was: %s",
                                        earlier, clash->difference)
                               : phrase(reporter, ", but %s was once %s", earlier, was));
    add_related_field(reporter, clash->other, "the earlier field");
    if (clash->directions & BREAKS_BACKWARD)
        add_note(reporter, "consumers that upgrade cannot read the events written with that "
                           "version, if the topic still has any");
    if (clash->directions & BREAKS_FORWARD)
        add_note(reporter, "consumers that still run that version cannot read the new events");
    const char *type = sketch(reporter, clash->other->type);
    if (is_alias)
        set_help(reporter, "remove the alias `%s`, or choose the earlier type: %s",
                 clip(reporter, clash->other->name), type);
    else
        set_help(reporter,
                 "choose a name that was never used, such as `%s_v2`, or the earlier type: %s",
                 clip(reporter, clash->field->name), type);
}

const struct rule rule_field_name_reused = {
    .id = "field-name-reused",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_WARNING,
    .summary = "A removed field's name should not come back with another type.",
    .explanation = "Only check reports this. Removing a field and adding one are each compatible, "
                   "but Avro matches fields by name, so events from before the removal meet the "
                   "new type. When a field is added, the last 1,000 commits are searched, or as "
                   "far back as \"transitive\" says.",
    .example = "last year: {\"name\": \"saldo\", \"type\": \"string\", \"default\": \"\"}\n"
               "today:     {\"name\": \"saldo\", \"type\": \"long\", \"default\": 0}",
    .remedy = "Choose another name. The old one is safe once no event in the topic has it, and no "
              "consumer runs a version that does.",
    .on_clash = check,
};
