#include "rules/support/support.h"

/* What stands between the quotes, if that would be a fine default; else NULL. */
static const struct node *fits_unquoted(struct reporter *reporter, const struct field *field)
{
    const char *text = node_string(field->default_json);
    const struct node *value = text ? json_value_of(reporter->scratch, text) : NULL;
    return value && default_works(default_judge(field, value).flaw) &&
                   clients_take_default(reporter, field, value)
               ? value
               : NULL;
}

static void report_wrong_type(struct reporter *reporter, const struct default_verdict *verdict)
{
    const struct field *field = verdict->field;
    const struct node *value = verdict->value;
    const char *example = default_example(reporter->scratch, verdict->type);
    bool is_whole_default = value == field->default_json;
    const struct node *unquoted = fits_unquoted(reporter, field);
    report_default(reporter, verdict, "does not fit: %s is not %s", preview(reporter, value),
                   with_article(reporter, verdict->type));
    if (is_whole_default && is_quoted_null(field))
        suggest_bare_null(reporter, field);
    else if (unquoted)
        set_help(reporter, "write it without quotes: \"default\": %s", preview(reporter, unquoted));
    else if (is_whole_default && value->kind == NODE_NULL)
        set_help(reporter, "to make it optional, write \"type\": %s",
                 optional_sketch(reporter, field->type));
    else if (value->kind == NODE_INTEGER && type_is(verdict->type, TYPE_INT))
        set_help(reporter, "an int holds -2147483648 to 2147483647; use a long for more");
    else if (example)
        set_help(reporter, "write a value of that type, such as %s", example);
    else if (type_is(verdict->type, TYPE_RECORD))
        set_help(reporter, "write an object with the record's fields");
    else
        set_help(reporter, "write a value of that type");
}

static void report_lacking(struct reporter *reporter, const struct default_verdict *verdict)
{
    const char *name = clip(reporter, verdict->missing->name);
    const char *example = default_example(reporter->scratch, verdict->missing->type);
    report_default(reporter, verdict, "lacks the field `%s`", name);
    set_help(reporter, "add \"%s\": %s", name, example ? example : "…");
}

static void report_premature(struct reporter *reporter, const struct default_verdict *verdict)
{
    report_default(reporter, verdict, "is a value of `%s`, which is not yet fully defined",
                   short_name(reporter, verdict->type));
    set_help(reporter,
             "define the type before this field, or make the field optional with a null default");
}

static void check_enum(struct reporter *reporter, const struct type *type)
{
    const struct node *fallback = type->kind == TYPE_ENUM ? type->definition->enum_default : NULL;
    if (!fallback || type->definition->is_damaged || enum_symbol(type, fallback->text))
        return;
    struct focus focus = about_type(reporter, type);
    focus.at = fallback;
    report(reporter, focus, "the default %s of enum `%s` is not one of its symbols",
           preview(reporter, fallback), short_name(reporter, type));
    suggest_symbol(reporter, type, fallback);
}

const struct rule rule_invalid_default = {
    .id = "invalid-default",
    .group = GROUP_SCHEMA,
    .severity = SEVERITY_ERROR,
    .summary = "A default must be a value of its type.",
    .explanation = "Avro Java refuses to parse a schema whose default does not fit. A null default "
                   "does not make a field optional: its type must be a union with \"null\". The "
                   "default of an enum must be one of its symbols.",
    .example = "{\"name\": \"iban\", \"type\": \"string\", \"default\": null}",
    .remedy = "Write a value of the type, or add \"null\" to the type. --fix takes the quotes off "
              "\"null\".",
    .is_fatal = true,
    .on_default[DEFAULT_WRONG_TYPE] = report_wrong_type,
    .on_default[DEFAULT_LACKS_FIELD] = report_lacking,
    .on_default[DEFAULT_PREMATURE] = report_premature,
    .on_type = check_enum,
};
