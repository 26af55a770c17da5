#include "commands/commands.h"

#include <stdio.h>

enum {
    FIRST_UPDATE_MS = 500,
    UPDATE_EVERY_MS = 100
};

static const char CLEAR_LINE[] = "\r\033[K";

struct progress {
    int64_t next_update; /* in milliseconds */
    bool is_wanted, is_shown;
};

struct progress *progress_start(struct arena *arena)
{
    struct progress *progress = NEW(arena, struct progress);
    progress->next_update = clock_milliseconds() + FIRST_UPDATE_MS;
    progress->is_wanted =
        stream_is_terminal(STREAM_ERRORS) && !text_equal(environment_get("TERM"), "dumb");
    return progress;
}

static void show(struct progress *progress, size_t done, size_t total, const char *things)
{
    if (!progress->is_wanted || clock_milliseconds() < progress->next_update)
        return;
    char line[128];
    snprintf(line, sizeof line, "%savrolint: %zu of %zu %s", CLEAR_LINE, done, total, things);
    stream_write(STREAM_ERRORS, bytes_of(line));
    progress->next_update = clock_milliseconds() + UPDATE_EVERY_MS;
    progress->is_shown = true;
}

void progress_count_schemas(void *progress, size_t done, size_t total)
{
    show(progress, done, total, "schemas");
}

void progress_count_replies(void *progress, size_t done, size_t total)
{
    if (done < total)
        show(progress, done, total, "replies from the registry");
    else
        progress_stop(progress);
}

void progress_stop(struct progress *progress)
{
    if (progress->is_shown)
        stream_write(STREAM_ERRORS, bytes_of(CLEAR_LINE));
    progress->is_shown = false;
}
