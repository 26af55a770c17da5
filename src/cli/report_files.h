/* Keeps --report from overwriting what a run reads. */
#ifndef AVROLINT_CLI_REPORT_FILES_H
#define AVROLINT_CLI_REPORT_FILES_H

#include "cli/options.h"

/* Fails on a report whose file is an input. Such a report is dropped from the options, so that not
 * even the failure is written there. */
bool check_report_files(struct options *options, struct error *error);

#endif
