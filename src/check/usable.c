#include "check/check.h"

static bool is_fatal(const struct rule *rule)
{
    return rule->is_fatal;
}

bool analyse_fatal(struct arena *arena, const struct plan *plan, struct analysis *analysis,
                   struct error *error)
{
    return analyse(arena, plan, (struct analysis_request){.is_wanted = is_fatal}, analysis, error);
}

bool require_usable(struct arena *arena, const struct plan *plan, struct error *error)
{
    struct analysis analysis;
    if (!analyse_fatal(arena, plan, &analysis, error))
        return false;
    if (analysis.findings.count == 0)
        return true;
    const struct finding *first = analysis.findings.items[0];
    error_set(error, "%s:%u:%u: %s", first->place.file, first->place.start.line,
              first->place.start.column, first->message);
    return FAIL_HELP(error, "%s", first->help ? first->help : "");
}
