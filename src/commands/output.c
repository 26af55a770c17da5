#include "commands/commands.h"

#include "os/path.h"

#include <errno.h>
#include <stdlib.h>

void out_of_memory(void)
{
    stream_write(STREAM_ERRORS, bytes_of("avrolint: out of memory\n"));
    exit(STATUS_FAILED);
}

bool print(struct buffer *text, struct error *error)
{
    if (stream_write(STREAM_OUTPUT, buffer_bytes(text)))
        return true;
    *error = (struct error){0};
    return errno != EPIPE && FAIL(error, "cannot write to standard output: %s", strerror(errno));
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

static void render(struct buffer *out, const struct format *format, const struct outcome *outcome,
                   bool has_color)
{
    struct arena scratch = {0};
    if (outcome->failure && format->is_for_people) {
        buffer_puts(out, "avrolint: ");
        buffer_put_visible(out, failure_text(&scratch, outcome->failure));
        buffer_putc(out, '\n');
    } else {
        format->write(&(struct report){out, &scratch, outcome, has_color});
    }
    arena_free(&scratch);
}

bool print_outcome(const struct options *options, const struct outcome *outcome,
                   struct error *error)
{
    size_t news = outcome->counts[SEVERITY_ERROR] + outcome->counts[SEVERITY_WARNING] +
                  outcome->fixed + outcome->newly_accepted.count +
                  (outcome->shows_changes ? outcome->changes.files.count : 0);
    if (options->quiet && options->format->is_for_people && news == 0)
        return true;
    struct buffer out = {.arena = options->arena};
    /* Whoever reads both streams together has just been told the notices. */
    struct outcome shown = *outcome;
    if (options->format->is_for_people && streams_are_joined())
        shown.notices.count = 0;
    render(&out, options->format, &shown, wants_color(options->color));
    return print(&out, error);
}

static bool write_report(const struct report_file *report, const struct outcome *outcome,
                         struct error *error)
{
    struct arena scratch = {0};
    struct buffer out = {.arena = &scratch};
    render(&out, report->format, outcome, false);
    bool done = disk_write(report->path, buffer_bytes(&out), error);
    arena_free(&scratch);
    return done;
}

bool write_reports(const struct options *options, const struct outcome *outcome,
                   struct error *error)
{
    struct error later;
    bool done = true;
    for (size_t i = 0; i < options->reports.count; i++)
        done &= write_report(&options->reports.items[i], outcome, done ? error : &later);
    return done;
}

bool reserve_reports(const struct options *options, struct error *error)
{
    static const struct error unfinished = {
        .message = "avrolint did not finish: it was stopped, or ran out of memory"};
    for (size_t i = 0; i < options->reports.count; i++) {
        const struct report_file *report = &options->reports.items[i];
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
    buffer_puts(&line, prefix);
    buffer_put_visible(&line, text);
    buffer_putc(&line, '\n');
    stream_write(STREAM_ERRORS, buffer_bytes(&line));
}

void tell_notices(const struct run *run)
{
    for (size_t i = 0; i < run->notices.count; i++)
        tell(run->arena, "avrolint: ", run->notices.items[i]);
}

/* Beside a format for programs, standard output must hold nothing else. */
void tell_accounts(const struct options *options, const struct outcome *outcome)
{
    struct buffer text = {.arena = options->arena};
    write_accounts(&text, outcome);
    stream_write(options->format->is_for_people && !options->dry_run ? STREAM_OUTPUT
                                                                     : STREAM_ERRORS,
                 buffer_bytes(&text));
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
