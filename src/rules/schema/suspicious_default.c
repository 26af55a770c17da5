
#include "rules/support/support.h"

static void check(struct reporter *reporter, const struct field *field,
                  struct default_verdict verdict)
{
    if (verdict.flaw == DEFAULT_QUOTED_NULL) {
        report_default(reporter, field, verdict, "is the text \"null\", not null");
        add_note(reporter, "events that lack the field read as those four letters");
        if (is_quoted_null(field))
            suggest_bare_null(reporter, field);
        else
            set_help(reporter, "for no value, the type needs a \"null\" branch, and the default is "
                               "null without quotes");
    } else if (verdict.flaw == DEFAULT_DECIMAL_AS_TEXT) {
        const char *number =
            sample_decimal_of(reporter->scratch, verdict.value, verdict.type->logical);
        const char *zero = default_example(reporter->scratch, verdict.type);
        report_default(reporter, field, verdict, "is read as raw bytes, not as digits or base64");
        if (number)
            add_note(reporter, "events that lack the field read as %s", number);
        set_help(reporter, "write the unscaled number's bytes, big-endian: zero is %s",
                 zero ? zero : "all \\u0000");
    } else if (verdict.flaw == DEFAULT_UNCONVERTIBLE) {
        report_default(reporter, field, verdict, "is %s, which is no %s",
                       node_preview(reporter->scratch, verdict.value),
                       verdict.type->logical.type->name);
        add_note(reporter,
                 "Java readers that convert it to a %s throw on each event that lacks the field",
                 verdict.type->logical.type->java_class);
        set_help(reporter,
                 "write a real one, such as %s; for no value, make the field optional with a null "
                 "default",
                 default_example(reporter->scratch, verdict.type));
    }
}

const struct rule rule_suspicious_default = {
    .id = "suspicious-default",
    .group = GROUP_SCHEMA,
    .severity = SEVERITY_WARNING,
    .summary = "A default should mean what it seems to.",
    .explanation =
        "\"null\" in quotes is a text of four letters. The default of a decimal is the bytes of "
        "its unscaled value, one character for each, so \"0\" is 48 and \"AA==\" is 1094794557. "
        "Java's parser does not hold a default to its logical type: an empty uuid or decimal, or a "
        "time outside the day, throws in each reader that converts it.",
    .example = "{\"name\": \"allergy\", \"type\": [\"null\", \"string\"], \"default\": \"null\"}",
    .remedy = "Write null without quotes, which --fix does. Write a zero decimal as \"\\u0000\".",
    .on_default = check,
};
