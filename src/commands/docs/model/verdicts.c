#include "commands/docs/model/model.h"

bool verdicts_find(struct verdicts *verdicts, struct arena *arena, const struct plan *plan,
                   struct analysis_request request, struct error *error)
{
    struct analysis analysis;
    if (!analyse(arena, plan, request, &analysis, error))
        return false;
    struct outcome outcome = outcome_of(arena, plan, &analysis, (finding_list){0});
    *verdicts = (struct verdicts){.all = outcome.findings, .accepted = outcome.accepted};
    for (size_t i = 0; i < outcome.findings.count; i++) {
        struct finding *finding = outcome.findings.items[i];
        finding_list *findings =
            TABLE_ENSURE(arena, &verdicts->by_path, finding->place.path, finding_list);
        verdicts->has_fatal |= finding->rule->is_fatal;
        PUSH(arena, findings, finding);
    }
    return true;
}

finding_list verdicts_on(const struct verdicts *verdicts, const struct schema *schema)
{
    const finding_list *findings = table_get(&verdicts->by_path, schema->source->path);
    return findings ? *findings : (finding_list){0};
}
