#include "rules/rule.h"

static void report_switch(struct findings *findings, const struct change *change,
                          const char *detail)
{
    struct subject subject = about_use(findings, change->new_type);
    subject.detail = detail;
    report_change(findings, change, subject, "%s switched from %s to %s",
                  use_label(findings, change->new_type), describe(findings, change->old_type),
                  describe(findings, change->new_type));
    add_old_type(findings, change);
    note_who_breaks(findings);
    set_help(findings, "keep `%s` here, and add a new optional field for `%s`",
             clip(findings, type_key(change->old_type)),
             clip(findings, type_key(change->new_type)));
}

static void report_rename(struct findings *findings, const struct change *change,
                          const char *detail)
{
    const struct type *old_type = change->old_type;
    const struct type *new_type = change->new_type;
    struct subject subject = about_type(findings, new_type);
    subject.detail = detail;
    report_change(findings, change, subject, "%s `%s` was renamed to `%s`",
                  kind_name(new_type->kind), clip(findings, old_type->name.simple),
                  clip(findings, new_type->name.simple));
    add_old_place(findings, old_type->schema, old_type->definition->name_json, "the old name");
    if (new_type->kind == TYPE_RECORD)
        add_note(findings,
                 "a schema registry rejects this, and code generated for `%s` no longer matches",
                 clip(findings, old_type->name.simple));
    else
        note_who_breaks(findings);
    if (findings->mode == BREAKS_BACKWARD)
        set_help(findings, "let it read the old name: \"aliases\": [\"%s\"]",
                 clip(findings, old_type->name.full));
    else
        set_help(findings, "keep \"name\": \"%s\"; an alias helps only the consumers that upgrade",
                 clip(findings, old_type->name.simple));
}

static void check(struct findings *findings, const struct change *change)
{
    if (change->kind != CHANGE_NAME)
        return;
    const char *detail = from_to(findings, type_key(change->old_type), type_key(change->new_type));
    if (change->is_switch)
        report_switch(findings, change, detail);
    else
        report_rename(findings, change, detail);
}

const struct rule rule_type_renamed = {
    .id = "type-renamed",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_ERROR,
    .summary = "A record, enum or fixed must keep its name.",
    .explanation =
        "Avro's checker matches named types by their short name, or by an alias of the reader's. "
        "The old schema has no alias for the new name, so a rename always breaks forward.",
    .example = "- {\"type\": \"record\", \"name\": \"Boat\", ...}\n"
               "+ {\"type\": \"record\", \"name\": \"Vessel\", ...}",
    .remedy = "Keep the name. Under --mode backward, an alias with the old full name is enough.",
    .on_change = check,
};
