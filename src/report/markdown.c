/* A pull request's comment: the verdict, the findings, and each topic's changes. */
#include "report/report.h"

/* GitHub refuses a comment of more than 65,536 characters. Findings get at most two thirds, so that
 * a flood of them leaves room for the changes. */
enum {
    LONGEST_COMMENT = 60000,
    LONGEST_FINDINGS = LONGEST_COMMENT / 3 * 2
};

/* ---- Text that stays text: it makes no markup, link or mention, whatever a schema holds. */

/* A code span ends at a run of as many backticks as opened it, and loses one space at each end. */
static void put_code(struct buffer *out, const char *text)
{
    size_t longest_run = 0;
    for (const char *at = strchr(text, '`'); at; at = strchr(at + strspn(at, "`"), '`'))
        if (strspn(at, "`") > longest_run)
            longest_run = strspn(at, "`");
    const char *padding = longest_run > 0 || *text == ' ' || !*text ? " " : "";

    /* Two spans that touch would read as one longer run of backticks. */
    if (out->length > 0 && out->data[out->length - 1] == '`')
        buffer_putc(out, ' ');
    buffer_repeat(out, '`', longest_run + 1);
    buffer_printf(out, "%s%s%s", padding, text, padding);
    buffer_repeat(out, '`', longest_run + 1);
}

/* GitHub and GitLab make links of addresses, @names and #numbers, and pictures of :words:, even
 * where a backslash escapes them. Only code is left alone. */
static bool would_become_link(const char *word)
{
    for (const char *at = word; *at; at++)
        if ((is_one_of(*at, "@#:") && at[1]) || text_starts_caseless(at, "www."))
            return true;
    return false;
}

/* At the start of a line, these begin a list, a rule, or one of GitLab's commands. */
static bool would_start_block(const char *word)
{
    size_t digits = strspn(word, "0123456789");
    return is_one_of(word[digits], digits > 0 ? ".)" : "-+=/");
}

static void put_prose(struct buffer *out, const char *text)
{
    string_list words = text_split(out->arena, text, ' ');
    for (size_t i = 0; i < words.count; i++) {
        buffer_puts(out, i > 0 && out->length > 0 ? " " : "");
        if (would_become_link(words.items[i]) ||
            (out->length == 0 && would_start_block(words.items[i]))) {
            put_code(out, words.items[i]);
            continue;
        }
        for (const char *at = words.items[i]; *at; at++) {
            if (is_one_of(*at, "\\`*_[]<>&|~$!%^#"))
                buffer_putc(out, '\\');
            buffer_putc(out, *at);
        }
    }
}

static const char *markdown_code(struct arena *arena, const char *text)
{
    struct buffer out = {.arena = arena};
    put_code(&out, as_visible(arena, text));
    return buffer_text(&out);
}

/* One of avrolint's messages, in which names stand between backticks. They are shown as code. */
static const char *markdown_message(struct arena *arena, const char *message)
{
    struct buffer out = {.arena = arena};
    message = as_visible(arena, message);
    string_list parts = text_split(arena, message, '`');
    bool backticks_pair_up = parts.count % 2 == 1;
    if (!backticks_pair_up)
        put_prose(&out, message);
    for (size_t i = 0; backticks_pair_up && i < parts.count; i++)
        (i % 2 == 0 ? put_prose : put_code)(&out, parts.items[i]);
    return buffer_text(&out);
}

/* ---- The comment. */

static void write_omitted(const struct report *report, size_t count, const char *noun)
{
    if (count > 0)
        buffer_printf(report->out, "\n… and %zu more %s%s; `--format json` lists them all.\n",
                      count, noun, plural(count));
}

/* Takes back the item that began at `start` if it made the comment too long. */
static bool keep_within(const struct report *report, size_t start, size_t limit)
{
    arena_free(report->scratch);
    if (report->out->length <= limit)
        return true;
    report->out->length = start;
    return false;
}

static bool write_finding(const struct report *report, const struct finding *finding)
{
    struct arena *arena = report->scratch;
    size_t start = report->out->length;
    const struct place *place = &finding->place;
    const char *where = arena_printf(
        arena, "%s:%u", repository_path(report, place->path, place->file), place->start.line);
    buffer_printf(report->out, "- **%s** in %s: %s (`%s`)\n", severity_name(finding->severity),
                  markdown_code(arena, where), markdown_message(arena, finding->message),
                  finding->rule_id);
    string_list remarks = finding_remarks(arena, finding);
    FOR_EACH (const char *remark, remarks)
        buffer_printf(report->out, "  - %s\n", markdown_message(arena, remark));
    return keep_within(report, start, LONGEST_FINDINGS);
}

/* Errors come first, so that they are the last to be left out. */
static void write_findings(const struct report *report)
{
    size_t omitted = 0;
    if (report->outcome->findings.count > 0)
        buffer_puts(report->out, "\n### Findings\n\n");
    for (enum severity severity = SEVERITY_ERROR; severity > SEVERITY_OFF; severity--)
        FOR_EACH (const struct finding *finding, report->outcome->findings)
            if (finding->severity == severity && (omitted > 0 || !write_finding(report, finding)))
                omitted++;
    write_omitted(report, omitted, "finding");
}

static const char *mark_as_code(struct arena *arena, const char *text, bool is_name)
{
    (void)is_name;
    return markdown_code(arena, text);
}

/* A file's heading stands or falls with its first change. */
static bool write_change(const struct report *report, const struct changed_file *file,
                         const struct difference *difference)
{
    struct arena *arena = report->scratch;
    struct buffer *out = report->out;
    size_t start = out->length;
    if (difference == file->differences.items) {
        buffer_puts(out, "\n#### ");
        if (file->topic)
            buffer_printf(out, "%s in ", markdown_code(arena, file->topic));
        buffer_printf(out, "%s\n\n", markdown_code(arena, file->file));
        if (file->used_by.count > 0)
            buffer_printf(out, "Used by %s.\n\n",
                          markdown_message(arena, text_enumerate(arena, &file->used_by)));
    }
    buffer_printf(out, "- %s\n", difference_marked_up(arena, difference, mark_as_code));
    return keep_within(report, start, LONGEST_COMMENT);
}

static void write_changes(const struct report *report)
{
    size_t omitted = 0;
    if (report->outcome->changes.files.count > 0)
        buffer_puts(report->out, "\n### Changes\n");
    FOR_EACH (const struct changed_file *file, report->outcome->changes.files)
        FOR_EACH_AT (const struct difference *difference, file->differences)
            if (omitted > 0 || !write_change(report, file, difference))
                omitted++;
    write_omitted(report, omitted, "change");
}

void write_markdown(const struct report *report)
{
    const struct outcome *outcome = report->outcome;
    struct arena *arena = report->scratch;
    if (outcome->failure) {
        buffer_printf(report->out, "## avrolint: not checked\n\nThe run did not finish: %s\n",
                      markdown_message(arena, failure_text(arena, outcome->failure)));
        return;
    }
    buffer_printf(report->out, "## avrolint: %s\n", outcome_fails(outcome) ? "failed" : "passed");
    struct buffer summary = {.arena = arena};
    write_summary(&summary, outcome);
    string_list lines = text_split(arena, buffer_text(&summary), '\n');
    FOR_EACH (const char *line, lines)
        if (*line)
            buffer_printf(report->out, "\n%s\n", markdown_message(arena, line));
    write_findings(report);
    write_changes(report);
}
