#include "rules/support/support.h"

static void check(struct reporter *reporter, const struct change *change)
{
    report_change(reporter, change, about_change(reporter, change), "%s changed from %s to %s",
                  use_label(reporter, change->new_type), describe(reporter, change->old_type),
                  describe(reporter, change->new_type));
    add_old_type(reporter, change);
    note_who_breaks(reporter);

    enum type_kind old_kind = type_resolve(change->old_type)->kind;
    enum type_kind new_kind = type_resolve(change->new_type)->kind;
    if (is_promotion(new_kind, old_kind))
        add_note(reporter, "Avro widens %s to %s, but never narrows, however small the value",
                 kind_name(old_kind), kind_name(new_kind));
    suggest_stand_in(reporter, change->new_type, "");
}

const struct rule rule_type_changed = {
    .id = "type-changed",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_ERROR,
    .summary = "A value must keep its type.",
    .explanation = "A reader fails on a value of another type. Avro can widen a number (int to "
                   "long to float to double), but only in that direction, so widening still breaks "
                   "the consumers that have not upgraded.",
    .example = "- {\"name\": \"amount\", \"type\": \"int\"}\n"
               "+ {\"name\": \"amount\", \"type\": \"long\"}",
    .remedy = "Keep the field, add a second one with the new type and a default, and fill both. "
              "`avrolint migrate` plans the releases that follow.",
    .on_change[CHANGE_TYPE] = check,
};
