#include "store/registry/requests.h"

#include <stdlib.h>

enum {
    UNICODE_ESCAPE_DIGITS = 4
};

static const char BLANKS[] = " \t\f";
static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, BLANKS);
}

/* Takes what follows a backslash, and returns what follows the escape. */
static const char *put_escape(struct buffer *out, const char *at)
{
    static const char letters[] = "tnrf";
    if (*at == '\r' || *at == '\n') /* the line goes on in the next */
        return skip_blanks(at + (text_starts_with(at, "\r\n") ? 2 : 1));
    if (*at == 'u' && strspn(at + 1, "0123456789abcdefABCDEF") >= UNICODE_ESCAPE_DIGITS) {
        const char *digits = arena_copy(out->arena, at + 1, UNICODE_ESCAPE_DIGITS);
        utf8_append(out, (uint32_t)strtoul(digits, NULL, 16));
        return at + 1 + UNICODE_ESCAPE_DIGITS;
    }
    if (is_one_of(*at, letters))
        buffer_putc(out, "\t\n\r\f"[strchr(letters, *at) - letters]);
    else if (*at)
        buffer_putc(out, *at);
    return *at ? at + 1 : at;
}

/* Reads up to the first of `stops` that is not escaped. */
static char *take_text(struct arena *arena, const char **at, const char *stops)
{
    struct buffer text = {.arena = arena};
    while (**at && !is_one_of(**at, stops)) {
        if (**at == '\\')
            *at = put_escape(&text, *at + 1);
        else
            buffer_putc(&text, *(*at)++);
    }
    while (text.length > 0 && is_one_of(text.data[text.length - 1], BLANKS))
        text.length--;
    return buffer_text(&text);
}

struct table properties_parse(struct arena *arena, const char *text)
{
    struct table properties = {0};
    const char *at = text + (text_starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
    while (*(at += strspn(at, " \t\f\r\n"))) {
        if (is_one_of(*at, "#!")) {
            at += strcspn(at, "\r\n");
            continue;
        }
        const char *key = take_text(arena, &at, "=: \t\f\r\n");
        at = skip_blanks(at);
        at = skip_blanks(at + is_one_of(*at, "=:"));
        char *value = take_text(arena, &at, "\r\n");
        *table_slot(arena, &properties, key) = value;
    }
    return properties;
}
