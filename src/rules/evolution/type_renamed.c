#include "rules/support/support.h"

static void report_switch(struct reporter *reporter, const struct change *change)
{
    report_change(reporter, change, about_change(reporter, change), "%s switched from %s to %s",
                  use_label(reporter, change->new_type), describe(reporter, change->old_type),
                  describe(reporter, change->new_type));
    add_old_type(reporter, change);
    note_who_breaks(reporter);
    suggest_stand_in(reporter, change->new_type, "");
}

static void check(struct reporter *reporter, const struct change *change)
{
    if (change->is_switch) {
        report_switch(reporter, change);
        return;
    }
    const struct type *old_type = change->old_type;
    const struct type *new_type = change->new_type;
    struct focus focus = about_type(reporter, new_type);
    focus.detail = from_to(reporter, type_key(old_type), type_key(new_type));
    report_change(reporter, change, focus, "%s `%s` was renamed to `%s`", kind_name(new_type->kind),
                  short_name(reporter, old_type), short_name(reporter, new_type));
    add_related(reporter, old_type->schema, old_type->definition->name_json, "the old name");
    if (new_type->kind == TYPE_RECORD)
        add_note(reporter,
                 "a schema registry rejects this, and code generated for `%s` no longer matches",
                 short_name(reporter, old_type));
    else
        note_who_breaks(reporter);
    if (!(change->directions & reporter->mode & BREAKS_FORWARD))
        set_help(reporter, "let it read the old name: \"aliases\": [\"%s\"]",
                 clip(reporter, old_type->name.full));
    else if (text_equal(old_type->name.space, new_type->name.space))
        suggest_alias_first(reporter, old_type->name.simple, new_type->name.simple);
    else
        suggest_alias_first(reporter, old_type->name.full, new_type->name.full);
}

const struct rule rule_type_renamed = {
    .id = "type-renamed",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_ERROR,
    .summary = "A record, enum or fixed must keep its name.",
    .explanation =
        "Avro's checker matches named types by their short name, or by an alias of the reader's. "
        "Unless the old schema has the new name as an alias, a rename breaks forward.",
    .example = "- {\"type\": \"record\", \"name\": \"Boat\", ...}\n"
               "+ {\"type\": \"record\", \"name\": \"Vessel\", ...}",
    .remedy = "First give the type its new name as an alias. Once every consumer has that version, "
              "rename it, with the old name as an alias. Under --mode backward, the second step is "
              "enough.",
    .on_change[CHANGE_NAME] = check,
};
