/* GitLab's code quality report. GitLab drops findings that share a fingerprint; none of ours do. */
#include "report/report.h"

static json_t *issue_json(const char *rule, const char *description, const char *fingerprint,
                          const char *severity, const char *path, unsigned line)
{
    return json_pack("{ss so ss ss s{so s{si}}}", "check_name", rule, "description",
                     json_text(description), "fingerprint", fingerprint, "severity", severity,
                     "location", "path", json_text(path), "lines", "begin", line);
}

void write_gitlab(const struct report *report)
{
    static const char *const severities[] = {"", "info", "minor", "major"};
    const struct outcome *outcome = report->outcome;
    struct arena *arena = report->scratch;
    json_t *issues = json_array();
    FOR_EACH (const struct finding *finding, outcome->findings)
        json_array_append_new(
            issues,
            issue_json(finding->rule_id, finding_in_full(arena, finding),
                       fingerprint_text(arena, finding->fingerprint), severities[finding->severity],
                       repository_path(report, finding->place.path, finding->place.file),
                       finding->place.start.line));
    FOR_EACH (const char *notice, outcome->notices)
        json_array_append_new(issues,
                              issue_json("notice", notice,
                                         fingerprint_text(arena, identity_of(notice, NULL, NULL)),
                                         "info", ".", 1));
    if (outcome->failure)
        json_array_append_new(issues, issue_json("failure", failure_text(arena, outcome->failure),
                                                 "failure", "blocker", ".", 1));
    json_emit(report->out, issues, JSON_INDENT(1));
    buffer_putc(report->out, '\n');
}
