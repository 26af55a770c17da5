/* One line for each finding, as compilers write them for editors. */
#include "report/report.h"

void write_concise(const struct report *report)
{
    const struct outcome *outcome = report->outcome;
    if (outcome->shows_changes)
        write_changes_concise(report);
    for (size_t i = 0; i < outcome->newly_accepted.count; i++)
        write_finding_line(report, outcome->newly_accepted.items[i], "accepted");
    for (size_t i = 0; i < outcome->findings.count; i++)
        write_finding_line(report, outcome->findings.items[i],
                           severity_name(outcome->findings.items[i]->severity));
}
