#include "rules/rule.h"

static void check(struct reporter *reporter, const struct change *change)
{
    const char *written = clip(reporter, type_key(change->branch));
    struct focus focus = about_change(reporter, change);
    const char *place = use_label(reporter, change->new_type);
    if (change->branch_taken) {
        const char *taken = clip(reporter, type_key(change->branch_taken));
        report_change(reporter, change, focus, "in %s, Java's decoder mistakes `%s` for `%s`",
                      place, written, taken);
        add_note(reporter, "a registry passes this, and %s silently get the wrong type",
                 who_reads(change->directions));
    } else {
        report_change(reporter, change, focus, "in %s, Java's decoder fails on each `%s`", place,
                      written);
        add_note(reporter,
                 "a registry passes this by short names, but %s look for a branch by its full name",
                 who_reads(change->directions));
    }
    add_old_type(reporter, change);
    set_help(reporter,
             "keep the union's branches as they were: the same full names, in the same order");
}

const struct rule rule_union_misresolved = {
    .id = "union-misresolved",
    .group = GROUP_RUNTIME,
    .severity = SEVERITY_ERROR,
    .summary = "The decoder must find the branch that the checker found.",
    .explanation = "A registry's checker passes a union if any branch of the same short name fits. "
                   "The decoder goes by position if both unions have the same structure, else by "
                   "full name, else to a record whose fields happen to fit. It can so fail on a "
                   "type that moved to another namespace, or read one record as its namesake.",
    .example = "- \"type\": [\"null\", {\"type\": \"enum\", \"name\": \"a.Roast\", \"symbols\": "
               "[\"DARK\"], \"default\": \"DARK\"}]\n"
               "+ \"type\": [\"null\", {\"type\": \"enum\", \"name\": \"b.Roast\", \"symbols\": "
               "[\"DARK\", \"MILD\"], \"default\": \"DARK\"}]",
    .remedy = "Keep the full names and the order of the branches. Give namesakes different short "
              "names from the start.",
    .on_change[CHANGE_MISRESOLVED] = check,
};
