/* What a run has to report: the analysis without what is unselected or accepted. */
#ifndef AVROLINT_ANALYSIS_OUTCOME_H
#define AVROLINT_ANALYSIS_OUTCOME_H

#include "analysis/analysis.h"

struct outcome {
    const char *repository; /* the root of the work tree, or NULL */
    const char *baseline, *baseline_reason;
    account_list accounts;
    size_t schemas;        /* how many of those are on the new side */
    finding_list findings; /* in the order to show them */
    finding_list newly_accepted;
    finding_list accepted_earlier; /* new breaks whose acceptances the baseline already has */
    struct changelog changes;      /* empty unless an output lists them */
    bool shows_changes;            /* in the formats for people too */
    string_list notices;           /* what is no finding, such as what could not be checked */
    string_list remarks;           /* the plan's */
    size_t counts[SEVERITY_ERROR + 1];
    size_t accepted, fixable, fixed;
    bool awaits_staging; /* the findings are the index's, and the fixes are in the work tree */
    bool is_strict;      /* warnings fail the run too */
    bool has_counterexamples;
    const char *accept_command;   /* to suggest for a deliberate break, or NULL */
    string_list migrate_commands; /* that plan a way around the breaks */
    const struct error *failure; /* why the run could not be finished; then there is nothing else */
};

/* The findings that fail a run and that --accept can take. They are not merged. */
finding_list findings_to_accept(struct arena *arena, const struct analysis *analysis,
                                bool is_strict);

/* `newly_accepted` are findings of the analysis that have just been recorded. */
struct outcome outcome_of(struct arena *arena, const struct plan *plan,
                          const struct analysis *analysis, finding_list newly_accepted);

bool outcome_fails(const struct outcome *outcome);

/* Whether this finding is one that fails the run. */
bool outcome_fails_on(const struct outcome *outcome, const struct finding *finding);

#endif
