/* A line on standard error that counts schemas or requests, if that is a terminal and the run is
 * long. */
#ifndef AVROLINT_CLI_PROGRESS_H
#define AVROLINT_CLI_PROGRESS_H

#include "analysis/analysis.h"
#include "origin/registry/registries.h"

struct progress {
    int64_t next_update; /* in milliseconds */
    bool is_shown;
};

struct progress progress_start(void);
void progress_watch(struct progress *progress, struct analysis_request *request);
void progress_watch_registries(struct registries *registries);
void progress_stop(struct progress *progress);

#endif
