/* CI servers obey commands that they find in a job's log, so a schema's doc could set a variable or
 * hide a failure there. A command can be put together from several pieces of a report, so this
 * looks at the finished text. */
#include "report/report.h"

static bool is_ascii(char byte)
{
    return (unsigned char)byte < 0x80;
}

/* Azure's ##vso[, TeamCity's ##teamcity[ and GitHub's older ##[ count anywhere in a line. Some
 * servers' comparisons skip invisible characters, so all beyond ASCII are skipped here. */
static bool ends_two_hashes(const char *start, const char *at, const char *end)
{
    const char *before = at;
    while (before > start && !is_ascii(before[-1]))
        before--;
    if (before == start || before[-1] != '#')
        return false;
    for (at++; at < end && (is_letter(*at) || !is_ascii(*at));)
        at++;
    return at < end && *at == '[';
}

/* GitHub's :: counts at the start of a line, after any kind of space. A third colon, as in the
 * text format's arrow, names no command. */
static bool starts_two_colons(const char *start, const char *at, const char *end)
{
    const char *next = at + 1;
    while (next < end && !is_ascii(*next))
        next++;
    if (next == end || *next != ':' || (next + 1 < end && next[1] == ':'))
        return false;
    while (at > start && (is_one_of(at[-1], " \t\v\f") || !is_ascii(at[-1])))
        at--;
    return at == start || is_one_of(at[-1], "\r\n");
}

struct bytes safe_for_log(struct arena *arena, struct bytes text, enum markup markup)
{
    struct buffer safe = {.arena = arena};
    size_t copied = 0;
    for (size_t i = 0; i < text.length && (i += strcspn(text.data + i, "#:")) < text.length; i++) {
        const char *at = text.data + i;
        const char *end = text.data + text.length;
        bool is_command = *at == '#' ? ends_two_hashes(text.data, at, end)
                                     : *at == ':' && markup != MARKUP_WORKFLOW &&
                                           starts_two_colons(text.data, at, end);
        if (!is_command)
            continue;
        buffer_append(&safe, text.data + copied, i - copied);
        buffer_printf(&safe, markup == MARKUP_XML ? "&#%d;" : "\\u%04x", *at);
        copied = i + 1;
    }
    if (copied == 0)
        return text;
    buffer_append(&safe, text.data + copied, text.length - copied);
    return buffer_bytes(&safe);
}
