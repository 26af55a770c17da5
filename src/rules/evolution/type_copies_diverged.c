#include "rules/rule.h"

static const char TENANTS_CONSUMER[] =
    "a consumer that reads every tenant with one schema fails on one of them";

static void check(struct reporter *reporter, const struct type *type, const struct type *other)
{
    report(reporter, about_type(reporter, type), "`%s` no longer agrees with its copy in %s",
           clip(reporter, other->name.full), other->schema->source->name);
    add_related(reporter, other->schema, type_node(other), "the other copy");
    add_note(reporter, "both give the same class, so a program that uses both schemas gets "
                       "whichever is first on its class path");
    set_help(reporter, "make the same change in every copy, or define the type once, in a file of "
                       "its own");
}

static void check_tenants(struct reporter *reporter, const struct clash *clash)
{
    if (!clash->tenant)
        return;
    const char *ours = with_article(reporter, clash->field->type);
    const char *theirs = with_article(reporter, clash->other->type);
    report(reporter, about_field(reporter, clash->field),
           "`%s` is %s here, but %s for the tenant `%s`", label(reporter, clash->field), ours,
           text_equal(ours, theirs) ? "another" : theirs, clip(reporter, clash->tenant));
    if (text_equal(ours, theirs))
        add_note(reporter, "compared with that tenant, this one has %s", clash->difference);
    add_related_field(reporter, clash->other, "that tenant's");
    add_note(reporter, "%s", TENANTS_CONSUMER);
    set_help(reporter, "choose another name, or that tenant's type: %s",
             sketch(reporter, clash->other->type));
}

static void check_tenant_gap(struct reporter *reporter, const struct change *change,
                             const char *tenant)
{
    bool is_ours = change->kind == CHANGE_FIELD_ADDED;
    const struct field *field = is_ours ? change->new_field : change->old_field;
    if (is_ours) {
        report(reporter, about_field(reporter, field),
               "`%s` has no default, and the tenant `%s` lacks it", label(reporter, field),
               clip(reporter, tenant));
        set_help(reporter, "give it a default");
    } else {
        report(reporter, about_change(reporter, change),
               "`%s` is missing here, and has no default for the tenant `%s`",
               label(reporter, field), clip(reporter, tenant));
        add_related_field(reporter, field, "that tenant's");
        set_help(reporter, "add it here, or give it a default there");
    }
    add_note(reporter, "%s", TENANTS_CONSUMER);
}

const struct rule rule_type_copies_diverged = {
    .id = "type-copies-diverged",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_WARNING,
    .summary = "Copies of one named type should change together.",
    .explanation =
        "Only check and docs report this. Schemas with different roots each define the "
        "type, and the definitions agreed in the baseline, docs aside. A copy in another "
        "environment's folder does not count. The tenants of one topic are copies too, and "
        "must not give a field incompatible types. Nor may a new tenant differ from them by a "
        "field without a default.",
    .example = "cuenta.avsc:  record Money {amount, currency}\n"
               "tarjeta.avsc: record Money {amount}",
    .remedy = "Change every copy alike, or move the type to a file of its own and refer to it by "
              "name.",
    .on_divergence = check,
    .on_clash = check_tenants,
    .on_tenant_gap = check_tenant_gap,
};
