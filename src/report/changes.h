/* The list of what changed, in text and in JSON. */
#ifndef AVROLINT_REPORT_CHANGES_H
#define AVROLINT_REPORT_CHANGES_H

#include "report/report.h"

/* A paragraph for each file. */
void write_changes_text(const struct report *report);

/* "file: message", for the formats that have one line to an item. */
void write_changes_concise(const struct report *report);

/* The array that is the value of "changes". */
void write_changes_json(const struct report *report);

#endif
