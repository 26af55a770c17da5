#include "rules/rule.h"

static bool has_doc(const struct node *object)
{
    const char *doc = node_get_string(object, "doc");
    return doc && doc[strspn(doc, " \t\r\n")];
}

/* One doc is enough for a field and the type that is defined in it, so only a type that stands
 * alone, or beside other branches, needs its own. */
static void check_type(struct reporter *reporter, struct design *design, const struct type *type)
{
    bool is_fields_own = type->parent && (only_non_null_branch(type->parent->type) != NULL);
    if (is_fields_own || has_doc(type->json) || !is_under_review(design, type))
        return;
    report(reporter, about_type(reporter, type), "the %s `%s` has no doc", kind_name(type->kind),
           short_name(reporter, type));
    set_help(reporter, "add \"doc\": \"…\", saying what it stands for");
}

static void check_field(struct reporter *reporter, struct design *design, const struct field *field)
{
    const struct type *only = only_non_null_branch(field->type);
    if (has_doc(field->json) || (only && only->definition && has_doc(only->json)) ||
        is_envelope_field(reporter, field) || !is_under_review(design, field))
        return;
    report(reporter, about_field(reporter, field), "the field `%s` has no doc",
           label(reporter, field));
    set_help(reporter, "add \"doc\": \"…\", saying what it holds and in which unit");
}

static void check(struct reporter *reporter, struct design *design)
{
    FOR_EACH (const struct type *type, design->schema->named)
        check_type(reporter, design, type);
    FOR_EACH (const struct field *field, design->schema->fields)
        check_field(reporter, design, field);
}

const struct rule rule_doc_missing = {
    .id = "doc-missing",
    .group = GROUP_DESIGN,
    .severity = SEVERITY_WARNING,
    .is_opt_in = true,
    .summary = "Types and fields should have a doc.",
    .explanation = "The doc is all that other teams see in the catalogue and in generated classes. "
                   "One doc serves both a field and the type that is defined in it, and the "
                   "envelope's fields need none. check and diff report only what the change adds.",
    .example = "{\"name\": \"saldo\", \"type\": \"long\"}",
    .remedy = "Add a \"doc\".",
    .on_design = check,
};
