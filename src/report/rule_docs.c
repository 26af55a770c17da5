#include "report/report.h"

#include "base/version.h"

enum {
    LINE_WIDTH = 78
};

/* mdoc wants each sentence on a new line, and takes a line that starts with a dot for a macro. */
static void write_wrapped(struct buffer *out, const char *text, bool is_mdoc)
{
    string_list words = text_split(out->arena, text, ' ');
    size_t column = 0;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        bool starts_sentence = is_mdoc && i > 0 && text_ends_with(words.items[i - 1], ".");
        bool starts_line = i == 0 || starts_sentence || column + 1 + strlen(word) > LINE_WIDTH;
        if (i > 0)
            buffer_putc(out, starts_line ? '\n' : ' ');
        if (starts_line && is_mdoc && is_one_of(*word, ".'"))
            buffer_puts(out, "\\&");
        column = strlen(word) + (starts_line ? 0 : column + 1);
        buffer_puts(out, word);
    }
    buffer_putc(out, '\n');
}

void write_rule_list(struct buffer *out, const char *group)
{
    for (size_t i = 0; i < RULE_COUNT; i++) {
        const struct rule *rule = rules[i];
        if (group && !rule_is_called(rule, group))
            continue;
        if (i == 0 || rules[i - 1]->group != rule->group)
            buffer_printf(out, "%s%s\n", out->length > 0 ? "\n" : "", group_name(rule->group));
        buffer_printf(out, "  %-30s %-8s %s\n", rule->id, severity_name(rule->severity),
                      rule->summary);
    }
    buffer_puts(out,
                "\n`avrolint explain RULE` gives a rule's reason, an example and the remedy.\n");
}

void write_rule(struct buffer *out, const struct rule *rule)
{
    buffer_printf(out, "%s (%s, %s)\n\n%s\n\n", rule->id, group_name(rule->group),
                  severity_name(rule->severity), rule->summary);
    write_wrapped(out, rule->explanation, false);
    buffer_printf(out, "\nExample:\n\n    %s\n\n",
                  text_replace(out->arena, rule->example, "\n", "\n    "));
    write_wrapped(out, arena_printf(out->arena, "Remedy: %s", rule->remedy), false);
    if (rule->is_fatal)
        buffer_puts(out, "\nThis is reported whatever is selected, ignored or accepted.\n");
}

static void write_manual_entry(struct buffer *out, const struct rule *rule)
{
    struct arena *arena = out->arena;
    const char *reason = arena_printf(arena, "%s %s", rule->summary, rule->explanation);
    buffer_printf(out, ".It Ic %s Pq %s%s\n", rule->id, severity_name(rule->severity),
                  rule->is_fatal ? ", always reported" : "");
    write_wrapped(out, text_replace(arena, reason, "\\", "\\e"), true);
    buffer_printf(out, ".Bd -literal -offset 2n\n%s\n.Ed\n.Pp\n",
                  text_replace(arena, rule->example, "\\", "\\e"));
    write_wrapped(out, text_replace(arena, rule->remedy, "\\", "\\e"), true);
}

void write_rule_manual(struct buffer *out)
{
    buffer_puts(out,
                ".Dd December 25, 2026\n.Dt AVROLINT-RULES 7\n.Os avrolint " AVROLINT_VERSION "\n"
                ".Sh NAME\n.Nm avrolint-rules\n.Nd what avrolint reports, why, and what to do\n"
                ".Sh DESCRIPTION\nEach rule has a default severity, and belongs to a group.\n"
                "The names of both serve in\n.Fl -select ,\n.Fl -ignore\nand the configuration.\n");
    for (size_t i = 0; i < RULE_COUNT; i++) {
        if (i == 0 || rules[i - 1]->group != rules[i]->group)
            buffer_printf(out, "%s.Ss The group %s\n.Bl -tag -width 2n\n", i > 0 ? ".El\n" : "",
                          group_name(rules[i]->group));
        write_manual_entry(out, rules[i]);
    }
    buffer_puts(out, ".El\n.Sh SEE ALSO\n.Xr avrolint 1 ,\n.Xr avrolint.json 5\n");
}
