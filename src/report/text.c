/* The formats for people: findings with their source lines, or one line for each. */
#include "report/report.h"

enum {
    MOST_OF_ONE_WARNING = 5,
    LONGEST_VALUE_SHOWN = 600
};

static const char BOLD[] = "1";
static const char BLUE[] = "1;34";
static const char *const SEVERITY_COLORS[] = {"", "1;36", "1;33", "1;31"};

/* ---- One finding. The gutter is blanks as wide as its line numbers. */

PRINTF_LIKE(3, 4)
static void paint(const struct report *report, const char *color, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (report->has_color)
        buffer_printf(report->out, "\033[%sm", color);
    buffer_put_visible(report->out, arena_vprintf(report->scratch, format, arguments));
    if (report->has_color)
        buffer_puts(report->out, "\033[0m");
    va_end(arguments);
}

/* What the terminal will show: tabs as spaces, and control characters spelled out. */
static const char *as_shown(struct arena *arena, const char *text)
{
    const char *shown = as_escaped(arena, text, "\t", (const char *[]){"    "});
    return safe_for_log(arena, bytes_of(shown), MARKUP_NONE).data;
}

static size_t columns_of(uint32_t character)
{
    if ((character >= 0x300 && character <= 0x36F) ||
        (character >= 0x200B && character <= 0x200F) ||
        (character >= 0xFE00 && character <= 0xFE0F))
        return 0;
    bool is_wide = (character >= 0x2E80 && character <= 0xD7A3) ||
                   (character >= 0xFF01 && character <= 0xFF60) ||
                   (character >= 0x1F300 && character <= 0x3FFFD);
    return is_wide ? 2 : 1;
}

static const char *underline(struct arena *arena, const char *text, char mark, size_t least)
{
    size_t width = 0;
    while (*text)
        width += columns_of(utf8_next(&text));
    struct buffer line = {.arena = arena};
    buffer_repeat(&line, mark, width < least ? least : width);
    return buffer_text(&line);
}

/* A place with a label is a related one. */
static void write_place(const struct report *report, const char *gutter, const struct place *place,
                        const char *color, const char *label)
{
    struct arena *arena = report->scratch;
    struct buffer *out = report->out;
    const char *before = as_shown(arena, place->excerpt.before);
    const char *marked = as_shown(arena, place->excerpt.marked);
    paint(report, BLUE, "%s%s", gutter, label ? ":::" : "-->");
    buffer_printf(out, " %s:%u:%u\n", as_visible(arena, place->file), place->start.line,
                  place->start.column);
    paint(report, BLUE, "%s |", gutter);
    buffer_putc(out, '\n');
    paint(report, BLUE, "%*u |", (int)strlen(gutter), place->start.line);
    buffer_printf(out, " %s%s%s\n", before, marked, as_shown(arena, place->excerpt.after));
    paint(report, BLUE, "%s |", gutter);
    buffer_printf(out, " %s", underline(arena, before, ' ', 0));
    paint(report, color, "%s", underline(arena, marked, label ? '-' : '^', 1));
    if (label)
        paint(report, color, " %s", label);
    buffer_putc(out, '\n');
}

static void write_remark(const struct report *report, const char *gutter, const char *remark)
{
    paint(report, BLUE, "%s =", gutter);
    buffer_putc(report->out, ' ');
    buffer_put_visible(report->out, remark);
    buffer_putc(report->out, '\n');
}

static void write_counterexample(const struct report *report, const char *gutter,
                                 const struct finding *finding,
                                 const struct counterexample *example)
{
    struct arena *arena = report->scratch;
    if (example->why_none) {
        write_remark(report, gutter,
                     arena_printf(arena, "no %s counterexample: %s",
                                  direction_name(example->direction), example->why_none));
        return;
    }
    const char *version = example->direction == BACKWARD ? "new schema" : "old schema";
    write_remark(report, gutter,
                 arena_printf(arena, "the %s cannot read this record, saved as %s:",
                              finding->rule->group == GROUP_CONSUMERS ? "reader" : version,
                              example->file));
    bool is_long = strlen(example->value) > LONGEST_VALUE_SHOWN;
    write_line(report->out, "%s   %s", gutter,
               is_long ? text_clip(arena, example->value) : example->value);
}

static void write_finding(const struct report *report, const struct finding *finding)
{
    unsigned last_line = finding->place.start.line;
    FOR_EACH_AT (const struct related *related, finding->related)
        if (related->place.start.line > last_line)
            last_line = related->place.start.line;
    const char *gutter = "  ";
    for (; last_line >= 100; last_line /= 10)
        gutter = arena_printf(report->scratch, "%s ", gutter);

    const char *color = SEVERITY_COLORS[finding->severity];
    paint(report, color, "%s[%s]", severity_name(finding->severity), finding->rule_id);
    paint(report, BOLD, ": %s", finding->message);
    buffer_putc(report->out, '\n');
    write_place(report, gutter, &finding->place, color, NULL);
    FOR_EACH_AT (const struct related *related, finding->related)
        write_place(report, gutter, &related->place, BLUE, related->message);
    string_list remarks = finding_remarks(report->scratch, finding);
    FOR_EACH (const char *remark, remarks)
        write_remark(report, gutter, remark);
    FOR_EACH_AT (const struct counterexample *example, finding->counterexamples)
        write_counterexample(report, gutter, finding, example);
    buffer_putc(report->out, '\n');
    arena_clear(report->scratch);
}

/* ---- The findings of one file. */

static bool is_old_note(const struct finding *finding)
{
    return finding->is_lowered && finding->severity == SEVERITY_NOTE;
}

/* One finding in place of the file's several about the envelope. */
static void write_folded(const struct report *report, finding_list findings, struct finding folded)
{
    struct arena *arena = report->scratch;
    struct table seen = {0};
    string_list missing = {0};
    FOR_EACH (const struct finding *finding, findings)
        if (finding->may_be_no_event && table_add(arena, &seen, finding->path))
            PUSH(arena, &missing, finding->path);
    const char *note = arena_printf(arena, "it lacks %s", text_enumerate(arena, &missing));
    folded.message = "this file has none of the envelope's fields, and no topic";
    folded.notes = (string_list){&note, 1, 1};
    folded.related.count = 0;
    folded.help =
        "if it only defines types for other schemas, list it under \"shared\" in " CONFIG_NAME
        "; if it is an event, name the file TOPIC-value.avsc and add the envelope";
    write_finding(report, &folded);
}

/* A flood of one warning must not push the errors off the screen. */
static void write_file(const struct report *report, finding_list findings)
{
    size_t seen[RULE_COUNT] = {0};
    const struct finding *loudest = NULL; /* of those that are folded */
    FOR_EACH (const struct finding *finding, findings)
        if (finding->may_be_no_event && (!loudest || finding->severity > loudest->severity))
            loudest = finding;
    FOR_EACH (const struct finding *finding, findings) {
        if (finding == loudest)
            write_folded(report, findings, *finding);
        else if (!finding->may_be_no_event && !is_old_note(finding) &&
                 (finding->severity == SEVERITY_ERROR ||
                  ++seen[rule_index(finding->rule)] <= MOST_OF_ONE_WARNING))
            write_finding(report, finding);
    }
    for (size_t i = 0; i < RULE_COUNT; i++)
        if (seen[i] > MOST_OF_ONE_WARNING)
            buffer_printf(report->out,
                          "… and %zu more [%s] in %s; --format concise lists them all\n\n",
                          seen[i] - MOST_OF_ONE_WARNING, rules[i]->id,
                          as_visible(report->scratch, findings.items[0]->place.file));
}

/* ---- The whole run. */

static void write_finding_line(struct buffer *out, const struct finding *finding,
                               const char *severity)
{
    buffer_put_visible(out, finding->place.file);
    buffer_printf(out, ":%u:%u: ", finding->place.start.line, finding->place.start.column);
    write_line(out, "%s: %s [%s]", severity, finding->message, finding->rule_id);
}

void write_accounts(struct buffer *out, const struct outcome *outcome)
{
    if (outcome->baseline_reason)
        write_line(out, "the baseline is %s: %s", outcome->baseline, outcome->baseline_reason);
    FOR_EACH_AT (const struct account *account, outcome->accounts)
        write_line(out, "%-12s %s%s%s%s", account_status_name(account->status),
                   account->document->name,
                   account->topic ? arena_printf(out->arena, " (topic %s)", account->topic) : "",
                   account->against.count > 0 ? " against " : "",
                   text_join(out->arena, &account->against, ", "));
    if (out->length > 0)
        buffer_putc(out, '\n');
}

static void write_counts(struct buffer *out, const struct outcome *outcome)
{
    const char *separator = "";
    for (enum severity severity = SEVERITY_ERROR; severity > SEVERITY_OFF; severity--) {
        size_t count = outcome->counts[severity];
        if (count == 0)
            continue;
        buffer_printf(out, "%s%zu %s%s", separator, count, severity_name(severity), plural(count));
        separator = ", ";
    }
    if (outcome->schemas > 0)
        buffer_printf(out, "%s in %zu schema%s", *separator ? "" : "no problems", outcome->schemas,
                      plural(outcome->schemas));
    else if (outcome->findings.count == 0)
        buffer_puts(out, "no schema changed");
    if (outcome->accepted > 0)
        buffer_printf(out, " (%zu accepted)", outcome->accepted);
    if (outcome->baseline)
        buffer_printf(out, ", compared with %s", as_visible(out->arena, outcome->baseline));
    FOR_EACH (const char *remark, outcome->remarks)
        buffer_printf(out, " (%s)", remark);
    buffer_putc(out, '\n');
}

static bool has_acceptable_error(const struct outcome *outcome)
{
    FOR_EACH (const struct finding *finding, outcome->findings)
        if (outcome_fails_on(outcome, finding) && !finding->rule->is_fatal)
            return true;
    return false;
}

void write_summary(struct buffer *out, const struct outcome *outcome)
{
    FOR_EACH (const struct finding *finding, outcome->newly_accepted)
        write_finding_line(out, finding, "accepted");
    if (outcome->newly_accepted.count > 0)
        buffer_puts(out, "recorded in " ACCEPTED_NAME "; commit it with the change\n\n");
    FOR_EACH (const char *notice, outcome->notices)
        write_line(out, "notice: %s", notice);
    write_counts(out, outcome);
    if (outcome->awaits_staging) {
        write_line(out, "%zu finding%s fixed in the work tree; `git add` the files and check again",
                   outcome->fixed, plural(outcome->fixed));
        return;
    }
    if (outcome->fixed > 0)
        write_line(out, "%zu finding%s fixed", outcome->fixed, plural(outcome->fixed));
    if (outcome->fixable > 0)
        write_line(out, "%zu finding%s fixable with --fix", outcome->fixable,
                   outcome->fixable == 1 ? " is" : "s are");
    if (outcome->accept_command && has_acceptable_error(outcome))
        write_line(out, "if a break is deliberate, record it: %s", outcome->accept_command);
    FOR_EACH (const char *command, outcome->migrate_commands)
        write_line(out, "to plan the safe releases: %s", command);
    if (outcome->suggests_init)
        write_line(out, "if your events have other conventions, configure that: avrolint init");
}

static void write_changes(const struct report *report, const struct changed_file *file)
{
    struct arena *arena = report->scratch;
    write_line(report->out, "changes in %s%s%s%s:", file->file,
               file->topic ? arena_printf(arena, ", topic `%s`", file->topic) : "",
               file->used_by.count > 0 ? ", used by " : "", text_enumerate(arena, &file->used_by));
    FOR_EACH_AT (const struct difference *difference, file->differences)
        write_line(report->out, "  %s", difference_message(arena, difference));
    buffer_putc(report->out, '\n');
}

void write_text(const struct report *report)
{
    const finding_list *findings = &report->outcome->findings;
    if (report->outcome->shows_changes)
        FOR_EACH (const struct changed_file *file, report->outcome->changes.files)
            write_changes(report, file);
    size_t old_notes = 0;
    for (size_t start = 0, end = 0; start < findings->count; start = end) {
        const char *file = findings->items[start]->place.file;
        for (; end < findings->count && text_equal(findings->items[end]->place.file, file); end++)
            old_notes += is_old_note(findings->items[end]);
        write_file(report, (finding_list){.items = findings->items + start, .count = end - start});
    }
    if (old_notes > 0)
        write_line(report->out,
                   "%zu note%s about what the baseline already had; `avrolint lint .` shows %s",
                   old_notes, plural(old_notes), old_notes == 1 ? "it" : "them");
    write_summary(report->out, report->outcome);
}

/* As compilers write them for editors. */
void write_concise(const struct report *report)
{
    const struct outcome *outcome = report->outcome;
    if (outcome->shows_changes)
        FOR_EACH (const struct changed_file *file, outcome->changes.files)
            FOR_EACH_AT (const struct difference *difference, file->differences)
                write_line(report->out, "%s: %s", file->file,
                           difference_message(report->scratch, difference));
    FOR_EACH (const struct finding *finding, outcome->newly_accepted)
        write_finding_line(report->out, finding, "accepted");
    FOR_EACH (const struct finding *finding, outcome->findings)
        write_finding_line(report->out, finding, severity_name(finding->severity));
}
