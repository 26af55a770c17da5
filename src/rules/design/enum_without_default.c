#include "rules/support/support.h"

static bool is_left_to_envelope_rule(const struct reporter *reporter, const struct design *design,
                                     const struct type *type)
{
    const struct field *field = type->parent;
    return design->has_event_type_rule && field && is_event_type(field) &&
           is_envelope_field(reporter, field) && !null_branch(field->type);
}

static void check_enum(struct reporter *reporter, const struct type *type)
{
    const char *fallback = fallback_symbol(type, type);
    report(reporter, about_type(reporter, type), "the new enum `%s` has no default",
           short_name(reporter, type));
    add_note(reporter, "its next symbol will break every consumer that has not upgraded");
    if (fallback && is_placeholder_symbol(fallback))
        set_help(reporter, "add \"default\": \"%s\" to the enum", clip(reporter, fallback));
    else
        set_help(reporter, "add the symbol \"UNKNOWN\" and \"default\": \"UNKNOWN\" to the enum; "
                           "that is free only until it is released");
}

static void check(struct reporter *reporter, struct design *design)
{
    FOR_EACH (const struct type *type, design->schema->named)
        if ((reporter->mode & BREAKS_FORWARD) && type->kind == TYPE_ENUM &&
            !type->definition->enum_default && !type->definition->is_damaged &&
            !is_left_to_envelope_rule(reporter, design, type) && is_new_type(design, type))
            check_enum(reporter, type);
}

const struct rule rule_enum_without_default = {
    .id = "enum-without-default",
    .group = GROUP_DESIGN,
    .severity = SEVERITY_NOTE,
    .summary = "A new enum should have a default.",
    .explanation = "A consumer reads a symbol that it does not know as the enum's default, and "
                   "fails if there is none. The default of a field does not help. This is reported "
                   "only when check or diff sees the enum added, and only if the forward direction "
                   "is protected.",
    .example = "{\"type\": \"enum\", \"name\": \"Canal\", \"symbols\": [\"WEB\", \"OFICINA\"]}",
    .remedy = "Add the symbol \"UNKNOWN\" and \"default\": \"UNKNOWN\", unless the set of symbols "
              "can never grow.",
    .on_design = check,
};
