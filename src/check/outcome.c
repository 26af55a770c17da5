#include "check/check.h"

static bool is_accepted(const struct finding *finding)
{
    return !finding->rule->is_fatal && finding_acceptance(finding);
}

/* Such an entry was merged ahead of its break, or is left from one that was given up. */
static bool has_old_acceptance(const struct finding *finding)
{
    const struct acceptance *entry =
        finding->is_against_baseline ? finding_acceptance(finding) : NULL;
    return entry && acceptance_is_released(entry, &finding->baseline_policy->accepted);
}

/* A released fault stops nobody, however strict the run is. */
static bool fails(const struct finding *finding, bool is_strict)
{
    return finding->severity == SEVERITY_ERROR ||
           (is_strict && finding->severity == SEVERITY_WARNING && !finding->is_inherited);
}

finding_list findings_to_accept(struct arena *arena, const struct analysis *analysis,
                                bool is_strict)
{
    finding_list findings = {0};
    FOR_EACH (struct finding *finding, analysis->findings)
        if (finding->is_selected && fails(finding, is_strict) && !finding->rule->is_fatal &&
            !is_accepted(finding))
            PUSH(arena, &findings, finding);
    return findings;
}

static void count_findings(struct outcome *outcome)
{
    memset(outcome->counts, 0, sizeof outcome->counts);
    outcome->fixable = 0;
    FOR_EACH (struct finding *finding, outcome->findings) {
        outcome->counts[finding->severity]++;
        outcome->fixable += finding->fix.count > 0;
    }
}

struct outcome outcome_of(struct arena *arena, const struct plan *plan,
                          const struct analysis *analysis, finding_list newly_accepted)
{
    struct outcome outcome = {.baseline = plan->baseline,
                              .baseline_reason = plan->baseline_reason,
                              .remarks = plan->remarks,
                              .accounts = analysis->accounts,
                              .newly_accepted = newly_accepted};
    struct table recorded = {0};
    FOR_EACH (struct finding *finding, newly_accepted)
        table_add_pair(arena, &recorded, finding, NULL);

    /* This comes before equal findings are merged, since a change may be accepted against one old
     * version and not against another. */
    finding_list accepted = {0};
    FOR_EACH (struct finding *finding, analysis->findings) {
        if (!finding->is_selected)
            continue;
        finding_list *list = table_get_pair(&recorded, finding, NULL) || is_accepted(finding)
                                 ? &accepted
                                 : &outcome.findings;
        PUSH(arena, list, finding);
        if (list == &accepted && has_old_acceptance(finding))
            PUSH(arena, &outcome.accepted_earlier, finding);
    }
    findings_merge(arena, &accepted);
    findings_merge(arena, &outcome.newly_accepted);
    findings_merge(arena, &outcome.findings);
    outcome.accepted = accepted.count;
    count_findings(&outcome);
    FOR_EACH_AT (const struct account *account, outcome.accounts)
        outcome.schemas += account->status != ACCOUNT_DELETED;
    return outcome;
}

struct outcome outcome_news(struct arena *arena, const struct outcome *outcome)
{
    struct outcome news = *outcome;
    news.findings = (finding_list){0};
    FOR_EACH (struct finding *finding, outcome->findings)
        if (!finding->is_inherited)
            PUSH(arena, &news.findings, finding);
    count_findings(&news);
    return news;
}

bool outcome_fails(const struct outcome *outcome)
{
    FOR_EACH (struct finding *finding, outcome->findings)
        if (fails(finding, outcome->is_strict))
            return true;
    return false;
}

bool outcome_fails_on(const struct outcome *outcome, const struct finding *finding)
{
    return fails(finding, outcome->is_strict);
}
