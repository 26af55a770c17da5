#include "base/base.h"

enum {
    CLIP_KEEPS_EACH_END = 60,
    MOST_ENUMERATED = 5
};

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

int compare_caseless(const char *left, const char *right, size_t most)
{
    for (size_t i = 0; i < most; i++)
        if (folded(left[i]) != folded(right[i]) || !left[i])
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

string_list text_split(struct arena *arena, const char *text, char separator)
{
    string_list parts = {0};
    for (const char *end; (end = strchr(text, separator)); text = end + 1)
        PUSH(arena, &parts, arena_copy(arena, text, (size_t)(end - text)));
    PUSH(arena, &parts, text);
    return parts;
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
