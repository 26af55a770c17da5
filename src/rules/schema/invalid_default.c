#include "rules/rule.h"

#include "base/text.h"
#include "rules/support/default_advice.h"

/* What stands between the quotes, if that would be a fine default; else NULL. */
static const struct node *fits_unquoted(struct findings *findings, const struct field *field)
{
    const char *text = node_string(field->default_json);
    struct error unused;
    const struct source *parsed =
        text ? source_parse(findings->scratch, "", "", bytes_of(text), &unused) : NULL;
    if (!parsed || parsed->is_invalid)
        return NULL;
    enum default_flaw flaw = default_judge(field, parsed->root).flaw;
    return default_works(flaw) ? parsed->root : NULL;
}

static void explain_wrong_type(struct findings *findings, const struct field *field,
                               struct default_verdict verdict)
{
    const struct node *value = verdict.value;
    const char *example = default_example(findings->scratch, verdict.type);
    bool is_whole_default = value == field->default_json;
    const struct node *unquoted = fits_unquoted(findings, field);
    if (is_whole_default && is_quoted_null(field))
        suggest_bare_null(findings, field);
    else if (unquoted)
        set_help(findings, "write it without quotes: \"default\": %s",
                 node_preview(findings->scratch, unquoted));
    else if (is_whole_default && value->kind == NODE_NULL)
        set_help(findings, "to make it optional, write \"type\": %s",
                 optional_sketch(findings, field->type));
    else if (value->kind == NODE_INTEGER && type_is(verdict.type, TYPE_INT))
        set_help(findings, "an int holds -2147483648 to 2147483647; use a long for more");
    else if (example)
        set_help(findings, "write a value of that type, such as %s", example);
    else
        set_help(findings, "write %s",
                 type_is(verdict.type, TYPE_RECORD) ? "an object with the record's fields"
                                                    : "a value of that type");
}

static void check_field(struct findings *findings, const struct field *field,
                        struct default_verdict verdict)
{
    if (verdict.flaw == DEFAULT_WRONG_TYPE) {
        report_default(findings, field, verdict, "does not fit: %s is not %s",
                       node_preview(findings->scratch, verdict.value),
                       with_article(findings, verdict.type));
        explain_wrong_type(findings, field, verdict);
    } else if (verdict.flaw == DEFAULT_LACKS_FIELD) {
        const char *example = default_example(findings->scratch, verdict.missing->type);
        report_default(findings, field, verdict, "lacks the field `%s`",
                       clip(findings, verdict.missing->name));
        set_help(findings, "add \"%s\": %s", clip(findings, verdict.missing->name),
                 example ? example : "…");
    } else if (verdict.flaw == DEFAULT_PREMATURE) {
        report_default(findings, field, verdict,
                       "is a value of `%s`, which is not yet fully defined",
                       clip(findings, verdict.type->name.simple));
        set_help(
            findings,
            "define the type before this field, or make the field optional with a null default");
    }
}

static void check_enum(struct findings *findings, const struct type *type)
{
    const struct node *fallback = type->kind == TYPE_ENUM ? type->definition->enum_default : NULL;
    if (!fallback || type->definition->is_damaged || enum_symbol(type, fallback->text))
        return;
    struct subject subject = about_type(findings, type);
    subject.at = fallback;
    report(findings, subject, "the default %s of enum `%s` is not one of its symbols",
           node_preview(findings->scratch, fallback), clip(findings, type->name.simple));
    suggest_symbol(findings, type, fallback);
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
    .on_default = check_field,
    .on_type = check_enum,
};
