#include "base/base.h"

#include <string.h>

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
