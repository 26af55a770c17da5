/* The lines that close a report for people. */
#ifndef AVROLINT_REPORT_SUMMARY_H
#define AVROLINT_REPORT_SUMMARY_H

#include "report/report.h"

/* How the baseline was chosen, and a line for each schema. */
void write_accounts(struct buffer *out, const struct outcome *outcome);

void write_summary(const struct report *report);

/* "file:line:column: severity: message [rule]" */
void write_finding_line(const struct report *report, const struct finding *finding,
                        const char *severity);

#endif
