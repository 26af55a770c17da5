/* Standard output, standard error and report files. */
#include "commands/commands.h"

#include "os/path.h"

#include <errno.h>
#include <stdlib.h>

void out_of_memory(void)
{
    stream_write(STREAM_ERRORS, bytes_of("avrolint: out of memory\n"));
    exit(STATUS_FAILED);
}

static bool print_bytes(struct bytes text, struct error *error)
{
    if (stream_write(STREAM_OUTPUT, text))
        return true;
    *error = (struct error){0};
    return errno != EPIPE && FAIL(error, "cannot write to standard output: %s", strerror(errno));
}

static struct bytes plain_for_log(struct buffer *text)
{
    return safe_for_log(text->arena, buffer_bytes(text), MARKUP_NONE);
}

bool print(struct buffer *text, struct error *error)
{
    return print_bytes(plain_for_log(text), error);
}

bool print_visible(struct buffer *text, struct error *error)
{
    struct buffer shown = {.arena = text->arena};
    buffer_put_lines_visible(&shown, buffer_bytes(text));
    return print(&shown, error);
}

static bool wants_color(const char *when)
{
    if (when && !text_equal(when, "auto"))
        return text_equal(when, "always");
    return !environment_get("NO_COLOR") && !text_equal(environment_get("TERM"), "dumb") &&
           stream_is_terminal(STREAM_OUTPUT);
}

static struct bytes render(struct arena *arena, const struct format *format,
                           const struct outcome *outcome, bool has_color)
{
    struct arena scratch = {0};
    struct buffer out = {.arena = arena};
    if (outcome->failure && format->is_for_people)
        write_line(&out, "avrolint: %s", failure_text(&scratch, outcome->failure));
    else
        format->write(&(struct report){&out, &scratch, outcome, has_color});
    arena_free(&scratch);
    return safe_for_log(arena, buffer_bytes(&out), format->markup);
}

bool print_outcome(const struct options *options, const struct outcome *outcome,
                   struct error *error)
{
    /* Hooks are quiet: whoever commits is told only what the commit needs. */
    bool is_quiet = options->quiet && options->format->is_for_people;
    struct outcome shown = is_quiet ? outcome_news(options->arena, outcome) : *outcome;
    size_t news = shown.counts[SEVERITY_ERROR] + shown.counts[SEVERITY_WARNING] + shown.fixed +
                  shown.newly_accepted.count +
                  (shown.shows_changes ? shown.changes.files.count : 0);
    if (is_quiet && news == 0)
        return true;
    /* Whoever reads both streams together has just been told the notices. */
    if (options->format->is_for_people && streams_are_joined())
        shown.notices.count = 0;
    return print_bytes(render(options->arena, options->format, &shown, wants_color(options->color)),
                       error);
}

static bool write_report(const struct report_file *report, const struct outcome *outcome,
                         struct error *error)
{
    struct arena scratch = {0};
    bool done = disk_write(report->path, render(&scratch, report->format, outcome, false), error);
    arena_free(&scratch);
    return done;
}

bool write_reports(const struct options *options, const struct outcome *outcome,
                   struct error *error)
{
    struct error later;
    bool done = true;
    FOR_EACH_AT (const struct report_file *report, options->reports)
        done &= write_report(report, outcome, done ? error : &later);
    return done;
}

bool reserve_reports(const struct options *options, struct error *error)
{
    static const struct error unfinished = {
        .message = "avrolint did not finish: it was stopped, or ran out of memory"};
    FOR_EACH_AT (const struct report_file *report, options->reports) {
        bool is_stream = text_starts_with(report->path, "/dev/") ||
                         (disk_exists(report->path) && !disk_is_regular(report->path));
        if (!is_stream && !write_report(report, &(struct outcome){.failure = &unfinished}, error))
            return false;
    }
    return true;
}

static void tell(struct arena *arena, const char *prefix, const char *text)
{
    struct buffer line = {.arena = arena};
    write_line(&line, "%s%s", prefix, text);
    stream_write(STREAM_ERRORS, plain_for_log(&line));
}

/* A patch applies only if it is exact. A pipe may lead to `git apply`, but also to a CI's log. */
bool print_patch(struct buffer *patch, struct error *error)
{
    if (stream_is_terminal(STREAM_OUTPUT))
        return print_visible(patch, error);
    if (stream_is_file(STREAM_OUTPUT))
        return print_bytes(buffer_bytes(patch), error);
    struct bytes safe = plain_for_log(patch);
    if (safe.length != patch->length)
        tell(patch->arena, "avrolint: ",
             "the diff holds a command to a CI server, which is escaped here; for a diff that "
             "applies, redirect it to a file");
    return print_bytes(safe, error);
}

void tell_notices(const struct run *run)
{
    FOR_EACH (const char *notice, run->notices)
        tell(run->arena, "avrolint: ", notice);
}

/* Beside a format for programs, standard output must hold nothing else. */
void tell_accounts(const struct options *options, const struct outcome *outcome)
{
    struct buffer text = {.arena = options->arena};
    write_accounts(&text, outcome);
    stream_write(options->format->is_for_people && !options->dry_run ? STREAM_OUTPUT
                                                                     : STREAM_ERRORS,
                 plain_for_log(&text));
}

void tell_failure(const struct options *options, const struct error *error)
{
    if (!*error->message)
        return;
    tell(options->arena, "avrolint: ", error->message);
    if (*error->help)
        tell(options->arena, "  help: ", error->help);
    struct error unwritten;
    if (!write_reports(options, &(struct outcome){.failure = error}, &unwritten) &&
        !text_equal(unwritten.message, error->message))
        tell(options->arena, "avrolint: ", unwritten.message);
}
