/* The formats for people: findings with their source lines, or one line for each. */
#include "report/report.h"

enum {
    MOST_OF_ONE_WARNING = 5,
    LONGEST_VALUE_SHOWN = 600
};

static const char BOLD[] = "1";
static const char BLUE[] = "1;34";
static const char *const SEVERITY_COLORS[] = {"", "1;36", "1;33", "1;31"};

static void paint(const struct report *report, const char *color, const char *text)
{
    if (report->has_color)
        buffer_printf(report->out, "\033[%sm", color);
    buffer_put_visible(report->out, text);
    if (report->has_color)
        buffer_puts(report->out, "\033[0m");
}

/* What the terminal will show: tabs as spaces, and control characters spelled out. */
static const char *as_shown(struct arena *arena, const char *text)
{
    struct buffer shown = {.arena = arena};
    buffer_put_visible(&shown, text_replace(arena, text, "\t", "    "));
    return safe_for_log(arena, buffer_bytes(&shown), MARKUP_NONE).data;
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
    const char *margin = arena_printf(arena, "%s |", gutter);
    paint(report, BLUE, arena_printf(arena, "%s%s", gutter, label ? ":::" : "-->"));
    buffer_putc(out, ' ');
    buffer_put_visible(out, place->file);
    buffer_printf(out, ":%u:%u\n", place->start.line, place->start.column);
    paint(report, BLUE, margin);
    buffer_putc(out, '\n');
    paint(report, BLUE, arena_printf(arena, "%*u |", (int)strlen(gutter), place->start.line));
    buffer_printf(out, " %s%s%s\n", before, marked, as_shown(arena, place->excerpt.after));
    paint(report, BLUE, margin);
    buffer_printf(out, " %s", underline(arena, before, ' ', 0));
    paint(report, color, underline(arena, marked, label ? '-' : '^', 1));
    if (label)
        paint(report, color, arena_printf(arena, " %s", label));
    buffer_putc(out, '\n');
}

static void write_remark(const struct report *report, const char *gutter, const char *remark)
{
    paint(report, BLUE, arena_printf(report->scratch, "%s =", gutter));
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
    const char *reader = finding->rule->group == GROUP_CONSUMERS ? "reader"
                         : example->direction == BACKWARD        ? "new schema"
                                                                 : "old schema";
    write_remark(
        report, gutter,
        arena_printf(arena, "the %s cannot read this record, saved as %s:", reader, example->file));
    buffer_repeat(report->out, ' ', strlen(gutter) + strlen(" = "));
    buffer_put_visible(report->out, strlen(example->value) > LONGEST_VALUE_SHOWN
                                        ? text_clip(arena, example->value)
                                        : example->value);
    buffer_putc(report->out, '\n');
}

/* Blanks as wide as the line numbers. */
static const char *gutter_for(struct arena *arena, const struct finding *finding)
{
    unsigned line = finding->place.start.line;
    FOR_EACH_AT (const struct related *related, finding->related)
        if (related->place.start.line > line)
            line = related->place.start.line;
    struct buffer blanks = {.arena = arena};
    buffer_puts(&blanks, "  ");
    for (line /= 100; line > 0; line /= 10)
        buffer_putc(&blanks, ' ');
    return buffer_text(&blanks);
}

static void write_finding(const struct report *report, const struct finding *finding)
{
    struct arena *arena = report->scratch;
    const char *color = SEVERITY_COLORS[finding->severity];
    const char *gutter = gutter_for(arena, finding);
    paint(report, color,
          arena_printf(arena, "%s[%s]", severity_name(finding->severity), finding->rule_id));
    paint(report, BOLD, arena_printf(arena, ": %s", finding->message));
    buffer_putc(report->out, '\n');
    write_place(report, gutter, &finding->place, color, NULL);
    FOR_EACH_AT (struct related *related, finding->related)
        write_place(report, gutter, &related->place, BLUE, related->message);

    string_list remarks = finding_remarks(arena, finding);
    FOR_EACH (const char *remark, remarks)
        write_remark(report, gutter, remark);
    FOR_EACH_AT (const struct counterexample *counterexample, finding->counterexamples)
        write_counterexample(report, gutter, finding, counterexample);
    buffer_putc(report->out, '\n');
}

static bool is_old_note(const struct finding *finding)
{
    return finding->is_lowered && finding->severity == SEVERITY_NOTE;
}

/* One finding in place of the file's several about the envelope, at the loudest of them. */
static struct finding folded(struct arena *arena, struct finding *const *findings, size_t count,
                             const struct finding *first)
{
    struct finding result = *first;
    struct table seen = {0};
    string_list missing = {0};
    for (size_t i = 0; i < count; i++)
        if (findings[i]->may_be_no_event && table_add(arena, &seen, findings[i]->path))
            PUSH(arena, &missing, findings[i]->path);
    result.message = "this file has none of the envelope's fields, and no topic";
    result.notes = (string_list){0};
    result.related.count = 0;
    PUSH(arena, &result.notes, arena_printf(arena, "it lacks %s", text_enumerate(arena, &missing)));
    result.help =
        "if it only defines types for other schemas, list it under \"shared\" in " CONFIG_NAME
        "; if it is an event, name the file TOPIC-value.avsc and add the envelope";
    return result;
}

static const struct finding *loudest_of_folded(struct finding *const *findings, size_t count)
{
    const struct finding *loudest = NULL;
    for (size_t i = 0; i < count; i++)
        if (findings[i]->may_be_no_event && (!loudest || findings[i]->severity > loudest->severity))
            loudest = findings[i];
    return loudest;
}

/* The findings of one file. A flood of one warning must not push the errors off the screen. */
static void write_file(const struct report *report, struct finding *const *findings, size_t count)
{
    size_t seen[RULE_COUNT] = {0};
    const struct finding *loudest = loudest_of_folded(findings, count);
    for (size_t i = 0; i < count; i++) {
        if (findings[i] == loudest) {
            struct finding all = folded(report->scratch, findings, count, loudest);
            write_finding(report, &all);
        } else if (!findings[i]->may_be_no_event && !is_old_note(findings[i]) &&
                   (findings[i]->severity == SEVERITY_ERROR ||
                    ++seen[rule_index(findings[i]->rule)] <= MOST_OF_ONE_WARNING)) {
            write_finding(report, findings[i]);
        }
        arena_free(report->scratch);
    }
    for (size_t i = 0; i < RULE_COUNT; i++) {
        if (seen[i] <= MOST_OF_ONE_WARNING)
            continue;
        buffer_printf(report->out, "… and %zu more [%s] in ", seen[i] - MOST_OF_ONE_WARNING,
                      rules[i]->id);
        buffer_put_visible(report->out, findings[0]->place.file);
        buffer_puts(report->out, "; --format concise lists them all\n\n");
    }
}

static void write_messages(const struct report *report, const struct changed_file *file,
                           const char *prefix)
{
    FOR_EACH_AT (const struct difference *difference, file->differences) {
        buffer_put_visible(report->out, prefix);
        buffer_put_visible(report->out, difference_message(report->scratch, difference));
        buffer_putc(report->out, '\n');
    }
}

static void write_changes_text(const struct report *report)
{
    const struct changelog *log = &report->outcome->changes;
    struct arena *arena = report->scratch;
    FOR_EACH (const struct changed_file *file, log->files) {
        buffer_put_visible(report->out, arena_printf(arena, "changes in %s", file->file));
        if (file->topic)
            buffer_put_visible(report->out, arena_printf(arena, ", topic `%s`", file->topic));
        if (file->used_by.count > 0)
            buffer_put_visible(report->out, arena_printf(arena, ", used by %s",
                                                         text_enumerate(arena, &file->used_by)));
        buffer_puts(report->out, ":\n");
        write_messages(report, file, "  ");
        buffer_putc(report->out, '\n');
        arena_free(arena);
    }
}

static void write_changes_concise(const struct report *report)
{
    const struct changelog *log = &report->outcome->changes;
    FOR_EACH (struct changed_file *file, log->files) {
        write_messages(report, file, arena_printf(report->scratch, "%s: ", file->file));
        arena_free(report->scratch);
    }
}

void write_text(const struct report *report)
{
    const finding_list *findings = &report->outcome->findings;
    if (report->outcome->shows_changes)
        write_changes_text(report);
    for (size_t start = 0, end = 0; start < findings->count; start = end) {
        while (end < findings->count &&
               text_equal(findings->items[end]->place.file, findings->items[start]->place.file))
            end++;
        write_file(report, findings->items + start, end - start);
    }
    size_t old_notes = 0;
    FOR_EACH (struct finding *finding, *findings)
        old_notes += is_old_note(finding);
    if (old_notes > 0)
        buffer_printf(
            report->out,
            "%zu note%s about what the baseline already had; `avrolint lint .` shows %s\n",
            old_notes, plural(old_notes), old_notes == 1 ? "it" : "them");
    write_summary(report);
}

/* As compilers write them for editors. */
void write_concise(const struct report *report)
{
    const struct outcome *outcome = report->outcome;
    if (outcome->shows_changes)
        write_changes_concise(report);
    FOR_EACH (struct finding *finding, outcome->newly_accepted)
        write_finding_line(report, finding, "accepted");
    FOR_EACH (struct finding *finding, outcome->findings)
        write_finding_line(report, finding, severity_name(finding->severity));
}
