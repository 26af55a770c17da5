#include "commands/commands.h"

#include <stdio.h>

enum {
    FIRST_UPDATE_MS = 500,
    UPDATE_EVERY_MS = 100
};

static const char CLEAR_LINE[] = "\r\033[K";

static void show(struct progress *progress, size_t done, size_t total, const char *things)
{
    if (clock_milliseconds() < progress->next_update)
        return;
    char line[128];
    snprintf(line, sizeof line, "%savrolint: %zu of %zu %s", CLEAR_LINE, done, total, things);
    stream_write(STREAM_ERRORS, bytes_of(line));
    *progress = (struct progress){clock_milliseconds() + UPDATE_EVERY_MS, true};
}

static void count_schemas(void *context, size_t done, size_t total)
{
    show(context, done, total, "schemas");
}

static void count_requests(void *context, size_t done, size_t total)
{
    if (done < total)
        show(context, done, total, "replies from the registry");
    else
        progress_stop(context);
}

static bool can_show(void)
{
    return stream_is_terminal(STREAM_ERRORS) && !text_equal(environment_get("TERM"), "dumb");
}

struct progress progress_start(void)
{
    return (struct progress){clock_milliseconds() + FIRST_UPDATE_MS, false};
}

void progress_watch(struct progress *progress, struct analysis_request *request)
{
    if (!can_show())
        return;
    request->on_progress = count_schemas;
    request->progress_context = progress;
}

void progress_watch_registries(struct registries *registries)
{
    if (registries->addresses.count == 0 || !can_show())
        return;
    struct progress *progress = NEW(registries->arena, struct progress);
    *progress = progress_start();
    registries->progress = (struct http_progress){count_requests, progress};
}

void progress_stop(struct progress *progress)
{
    if (progress->is_shown)
        stream_write(STREAM_ERRORS, bytes_of(CLEAR_LINE));
    progress->is_shown = false;
}
