#include "catalogue/model/verdicts.h"

#include "analysis/outcome.h"

bool verdicts_find(struct verdicts *verdicts, struct arena *arena, const struct plan *plan,
                   bool (*is_wanted)(const struct rule *), struct error *error)
{
    struct analysis analysis;
    if (!analyse(arena, plan, (struct analysis_request){.is_wanted = is_wanted}, &analysis, error))
        return false;
    struct outcome outcome = outcome_of(arena, plan, &analysis, (finding_list){0});
    *verdicts = (struct verdicts){.accepted = outcome.accepted};
    for (size_t i = 0; i < outcome.findings.count; i++) {
        finding_list *findings = TABLE_ENSURE(arena, &verdicts->by_path,
                                              outcome.findings.items[i]->place.path, finding_list);
        verdicts->has_fatal |= outcome.findings.items[i]->rule->is_fatal;
        PUSH(arena, findings, outcome.findings.items[i]);
    }
    return true;
}

finding_list verdicts_on(const struct verdicts *verdicts, const struct schema *schema)
{
    const finding_list *findings = table_get(&verdicts->by_path, schema->source->path);
    return findings ? *findings : (finding_list){0};
}
