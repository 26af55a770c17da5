#include "rules/support/support.h"

static void check(struct reporter *reporter, const struct change *change)
{
    if (change->branch->kind != TYPE_NULL)
        return;
    bool is_nullable = change->kind == CHANGE_BRANCH_ADDED;
    struct focus focus = about_use(reporter, change->new_type);
    focus.detail = is_nullable ? "null added" : "null removed";
    report_change(reporter, change, focus, "%s can %s be null",
                  use_label(reporter, change->new_type), is_nullable ? "now" : "no longer");
    add_old_type(reporter, change);
    if (is_nullable) {
        add_note(reporter, "consumers that have not upgraded fail on the first null");
        suggest_stand_in(reporter, change->new_type,
                         "; or upgrade every consumer before a producer sends null");
    } else {
        add_note(reporter, "consumers that upgrade fail on the nulls already in the topic");
        suggest_stand_in(reporter, change->new_type,
                         "; or just let the producers ensure that a value is there");
    }
}

const struct rule rule_nullability_changed = {
    .id = "nullability-changed",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_ERROR,
    .summary = "A type must not gain or lose its null branch.",
    .explanation =
        "A reader whose type has no null branch fails on a null, whether or not the field has a "
        "default. Gaining the branch breaks old consumers; losing it breaks new ones.",
    .example = "- {\"name\": \"iban\", \"type\": \"string\"}\n"
               "+ {\"name\": \"iban\", \"type\": [\"null\", \"string\"], \"default\": null}",
    .remedy =
        "Keep the field, add a second one with the new type and a default, and fill both. "
        "Or, for a new null, upgrade every consumer before any producer, and accept the break.",
    .on_change = {[CHANGE_BRANCH_ADDED] = check, [CHANGE_BRANCH_REMOVED] = check},
};
