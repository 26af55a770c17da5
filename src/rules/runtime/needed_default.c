#include "rules/rule.h"

static void report_removal(struct reporter *reporter, const struct change *change,
                           const char *verdict)
{
    const struct field *field = change->old_field;
    report_change(reporter, change, about_member(reporter, change->new_type, field->name),
                  "field `%s` was removed, but its default %s %s",
                  member_label(reporter->scratch, change->new_type, field->name),
                  preview(reporter, field->default_json), verdict);
    add_related(reporter, field->record->schema, field->default_json, "the old default");

    /* An empty array is no remedy: the fast reader throws on that too. */
    const char *example = default_example(reporter->scratch, field->type);
    const char *remedy = "a default that works";
    if (null_branch(field->type))
        remedy = "\"null\" first in its type and null as its default";
    else if (example && change->failure != FAILS_IN_FAST_READER)
        remedy = phrase(reporter, "\"default\": %s", example);
    set_help(reporter, "put it back with %s; remove it once every consumer has that version",
             remedy);
}

static void check_fails(struct reporter *reporter, const struct change *change)
{
    report_removal(reporter, change, "does not work");
    add_note(reporter, "a registry passes this, but %s cannot read the new events",
             who_reads(change->directions));
}

static void check_may_fail(struct reporter *reporter, const struct change *change)
{
    bool is_conversion = change->failure == FAILS_WITH_CONVERSIONS;
    report_removal(reporter, change,
                   is_conversion ? "does not fit its logical type" : "is decoded as an array");
    add_note(reporter, "%s cannot read the new events if they %s", who_reads(change->directions),
             is_conversion ? "convert logical types" : "use Java 1.12.1's default reader");
}

const struct rule rule_needed_default_fails = {
    .id = "needed-default-fails",
    .group = GROUP_RUNTIME,
    .severity = SEVERITY_ERROR,
    .summary = "Only a field whose default works may be removed.",
    .explanation = "A registry asks only whether the field had a default. Consumers that have not "
                   "upgraded now need it for every event, and Java throws on a null for a plain "
                   "string, or on a word that is no symbol of the enum. A default that Java only "
                   "alters, such as a fixed of the wrong length, is not reported.",
    .example = "- {\"name\": \"fax\", \"type\": \"string\", \"default\": null}",
    .remedy = "Mend the default first. Remove the field in a later version, once every consumer "
              "has that one.",
    .on_change[CHANGE_DEFAULT_FAILS] = check_fails,
};

const struct rule rule_needed_default_may_fail = {
    .id = "needed-default-may-fail",
    .group = GROUP_RUNTIME,
    .severity = SEVERITY_WARNING,
    .summary = "A removed field's default should work in every reader.",
    .explanation =
        "Consumers that have not upgraded now need the default for every event. Those that convert "
        "logical types throw on an empty uuid or decimal, and on a time outside the day. Java "
        "1.12.1's default reader throws on a null for a union that starts with an array.",
    .example = "- {\"name\": \"batch\", \"type\": {\"type\": \"string\", \"logicalType\": "
               "\"uuid\"}, \"default\": \"\"}",
    .remedy = "Mend the default one version earlier, or make sure that no consumer reads that way.",
    .on_change[CHANGE_DEFAULT_MAY_FAIL] = check_may_fail,
};
