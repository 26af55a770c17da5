/* Standard output, standard error and report files. */
#ifndef AVROLINT_CLI_OUTPUT_H
#define AVROLINT_CLI_OUTPUT_H

#include "cli/options.h"

/* On a closed pipe it fails with an empty message: the reader has had enough. */
bool print(struct buffer *text, struct error *error);

/* The same, with what a terminal would act on spelled out. Tabs and line ends stay. */
bool print_visible(struct buffer *text, struct error *error);

bool print_outcome(const struct options *options, const struct outcome *outcome,
                   struct error *error);
bool write_reports(const struct options *options, const struct outcome *outcome,
                   struct error *error);

/* Writes reports that say the run did not finish, in case it never does. That also finds a report
 * that cannot be written before any file is changed. */
bool reserve_reports(const struct options *options, struct error *error);

/* For --verbose. */
void tell_accounts(const struct options *options, const struct outcome *outcome);

void tell_notices(const struct run *run);

/* On standard error, and in the reports. */
void tell_failure(const struct options *options, const struct error *error);

#endif
