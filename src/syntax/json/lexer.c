#include "syntax/json/json.h"

#include <ctype.h>
#include <jansson.h>
#include <limits.h>

enum {
    UNICODE_ESCAPE_LENGTH = 6
};

static const char *skip_comment(const char *at)
{
    if (at[1] == '/')
        return at + strcspn(at, "\r\n");
    const char *end = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return end ? end + 2 : at;
}

const char *skip_comments(const char *at)
{
    for (const char *after; *at == '/' && (after = skip_comment(at)) != at;)
        at = after + strspn(after, " \t\r\n");
    return at;
}

/* Zero for an escape that JSON does not have. */
static size_t escape_length(const char *at)
{
    if (is_one_of(at[1], "\"\\/bfnrt"))
        return 2;
    if (at[1] != 'u')
        return 0;
    for (size_t i = 2; i < UNICODE_ESCAPE_LENGTH; i++)
        if (!isxdigit((unsigned char)at[i]))
            return 0;
    return UNICODE_ESCAPE_LENGTH;
}

/* A table costs half of the three comparisons, in the loop that sees most of every file. */
static const bool ends_plain_text[UCHAR_MAX + 1] = {
    1,         1,         1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1,         1,         1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, /* controls */
    ['"'] = 1, ['\\'] = 1};

static bool is_plain(char byte)
{
    return !ends_plain_text[(unsigned char)byte];
}

const char *scan_string(const char *at, bool *has_escapes)
{
    *has_escapes = false;
    for (at++;; at += escape_length(at)) {
        while (is_plain(at[0]) && is_plain(at[1]) && is_plain(at[2]) && is_plain(at[3]))
            at += 4;
        while (is_plain(*at))
            at++;
        if (*at != '\\' || escape_length(at) == 0)
            return at;
        *has_escapes = true;
    }
}

static const char *skip_digits(const char *at)
{
    while (is_digit(*at))
        at++;
    return at;
}

const char *scan_number(const char *at, bool *is_integer)
{
    const char *digits = at + (*at == '-');
    if (!is_digit(*digits))
        return at;
    const char *whole_end = *digits == '0' ? digits + 1 : skip_digits(digits);
    const char *end = whole_end;
    if (*end == '.' && is_digit(end[1]))
        end = skip_digits(end + 1);
    if (*end == 'e' || *end == 'E') {
        const char *exponent = end + 1 + is_one_of(end[1], "+-");
        if (is_digit(*exponent))
            end = skip_digits(exponent);
    }
    *is_integer = end == whole_end;
    return end;
}

const char *scan_word(const char *at)
{
    while (is_letter(*at) || is_digit(*at) || is_one_of(*at, "_.+-"))
        at++;
    return at;
}

static bool is_surrogate_escape(const char *at, const char *third_digits)
{
    return at[0] == '\\' && at[1] == 'u' && is_one_of(at[2], "dD") &&
           is_one_of(at[3], third_digits);
}

/* Java takes half a surrogate pair and jansson does not. */
static void replace_lone_surrogates(char *token)
{
    static const char replacement[UNICODE_ESCAPE_LENGTH] = {'\\', 'u', 'f', 'f', 'f', 'd'};
    for (char *at = token; (at = strchr(at, '\\')); at += escape_length(at)) {
        if (is_surrogate_escape(at, "89abAB") &&
            is_surrogate_escape(at + UNICODE_ESCAPE_LENGTH, "cdefCDEF"))
            at += UNICODE_ESCAPE_LENGTH;
        else if (is_surrogate_escape(at, "89abcdefABCDEF"))
            memcpy(at, replacement, sizeof replacement);
    }
}

struct bytes decode_string(struct arena *arena, struct bytes token)
{
    char *copy = arena_copy(arena, token.data, token.length);
    replace_lone_surrogates(copy);
    json_t *string = json_loadb(copy, token.length, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    if (!string)
        out_of_memory();

    /* A value is never longer than its token. */
    size_t length = json_string_length(string);
    memcpy(copy, json_string_value(string), length + 1);
    json_decref(string);
    return (struct bytes){copy, length};
}
