#include "rules/support/support.h"

static void report_wrong_length(struct reporter *reporter, const struct default_verdict *verdict)
{
    size_t length = utf8_count(verdict->value->text, verdict->value->length);
    int size = verdict->type->definition->size;
    report_default(reporter, verdict, "has %zu byte%s, but its fixed has %d", length,
                   plural(length), size);
    add_note(reporter, "Java silently %s",
             length < (size_t)size ? "pads it with zeros" : "cuts it short");
    set_help(reporter, "write exactly %d characters, one for each byte; \\u0000 is a zero", size);
}

static void report_wrong_branch(struct reporter *reporter, const struct default_verdict *verdict)
{
    report_default(reporter, verdict, "is decoded as %s, which it is not",
                   with_article(reporter, verdict->branch_taken));
    add_note(reporter,
             "Java parses it, but then fails or reads another value in events that lack the field");
    suggest_branch_first(reporter, verdict);
}

static void report_no_symbol(struct reporter *reporter, const struct default_verdict *verdict)
{
    report_default(reporter, verdict, "is %s, which is no symbol of enum `%s`",
                   preview(reporter, verdict->value), short_name(reporter, verdict->type));
    add_note(reporter, "Java parses it, but then throws on each event that lacks the field");
    if (is_quoted_null(verdict->field))
        suggest_bare_null(reporter, verdict->field);
    else
        suggest_symbol(reporter, verdict->type, verdict->value);
}

static void report_no_bytes(struct reporter *reporter, const struct default_verdict *verdict)
{
    report_default(reporter, verdict, "holds a character that is no byte");
    add_note(reporter, "Java silently reads each character above \\u00ff as `?`");
    set_help(reporter, "write each byte as one character from \\u0000 to \\u00ff");
}

const struct rule rule_unusable_default = {
    .id = "unusable-default",
    .group = GROUP_SCHEMA,
    .severity = SEVERITY_ERROR,
    .summary = "A default must also work when it is used.",
    .explanation =
        "Avro Java's parser checks only the JSON type of a default. Its decoder throws on a string "
        "that is no symbol, pads or cuts a fixed of the wrong length, and turns a character above "
        "255 into a question mark. In a union, it takes any enum, record, array or map for the "
        "default's branch if that comes first. All this shows only when an event lacks the field.",
    .example = "{\"name\": \"tags\", \"type\": [{\"type\": \"array\", \"items\": \"string\"}, "
               "\"null\"], \"default\": null}",
    .remedy = "Correct the value, or put its branch first. --fix does that for a null default.",
    .on_default[DEFAULT_NOT_A_SYMBOL] = report_no_symbol,
    .on_default[DEFAULT_NOT_BYTES] = report_no_bytes,
    .on_default[DEFAULT_WRONG_LENGTH] = report_wrong_length,
    .on_default[DEFAULT_WRONG_BRANCH] = report_wrong_branch,
};
