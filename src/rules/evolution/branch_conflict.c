#include "rules/rule.h"

static void check(struct reporter *reporter, const struct clash *clash)
{
    if (!clash->branch)
        return;
    const char *ours = with_article(reporter, clash->field->type);
    const char *theirs = with_article(reporter, clash->other->type);
    report(reporter, about_field(reporter, clash->field), "`%s` is %s here, but %s has %s %s",
           label(reporter, clash->field), ours, clip(reporter, clash->branch),
           text_equal(ours, theirs) ? "defined it" : "made it",
           text_equal(ours, theirs) ? "differently" : theirs);
    if (text_equal(ours, theirs))
        add_note(reporter, "compared with that branch, this change has %s", clash->difference);
    add_related_field(reporter, clash->other, "on that branch");
    add_note(reporter, "once both are released, the consumers of one fail on the other's events");
    set_help(reporter, "choose another name, or that branch's type: %s",
             sketch(reporter, clash->other->type));
}

const struct rule rule_branch_conflict = {
    .id = "branch-conflict",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_WARNING,
    .summary = "Two branches should not give one field incompatible types.",
    .explanation = "Only check reports this, and not with --against. This change and a released "
                   "branch, or the pull request's target, have each added or altered the field "
                   "since they parted. Each is compatible with where they parted, but not with the "
                   "other.",
    .example =
        "main:    + {\"name\": \"plazo\", \"type\": [\"null\", \"int\"], \"default\": null}\n"
        "feature: + {\"name\": \"plazo\", \"type\": [\"null\", \"string\"], \"default\": null}",
    .remedy = "Merge that branch into yours and keep its type, or give your field another name.",
    .on_clash = check,
};
