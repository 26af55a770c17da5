/* IDL's tokens, and what they stand for. */
#include "syntax/idl/idl.h"

#include "syntax/idl/parse.h"
#include "syntax/json/json.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

/* ---- Keywords. */

static const struct type_keyword type_keywords[] = {
    {"null", "null", NULL},
    {"boolean", "boolean", NULL},
    {"int", "int", NULL},
    {"long", "long", NULL},
    {"float", "float", NULL},
    {"double", "double", NULL},
    {"bytes", "bytes", NULL},
    {"string", "string", NULL},
    {"date", "int", "date"},
    {"time_ms", "int", "time-millis"},
    {"timestamp_ms", "long", "timestamp-millis"},
    {"local_timestamp_ms", "long", "local-timestamp-millis"},
    {"uuid", "string", "uuid"},
};

const struct type_keyword *type_keyword_named(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(type_keywords); i++)
        if (text_equal(type_keywords[i].word, word))
            return &type_keywords[i];
    return NULL;
}

const struct type_keyword *type_keyword_for(const char *primitive, const char *logical)
{
    for (size_t i = 0; i < COUNT_OF(type_keywords); i++)
        if (text_equal(type_keywords[i].primitive, primitive) &&
            text_equal(type_keywords[i].logical, logical))
            return &type_keywords[i];
    return NULL;
}

const char *definition_body_key(const char *word)
{
    if (text_equal(word, "record") || text_equal(word, "error"))
        return "fields";
    if (text_equal(word, "enum"))
        return "symbols";
    return text_equal(word, "fixed") ? "size" : NULL;
}

/* ---- Tokens. */

/* Spaces and quotes from word processors. Other characters beyond ASCII are taken into a name,
 * and the schema's parser says which of them a name cannot hold. */
static bool is_typographic(uint32_t character)
{
    return character == 0xA0 || (character >= 0x2000 && character <= 0x206F) || character == 0xFEFF;
}

static const char *scan_letters(const char *at)
{
    for (;;) {
        while (is_letter(*at) || is_digit(*at) || *at == '_')
            at++;
        const char *next = at;
        if ((unsigned char)*at < 0x80 || is_typographic(utf8_next(&next)))
            return at;
        at = next;
    }
}

/* One part of a dotted name. Like the other scanners, it returns `at` if there is none. */
static const char *scan_part(const char *at)
{
    const char *start = at + (*at == '`');
    const char *end = is_digit(*start) ? start : scan_letters(start);
    if (end == start || (*at == '`' && *end != '`'))
        return at;
    return end + (*at == '`');
}

static const char *scan_name(const char *at)
{
    const char *end = scan_part(at);
    while (end > at && (*end == '.' || *end == '-') && scan_part(end + 1) > end + 1)
        end = scan_part(end + 1);
    return end;
}

static const char *scan_numeral(const char *at)
{
    const char *start = at + is_one_of(*at, "+-");
    if (text_starts_with(start, "NaN") || text_starts_with(start, "Infinity")) {
        const char *end = start + strlen(*start == 'N' ? "NaN" : "Infinity");
        return scan_name(start) == end ? end : at;
    }
    if (!is_digit(start[*start == '.']))
        return at;
    const char *end = start;
    while (is_letter(*end) || is_digit(*end) || is_one_of(*end, "._") ||
           (is_one_of(*end, "+-") && is_one_of(end[-1], "eEpP")))
        end++;
    return end;
}

/* To the closing quote, or else to the end of the line. */
static const char *scan_quoted(const char *at)
{
    const char *end = at + 1;
    while (*end && *end != *at && !is_one_of(*end, "\r\n"))
        end += *end == '\\' && (unsigned char)end[1] >= ' ' ? 2 : 1;
    return end;
}

/* One character, or all that was evidently meant as a string or a comment. */
static const char *scan_stray(const char *at, const char *text_end)
{
    if (text_starts_with(at, "/**/"))
        return at + strlen("/**/");
    if (text_starts_with(at, "/*") || *at == '\x1A')
        return text_end;
    if (*at == '#')
        return at + strcspn(at, "\r\n");
    if (*at == '\'' && *scan_quoted(at) == '\'')
        return scan_quoted(at) + 1;
    utf8_next(&at);
    return at;
}

/* Java takes an empty comment for the start of a doc comment, if there is an end for one. */
static const char *skip_idl_comment(const char *at)
{
    if (at[1] == '/')
        return at + strcspn(at, "\r\n");
    const char *end = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return end && (end > at + 2 || !strstr(end + 1, "*/")) ? end + 2 : at;
}

static const char *skip_to_token(struct bytes text, const char *at, struct token *token)
{
    for (;;) {
        for (; *at == ' ' || is_one_of(*at, "\n\r\t\f"); at++)
            token->starts_line |= *at == '\n' || *at == '\r';
        const char *end = *at == '/' ? skip_idl_comment(at) : at;
        if (end == at)
            return at;
        if (at[1] == '*' && at[2] == '*' && at[3] != '/')
            token->doc = (struct span){(uint32_t)(at - text.data), (uint32_t)(end - text.data)};
        at = end;
    }
}

struct token token_after(struct bytes text, uint32_t offset)
{
    struct token token = {0};
    const char *at = skip_to_token(text, text.data + offset, &token);
    const char *end = at;
    const char *text_end = text.data + text.length;
    /* Ctrl-Z ends a file on old systems. */
    if (at == text_end || (*at == '\x1A' && at + 1 + strspn(at + 1, " \t\r\n") == text_end)) {
        token.kind = TOKEN_END;
    } else if (is_one_of(*at, "(){}[]<>:;,@=?")) {
        token.kind = TOKEN_MARK;
        end++;
    } else if (*at == '"') {
        end = scan_quoted(at);
        token.kind = *end == '"' ? TOKEN_STRING : TOKEN_STRAY;
        end += *end == '"';
    } else if ((end = scan_numeral(at)) > at) {
        token.kind = TOKEN_NUMBER;
    } else if ((end = scan_name(at)) > at) {
        token.kind = TOKEN_WORD;
    } else {
        token.kind = TOKEN_STRAY;
        end = scan_stray(at, text_end);
    }
    token.span = (struct span){(uint32_t)(at - text.data), (uint32_t)(end - text.data)};
    return token;
}

/* ---- Numbers, strings and doc comments. */

enum {
    UNICODE_DIGITS = 4
};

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
    if (is_real)
        return spell_real(arena, token);
    char *end;
    errno = 0;
    long long value = strtoll(token, &end, 0);
    bool is_valid = errno == 0 && *token != '+' && !end[is_one_of(*end, "lL")];
    return is_valid ? arena_printf(arena, "%lld", value) : NULL;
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
    uint32_t unit = take_digits(cursor, UNICODE_DIGITS, "0123456789abcdefABCDEF", 16);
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

    const char *text = arena_copy(arena, start, (size_t)(end - start));
    size_t stars = shared_stars(text);
    size_t indent = shared_indent(text);
    struct buffer doc = {.arena = arena};
    for (const char *line = text, *next; line; line = next) {
        next = next_line(line);
        if (stars > 0) {
            line += strspn(line, " \t") + stars;
            line += is_one_of(*line, " \t");
        } else if (line > text) {
            line += indent;
        }
        buffer_append(&doc, line, next ? (size_t)(next - line) : strlen(line));
    }
    return buffer_bytes(&doc);
}
