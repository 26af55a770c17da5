#include "rules/rule.h"

#include "rules/support/union_change.h"

static struct focus about_branch(struct reporter *reporter, const struct change *change)
{
    struct focus focus = about_use(reporter, change->new_type);
    focus.detail = type_key(change->branch);
    return focus;
}

static void check_added(struct reporter *reporter, const struct change *change)
{
    if (change->kind != CHANGE_BRANCH_ADDED || changes_nullability(change))
        return;
    struct focus focus = about_branch(reporter, change);
    focus.at = type_node(change->branch);
    report_change(reporter, change, focus, "%s can now be %s",
                  use_label(reporter, change->new_type), with_article(reporter, change->branch));
    add_note(reporter, "consumers that have not upgraded fail on the first such value");
    set_help(reporter, "%s; or upgrade every consumer before a producer sends it",
             change->new_type->parent ? "put it in a new optional field"
                                      : "give it a file of its own");
}

static void check_removed(struct reporter *reporter, const struct change *change)
{
    if (change->kind != CHANGE_BRANCH_REMOVED || changes_nullability(change))
        return;
    report_change(reporter, change, about_branch(reporter, change), "%s can no longer be %s",
                  use_label(reporter, change->new_type), with_article(reporter, change->branch));
    add_old_place(reporter, change->branch->schema, type_node(change->branch), "it was here");
    add_note(reporter, "consumers that upgrade fail on such values in the topic%s",
             type_is(change->branch, TYPE_RECORD) ? ", or take them for another record" : "");
    set_help(reporter, "keep the branch %s, and stop sending it",
             type_sketch(reporter->scratch, change->branch));
}

const struct rule rule_union_branch_added = {
    .id = "union-branch-added",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_ERROR,
    .summary = "A union must not gain a branch.",
    .explanation = "A consumer that has not upgraded has no branch for the new type, and fails on "
                   "the first value of it.",
    .example = "- \"type\": [\"null\", \"string\"]\n"
               "+ \"type\": [\"null\", \"string\", \"boolean\"]",
    .remedy = "Put the new type in a new optional field. Or upgrade every consumer before any "
              "producer, and accept the break.",
    .on_change = check_added,
};

const struct rule rule_union_branch_removed = {
    .id = "union-branch-removed",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_ERROR,
    .summary = "A union must not lose a branch.",
    .explanation = "A consumer that upgrades fails on the values of that type in the topic. If the "
                   "branch was a record, Java's decoder may instead read it as another record "
                   "whose fields happen to fit.",
    .example = "- \"type\": [\"null\", \"string\", \"boolean\"]\n"
               "+ \"type\": [\"null\", \"string\"]",
    .remedy = "Keep the branch, and stop sending it.",
    .on_change = check_removed,
};
