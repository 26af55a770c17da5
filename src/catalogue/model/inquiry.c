#include "catalogue/model/inquiry.h"

#include "engine/engine.h"

bool inquiry_run(struct inquiry *inquiry, const struct settings *settings, const struct plan *plan,
                 bool (*is_wanted)(const struct rule *), struct error *error)
{
    struct settings narrowed = *settings;
    for (size_t i = 0; i < RULE_COUNT; i++)
        if (!is_wanted(rules[i]))
            narrowed.severities[i] = SEVERITY_OFF;
    struct outcome outcome;
    if (!engine_run(&narrowed, plan, NULL, &outcome, error))
        return false;

    struct arena *arena = settings->project->arena;
    *inquiry = (struct inquiry){.accepted = outcome.accepted};
    for (size_t i = 0; i < outcome.findings.count; i++) {
        finding_list *findings = TABLE_ENSURE(arena, &inquiry->by_path,
                                              outcome.findings.items[i]->place.path, finding_list);
        PUSH(arena, findings, outcome.findings.items[i]);
    }
    return true;
}

finding_list inquiry_findings(const struct inquiry *inquiry, const struct schema *schema)
{
    const finding_list *findings = table_get(&inquiry->by_path, schema->source->path);
    return findings ? *findings : (finding_list){0};
}
