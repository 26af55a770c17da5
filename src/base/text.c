/* Text, and how it is shown. */
#include "base/base.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

/* ---- UTF-8. */

uint32_t utf8_next(const char **cursor)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const char *start = (*cursor)++;
    uint32_t lead = (unsigned char)*start;
    if (lead < 0x80)
        return lead;
    if (lead < 0xC0 || lead > 0xF4)
        return UTF8_INVALID;

    unsigned extra = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    uint32_t character = lead & (0x3FU >> extra);
    for (unsigned i = 1; i <= extra; i++) {
        if (!utf8_is_continuation(start[i]))
            return UTF8_INVALID;
        character = character << 6 | ((unsigned char)start[i] & 0x3FU);
    }
    if (character < smallest[extra] || character >= UTF8_INVALID || is_surrogate(character))
        return UTF8_INVALID;
    *cursor += extra;
    return character;
}

void utf8_append(struct buffer *buffer, uint32_t character)
{
    static const uint32_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned extra = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    buffer_putc(buffer, (char)(lead[extra] | character >> (6 * extra)));
    while (extra-- > 0)
        buffer_putc(buffer, (char)(0x80 | (character >> (6 * extra) & 0x3F)));
}

/* How many bytes at the start are ASCII. Most texts have no others, so it takes sixteen at once. */
static size_t ascii_prefix(const char *text, size_t length)
{
    size_t count = 0;
    for (uint64_t words[2]; length - count >= sizeof words; count += sizeof words) {
        memcpy(words, text + count, sizeof words);
        if ((words[0] | words[1]) & UINT64_C(0x8080808080808080))
            break;
    }
    while (count < length && (unsigned char)text[count] < 0x80)
        count++;
    return count;
}

size_t utf8_count(const char *text, size_t length)
{
    size_t count = ascii_prefix(text, length);
    for (size_t i = count; i < length; i++)
        count += !utf8_is_continuation(text[i]);
    return count;
}

size_t utf8_valid_prefix(const char *text, size_t length)
{
    const char *cursor = text;
    while (cursor < text + length) {
        size_t offset = (size_t)(cursor - text);
        if ((unsigned char)*cursor < 0x80)
            cursor += ascii_prefix(cursor, length - offset);
        else if (utf8_next(&cursor) == UTF8_INVALID)
            return offset;
    }
    return length;
}

struct bytes utf8_repair_bytes(struct arena *arena, struct bytes text)
{
    if (utf8_valid_prefix(text.data, text.length) == text.length)
        return text;

    struct buffer repaired = {.arena = arena};
    for (const char *cursor = text.data; cursor < text.data + text.length;) {
        uint32_t character = utf8_next(&cursor);
        utf8_append(&repaired, character == UTF8_INVALID ? UTF8_REPLACEMENT : character);
    }
    return buffer_bytes(&repaired);
}

const char *utf8_repair(struct arena *arena, const char *text)
{
    return utf8_repair_bytes(arena, bytes_of(text)).data;
}

uint32_t join_surrogates(uint32_t high, uint32_t low)
{
    if (!is_surrogate(high) || high >= LOW_SURROGATE || !is_surrogate(low) || low < LOW_SURROGATE)
        return UTF8_INVALID;
    return FIRST_ASTRAL + ((high - HIGH_SURROGATE) << 10) + (low - LOW_SURROGATE);
}

/* ---- Strings. */

enum {
    CLIP_KEEPS_EACH_END = 60,
    MOST_ENUMERATED = 5
};

/* False if the format takes anything but strings, or if the result does not fit. */
static bool join_strings(char *out, size_t size, size_t *length, const char *format,
                         va_list arguments)
{
    for (*length = 0; *format;) {
        bool is_conversion = *format == '%';
        if (is_conversion && format[1] != 's')
            return false;
        const char *piece = is_conversion ? va_arg(arguments, const char *) : format;
        if (!piece)
            return false;
        size_t count = is_conversion ? strlen(piece) : strcspn(piece, "%");
        if (count >= size - *length)
            return false;
        memcpy(out + *length, piece, count);
        *length += count;
        format += is_conversion ? strlen("%s") : count;
    }
    out[*length] = '\0';
    return true;
}

/* Most formats only join strings, for which vsnprintf takes several times as long. */
size_t text_vformat(char *out, size_t size, const char *format, va_list arguments)
{
    size_t joined;
    va_list copy;
    va_copy(copy, arguments);
    bool is_joined = join_strings(out, size, &joined, format, copy);
    va_end(copy);
    if (is_joined)
        return joined;

    va_copy(copy, arguments);
    int length = vsnprintf(out, size, format, copy);
    va_end(copy);
    if (length < 0)
        out_of_memory();
    return (size_t)length;
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

static int folded(char byte)
{
    return is_letter(byte) ? byte | ('a' - 'A') : (unsigned char)byte;
}

const char *text_in_lower_case(struct arena *arena, const char *text)
{
    char *lower = arena_strdup(arena, text);
    for (char *at = lower; *at; at++)
        *at = (char)folded(*at);
    return lower;
}

int compare_caseless(const char *left, const char *right, size_t most)
{
    for (size_t i = 0; i < most; i++)
        if (!left[i] || (left[i] != right[i] && folded(left[i]) != folded(right[i])))
            return folded(left[i]) - folded(right[i]);
    return 0;
}

bool text_equal_caseless(const char *left, const char *right)
{
    return compare_caseless(left, right, SIZE_MAX) == 0;
}

bool text_starts_caseless(const char *text, const char *prefix)
{
    return compare_caseless(text, prefix, strlen(prefix)) == 0;
}

bool text_is_among(const char *text, const char *const *words)
{
    for (; *words; words++)
        if (text_equal(text, *words))
            return true;
    return false;
}

const char *text_without_suffix(struct arena *arena, const char *text, const char *suffix)
{
    if (!text_ends_with(text, suffix))
        return NULL;
    return arena_copy(arena, text, strlen(text) - strlen(suffix));
}

const char *text_after_last(const char *text, char separator)
{
    const char *last = strrchr(text, separator);
    return last ? last + 1 : text;
}

const char *text_before_last(struct arena *arena, const char *text, char separator)
{
    const char *end = text ? strrchr(text, separator) : NULL;
    return end ? arena_copy(arena, text, (size_t)(end - text)) : NULL;
}

string_list text_split(struct arena *arena, const char *text, char separator)
{
    string_list parts = {0};
    for (const char *end; (end = strchr(text, separator)); text = end + 1)
        PUSH(arena, &parts, arena_copy(arena, text, (size_t)(end - text)));
    PUSH(arena, &parts, text);
    return parts;
}

const char *text_join(struct arena *arena, const string_list *parts, const char *separator)
{
    struct buffer text = {.arena = arena};
    for (size_t i = 0; i < parts->count; i++) {
        buffer_puts(&text, i > 0 ? separator : "");
        buffer_puts(&text, parts->items[i]);
    }
    return buffer_text(&text);
}

const char *text_replace(struct arena *arena, const char *text, const char *from, const char *to)
{
    struct buffer result = {.arena = arena};
    for (const char *match; (match = strstr(text, from)); text = match + strlen(from)) {
        buffer_append(&result, text, (size_t)(match - text));
        buffer_puts(&result, to);
    }
    buffer_puts(&result, text);
    return buffer_text(&result);
}

const char *text_clip(struct arena *arena, const char *text)
{
    size_t length = strlen(text);
    if (length <= (size_t)CLIP_KEEPS_EACH_END * 2 + strlen("…"))
        return text;

    int head = CLIP_KEEPS_EACH_END;
    while (head > 0 && utf8_is_continuation(text[head]))
        head--;
    const char *tail = text + length - CLIP_KEEPS_EACH_END;
    while (utf8_is_continuation(*tail))
        tail++;
    return arena_printf(arena, "%.*s…%s", head, text, tail);
}

const char *text_enumerate(struct arena *arena, const string_list *words)
{
    struct buffer list = {.arena = arena};
    size_t shown = words->count > MOST_ENUMERATED ? MOST_ENUMERATED - 1 : words->count;
    for (size_t i = 0; i < shown; i++) {
        const char *separator = i == 0 ? "" : i + 1 == words->count ? " and " : ", ";
        buffer_printf(&list, "%s`%s`", separator, text_clip(arena, words->items[i]));
    }
    if (shown < words->count)
        buffer_printf(&list, " and %zu more", words->count - shown);
    return buffer_text(&list);
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* C1 controls start escape sequences too, and bidirectional overrides reorder a line. */
bool is_invisible_command(uint32_t character)
{
    return (character >= 0x80 && character < 0xA0) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069) || character == 0xFFFE ||
           character == 0xFFFF;
}

void buffer_put_visible(struct buffer *buffer, const char *text)
{
    const char *unwritten = text;
    while (*text) {
        if (*text >= ' ' && *text <= '~') {
            text++;
            continue;
        }
        const char *start = text;
        uint32_t character = utf8_next(&text);
        bool is_raw_byte = character < ' ' || character == 0x7F || character == UTF8_INVALID;
        if (!is_raw_byte && !is_invisible_command(character))
            continue;

        buffer_append(buffer, unwritten, (size_t)(start - unwritten));
        unwritten = text;
        if (is_raw_byte)
            buffer_printf(buffer, "\\x%02x", (unsigned)(unsigned char)*start);
        else
            buffer_printf(buffer, "\\u%04x", (unsigned)character);
    }
    buffer_append(buffer, unwritten, (size_t)(text - unwritten));
}

void buffer_put_lines_visible(struct buffer *buffer, struct bytes text)
{
    for (const char *at = text.data; at < text.data + text.length; at++) {
        size_t plain = strcspn(at, "\t\r\n");
        buffer_put_visible(buffer, arena_copy(buffer->arena, at, plain));
        at += plain;
        if (is_one_of(*at, "\t\n"))
            buffer_putc(buffer, *at);
    }
}

/* ---- Errors. */

void error_set(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->help[0] = '\0';
}

void error_set_help(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->help, sizeof error->help, format, arguments);
    va_end(arguments);
}

/* ---- The escapes of a URI. */

const char *percent_encode(struct arena *arena, const char *text, const char *safe_marks)
{
    struct buffer encoded = {.arena = arena};
    for (const char *at = text; *at; at++) {
        if (is_letter(*at) || is_digit(*at) || is_one_of(*at, safe_marks))
            buffer_putc(&encoded, *at);
        else
            buffer_printf(&encoded, "%%%02X", (unsigned char)*at);
    }
    return buffer_text(&encoded);
}

const char *percent_decode(struct arena *arena, const char *start, const char *end)
{
    struct buffer decoded = {.arena = arena};
    for (const char *at = start; at < end; at++) {
        bool may_be_escape = *at == '%' && end - at > 2 && isxdigit((unsigned char)at[1]) &&
                             isxdigit((unsigned char)at[2]);
        long byte = may_be_escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : 0;
        buffer_putc(&decoded, (char)(byte ? byte : *at));
        at += byte ? 2 : 0;
    }
    return buffer_text(&decoded);
}
