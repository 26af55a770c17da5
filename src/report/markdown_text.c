#include "report/report.h"

static const char *visible(struct arena *arena, const char *text)
{
    struct buffer shown = {.arena = arena};
    buffer_put_visible(&shown, text);
    return buffer_text(&shown);
}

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

const char *markdown_code(struct arena *arena, const char *text)
{
    struct buffer out = {.arena = arena};
    put_code(&out, visible(arena, text));
    return buffer_text(&out);
}

const char *markdown_message(struct arena *arena, const char *message)
{
    struct buffer out = {.arena = arena};
    message = visible(arena, message);
    string_list parts = text_split(arena, message, '`');
    bool backticks_pair_up = parts.count % 2 == 1;
    if (!backticks_pair_up)
        put_prose(&out, message);
    for (size_t i = 0; backticks_pair_up && i < parts.count; i++)
        (i % 2 == 0 ? put_prose : put_code)(&out, parts.items[i]);
    return buffer_text(&out);
}
