#include "rules/rule.h"

static void check(struct reporter *reporter, const struct divergence *divergence)
{
    const struct type *other = divergence->other;
    report(reporter, about_type(reporter, divergence->type),
           "`%s` no longer agrees with its copy in %s", clip(reporter, other->name.full),
           other->schema->source->name);
    add_related(reporter, other->schema, type_node(other), "the other copy");
    add_note(reporter, "both give the same class, so a program that uses both schemas gets "
                       "whichever is first on its class path");
    set_help(reporter, "make the same change in every copy, or define the type once, in a file of "
                       "its own");
}

const struct rule rule_type_copies_diverged = {
    .id = "type-copies-diverged",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_WARNING,
    .summary = "Copies of one named type should change together.",
    .explanation =
        "Only check and docs report this. Schemas with different roots each define the "
        "type, and the definitions agreed in the baseline, docs aside. A copy in another "
        "environment's folder does not count.",
    .example = "cuenta.avsc:  record Money {amount, currency}\n"
               "tarjeta.avsc: record Money {amount}",
    .remedy = "Change every copy alike, or move the type to a file of its own and refer to it by "
              "name.",
    .on_divergence = check,
};
