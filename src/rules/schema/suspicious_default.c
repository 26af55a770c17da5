#include "rules/support/support.h"

static void report_quoted_null(struct reporter *reporter, const struct default_verdict *verdict)
{
    report_default(reporter, verdict, "is the text \"null\", not null");
    add_note(reporter, "events that lack the field read as those four letters");
    if (is_quoted_null(verdict->field))
        suggest_bare_null(reporter, verdict->field);
    else
        set_help(reporter, "for no value, the type needs a \"null\" branch, and the default is "
                           "null without quotes");
}

static void report_decimal(struct reporter *reporter, const struct default_verdict *verdict)
{
    const char *number =
        sample_decimal_of(reporter->scratch, verdict->value, verdict->type->logical);
    const char *zero = default_example(reporter->scratch, verdict->type);
    if (verdict->flaw == DEFAULT_TOO_MANY_DIGITS)
        report_default(reporter, verdict, "has more digits than its precision of %d",
                       (int)verdict->type->logical.precision);
    else
        report_default(reporter, verdict, "is read as raw bytes, not as digits or base64");
    if (number)
        add_note(reporter, "events that lack the field read as %s", number);
    set_help(reporter, "write the unscaled number's bytes, big-endian: zero is %s",
             zero ? zero : "all \\u0000");
}

static void report_unconvertible(struct reporter *reporter, const struct default_verdict *verdict)
{
    report_default(reporter, verdict, "is %s, which is no %s", preview(reporter, verdict->value),
                   verdict->type->logical.type->name);
    add_note(reporter,
             "Java readers that convert it to a %s throw on each event that lacks the field",
             verdict->type->logical.type->java_class);
    set_help(reporter,
             "write a real one, such as %s; for no value, make the field optional with a null "
             "default",
             default_example(reporter->scratch, verdict->type));
}

static void report_unknown_key(struct reporter *reporter, const struct default_verdict *verdict)
{
    const struct type *record = verdict->type;
    const char *key = verdict->value->text;
    report_default(reporter, verdict, "has the key \"%s\", which is no field of `%s`",
                   clip(reporter, key), short_name(reporter, record));
    add_note(reporter, "Avro ignores the key and its value");

    const field_list *fields = &record->definition->fields;
    struct suggestion suggestion = {.word = key};
    for (size_t i = 0; i < fields->count && i < MOST_NAMES_SEARCHED; i++)
        suggestion_offer(&suggestion, fields->items[i]->name);
    if (text_equal(key, record->name.full) || text_equal(key, record->name.simple))
        set_help(reporter, "write the record's fields alone: a default does not name its branch");
    else if (suggestion.best)
        set_help(reporter, "did you mean \"%s\"?", suggestion.best);
    else
        set_help(reporter, "remove the key; or, if the default is for another branch of a union, "
                           "put that branch first");
}

static void report_spelled_bytes(struct reporter *reporter, const struct default_verdict *verdict)
{
    report_default(reporter, verdict, "is %zu bytes of text, not the bytes that it spells",
                   utf8_count(verdict->value->text, verdict->value->length));
    set_help(reporter, "write each byte as \\u0000 to \\u00ff, with one backslash");
}

static void report_odd_year(struct reporter *reporter, const struct default_verdict *verdict)
{
    const struct logical_type *logical = verdict->type->logical.type;
    long long year = default_year(verdict->type, verdict->value);
    report_default(reporter, verdict, "is %s, which as a %s is in the year %lld",
                   preview(reporter, verdict->value), logical->name, year);
    if (year != 1970)
        add_note(reporter, "Python knows only the years 1 to 9999, so fastavro throws on it");
    set_help(reporter,
             "count %s since 1970; for no value, make the field optional with a null default",
             logical->family == LOGICAL_DATE           ? "days"
             : text_ends_with(logical->name, "millis") ? "milliseconds"
             : text_ends_with(logical->name, "micros") ? "microseconds"
                                                       : "nanoseconds");
}

static void report_rounded(struct reporter *reporter, const struct default_verdict *verdict)
{
    report_default(reporter, verdict, "is %s, which a %s holds as %.0f",
                   preview(reporter, verdict->value), kind_name(verdict->type->kind),
                   default_real(verdict->type, verdict->value));
    set_help(reporter, "write a number that the type can hold; for no value, make the field "
                       "optional with a null default");
}

const struct rule rule_suspicious_default = {
    .id = "suspicious-default",
    .group = GROUP_SCHEMA,
    .severity = SEVERITY_WARNING,
    .summary = "A default should mean what it seems to.",
    .explanation =
        "\"null\" in quotes is a text of four letters. The default of bytes has one character for "
        "each byte, and that of a decimal is the bytes of its unscaled value, so \"0\" is 48 and "
        "\"AA==\" is 1094794557. In a record's default, a key that is no field is ignored. A float "
        "or a double rounds a number that it cannot hold. Java's parser does not hold a default to "
        "its logical type: an empty uuid or decimal, or a time outside the day, throws in each "
        "reader that converts it, and a date or a timestamp in the wrong unit falls in 1970 or "
        "after 9999.",
    .example = "{\"name\": \"allergy\", \"type\": [\"null\", \"string\"], \"default\": \"null\"}",
    .remedy = "Write null without quotes, which --fix does. Write a zero decimal as \"\\u0000\". "
              "Count a date in days, and a timestamp in the unit of its name.",
    .on_default[DEFAULT_QUOTED_NULL] = report_quoted_null,
    .on_default[DEFAULT_DECIMAL_AS_TEXT] = report_decimal,
    .on_default[DEFAULT_UNCONVERTIBLE] = report_unconvertible,
    .on_default[DEFAULT_UNKNOWN_KEY] = report_unknown_key,
    .on_default[DEFAULT_BYTES_AS_TEXT] = report_spelled_bytes,
    .on_default[DEFAULT_TOO_MANY_DIGITS] = report_decimal,
    .on_default[DEFAULT_ODD_YEAR] = report_odd_year,
    .on_default[DEFAULT_ROUNDED] = report_rounded,
};
