#include "rules/support/support.h"

/* The checker rejects the branch, but Java's decoder takes any record whose fields fit. */
static void note_what_readers_do(struct reporter *reporter, const struct change *change,
                                 const char *values)
{
    const char *readers = who_reads(change->directions);
    if (change->branch_taken)
        add_note(reporter, "with Java, %s get no error: they read each `%s` as a `%s`", readers,
                 short_name(reporter, change->branch), short_name(reporter, change->branch_taken));
    else
        add_note(reporter, "%s fail on %s%s", readers, values,
                 change->may_be_mistaken ? ", or take it for another record" : "");
}

static void check_added(struct reporter *reporter, const struct change *change)
{
    if (change->branch->kind == TYPE_NULL)
        return;
    struct focus focus = about_change(reporter, change);
    focus.at = type_node(change->branch);
    report_change(reporter, change, focus, "%s can now be %s",
                  use_label(reporter, change->new_type), with_article(reporter, change->branch));
    note_what_readers_do(reporter, change, "the first such value");
    if (change->new_type->parent && !type_is_named(change->branch))
        suggest_stand_in(reporter, change->new_type,
                         "; or upgrade every consumer before a producer sends it");
    else
        set_help(reporter,
                 "upgrade every consumer before a producer sends it, and record that: `avrolint "
                 "check --accept 'consumers first'`; at a registry, set the subject to BACKWARD "
                 "for that registration");
}

static void check_removed(struct reporter *reporter, const struct change *change)
{
    if (change->branch->kind == TYPE_NULL)
        return;
    report_change(reporter, change, about_change(reporter, change), "%s can no longer be %s",
                  use_label(reporter, change->new_type), with_article(reporter, change->branch));
    add_related(reporter, change->branch->schema, type_node(change->branch), "it was here");
    note_what_readers_do(reporter, change, "each such value in the topic");
    set_help(reporter, "keep the branch %s, and stop sending it", sketch(reporter, change->branch));
}

const struct rule rule_union_branch_added = {
    .id = "union-branch-added",
    .group = GROUP_EVOLUTION,
    .severity = SEVERITY_ERROR,
    .summary = "A union must not gain a branch.",
    .explanation = "A consumer that has not upgraded has no branch for the new type, and fails on "
                   "the first value of it. If that is a record, Java's decoder may instead read it "
                   "as another record whose fields happen to fit.",
    .example = "- \"type\": [\"null\", \"string\"]\n"
               "+ \"type\": [\"null\", \"string\", \"boolean\"]",
    .remedy = "Upgrade every consumer before any producer sends the new type, and accept the "
              "break. Where nobody controls that order, add a second field with the wider union.",
    .on_change[CHANGE_BRANCH_ADDED] = check_added,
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
    .remedy = "Keep the branch, and stop sending it. `avrolint migrate` plans how to be rid of it.",
    .on_change[CHANGE_BRANCH_REMOVED] = check_removed,
};
