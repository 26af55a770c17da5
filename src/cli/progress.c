#include "cli/progress.h"

#include "base/text.h"
#include "origin/git/ci.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum {
    FIRST_UPDATE_MS = 500,
    UPDATE_EVERY_MS = 100
};

static const char CLEAR_LINE[] = "\r\033[K";

static int64_t milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void update(void *context, size_t done, size_t total)
{
    struct progress *progress = context;
    if (milliseconds() < progress->next_update)
        return;
    fprintf(stderr, "%savrolint: %zu of %zu schemas", CLEAR_LINE, done, total);
    *progress = (struct progress){milliseconds() + UPDATE_EVERY_MS, true};
}

struct progress progress_start(void)
{
    return (struct progress){milliseconds() + FIRST_UPDATE_MS, false};
}

void progress_watch(struct progress *progress, struct analysis_request *request)
{
    if (!isatty(STDERR_FILENO) || text_equal(ci_variable("TERM"), "dumb"))
        return;
    request->on_progress = update;
    request->progress_context = progress;
}

void progress_stop(struct progress *progress)
{
    if (progress->is_shown)
        fputs(CLEAR_LINE, stderr);
    progress->is_shown = false;
}
