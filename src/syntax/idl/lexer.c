#include "syntax/idl/parse.h"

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

/* Ctrl-Z ends a file on old systems. */
static bool is_end(const char *at, const char *text_end)
{
    return at == text_end || (*at == '\x1A' && at + 1 + strspn(at + 1, " \t\r\n") == text_end);
}

struct token token_after(struct bytes text, uint32_t offset)
{
    struct token token = {0};
    const char *at = skip_to_token(text, text.data + offset, &token);
    const char *end = at;
    if (is_end(at, text.data + text.length)) {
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
        end = scan_stray(at, text.data + text.length);
    }
    token.span = (struct span){(uint32_t)(at - text.data), (uint32_t)(end - text.data)};
    return token;
}

bool token_is(struct bytes text, struct token token, const char *spelling)
{
    const char *start = text.data + token.span.start;
    size_t length = token.span.end - token.span.start;
    return *start == *spelling && strlen(spelling) == length &&
           memcmp(start, spelling, length) == 0;
}
