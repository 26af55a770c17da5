#include "syntax/idl/parse.h"

#include "syntax/json/json.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    UNICODE_DIGITS = 4
};

static const char HEX_DIGITS[] = "0123456789abcdefABCDEF";

static const char *spell_integer(struct arena *arena, const char *token)
{
    char *end;
    errno = 0;
    long long value = strtoll(token, &end, 0);
    bool is_valid = errno == 0 && *token != '+' && !end[is_one_of(*end, "lL")];
    return is_valid ? arena_printf(arena, "%lld", value) : NULL;
}

static const char *spell_real(struct arena *arena, const char *token)
{
    char *end;
    double value = strtod(token, &end);
    if (end[is_one_of(*end, "fFdD")])
        return NULL;
    if (!isfinite(value))
        return isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity";

    bool is_integer = false;
    const char *text = arena_copy(arena, token, (size_t)(end - token));
    for (int digits = DBL_DIG; *scan_number(text, &is_integer) || strtod(text, NULL) != value;)
        text = arena_printf(arena, "%.*g", digits++, value);
    return is_integer ? arena_printf(arena, "%s.0", text) : text;
}

const char *literal_number(struct arena *arena, const char *token, enum node_kind *kind)
{
    bool is_real = strpbrk(token, strpbrk(token, "xX") ? "pP" : ".eEfFdDN") != NULL;
    *kind = is_real ? NODE_REAL : NODE_INTEGER;
    return is_real ? spell_real(arena, token) : spell_integer(arena, token);
}

/* Reads at most so many digits. */
static uint32_t take_digits(const char **cursor, size_t most, const char *digits, int base)
{
    char copy[UNICODE_DIGITS + 1] = {0};
    for (size_t i = 0; i < most && is_one_of(**cursor, digits); i++)
        copy[i] = *(*cursor)++;
    return (uint32_t)strtoul(copy, NULL, base);
}

/* The UTF-16 unit of the escape at the cursor, or UTF8_INVALID. */
static uint32_t take_escape(const char **cursor)
{
    static const char letters[] = "nrbft\\'\"";
    static const char meanings[] = "\n\r\b\f\t\\'\"";
    const char *start = ++*cursor;
    if (is_one_of(*start, letters))
        return (uint32_t)meanings[strchr(letters, *(*cursor)++) - letters];
    if (is_one_of(*start, "01234567"))
        return take_digits(cursor, *start <= '3' ? 3 : 2, "01234567", 8);
    if (*start != 'u')
        return UTF8_INVALID;
    ++*cursor;
    uint32_t unit = take_digits(cursor, UNICODE_DIGITS, HEX_DIGITS, 16);
    return *cursor == start + 1 + UNICODE_DIGITS ? unit : UTF8_INVALID;
}

/* Half a surrogate pair becomes U+FFFD, as it does in JSON. */
static uint32_t take_character(const char **cursor)
{
    uint32_t high = take_escape(cursor);
    if (!is_surrogate(high))
        return high;
    const char *after = *cursor;
    uint32_t low = *after == '\\' ? take_escape(&after) : 0;
    uint32_t character = join_surrogates(high, low);
    if (character == UTF8_INVALID)
        return UTF8_REPLACEMENT;
    *cursor = after;
    return character;
}

struct bytes literal_string(struct arena *arena, struct bytes token, const char **flaw)
{
    struct buffer value = {.arena = arena};
    *flaw = NULL;
    for (const char *at = token.data + 1; at < token.data + token.length - 1;) {
        const char *start = at;
        uint32_t character = *at == '\\' ? take_character(&at) : utf8_next(&at);
        if (character != UTF8_INVALID && !is_one_of(*start, "\b\f\t"))
            utf8_append(&value, character);
        else if (!*flaw)
            *flaw = start;
    }
    return buffer_bytes(&value);
}

/* NULL after the last line. */
static const char *next_line(const char *line)
{
    line += strcspn(line, "\r\n");
    return *line ? line + (line[0] == '\r' && line[1] == '\n' ? 2 : 1) : NULL;
}

/* How many stars start every line, up to two. */
static size_t shared_stars(const char *text)
{
    size_t shared = 2;
    for (const char *line = text; line && shared > 0; line = next_line(line)) {
        size_t stars = strspn(line + strspn(line, " \t"), "*");
        shared = stars < shared ? stars : shared;
    }
    return shared;
}

/* How many blanks start the second line and every later one. */
static size_t shared_indent(const char *text)
{
    const char *second = next_line(text);
    size_t shared = second ? strspn(second, " \t") : 0;
    for (const char *line = second; line; line = next_line(line)) {
        size_t same = 0;
        while (same < shared && line[same] == second[same])
            same++;
        shared = same;
    }
    return shared;
}

struct bytes literal_doc(struct arena *arena, struct bytes token)
{
    const char *start = token.data + strlen("/**");
    const char *end = token.data + token.length - strlen("*/");
    while (start < end && (unsigned char)*start <= ' ')
        start++;
    while (start < end && (unsigned char)end[-1] <= ' ')
        end--;

    /* Lines only get shorter, so they are moved down within the copy. */
    char *text = arena_copy(arena, start, (size_t)(end - start));
    size_t stars = shared_stars(text);
    size_t indent = shared_indent(text);
    size_t length = 0;
    for (const char *line = text, *next; *line; line = next ? next : "") {
        next = next_line(line);
        if (stars > 0) {
            line += strspn(line, " \t") + stars;
            line += is_one_of(*line, " \t");
        } else if (line > text) {
            line += indent;
        }
        size_t kept = next ? (size_t)(next - line) : strlen(line);
        memmove(text + length, line, kept);
        length += kept;
    }
    text[length] = '\0';
    return (struct bytes){text, length};
}
