#include "syntax/syntax.h"

#include <string.h>

enum {
    BYTE_ORDER_MARK = 0xFEFF
};

static const char UTF8_MARK[] = "\xEF\xBB\xBF";

static uint32_t read_unit(struct encoding encoding, const char *bytes)
{
    uint32_t unit = 0;
    for (unsigned i = 0; i < encoding.unit_size; i++)
        unit = unit << 8 |
               (unsigned char)bytes[encoding.is_big_endian ? i : encoding.unit_size - 1 - i];
    return unit;
}

static void write_unit(struct buffer *out, struct encoding encoding, uint32_t unit)
{
    for (unsigned i = 0; i < encoding.unit_size; i++)
        buffer_putc(out,
                    (char)(unit >> 8 * (encoding.is_big_endian ? encoding.unit_size - 1 - i : i)));
}

/* JSON starts with an ASCII character, so its zero bytes show the encoding even without a mark. */
static struct encoding detect(struct bytes bytes)
{
    static const struct encoding wide[] = {
        {.name = "UTF-32", .unit_size = 4},
        {.name = "UTF-32", .unit_size = 4, .is_big_endian = true},
        {.name = "UTF-16", .unit_size = 2},
        {.name = "UTF-16", .unit_size = 2, .is_big_endian = true},
    };
    for (size_t i = 0; i < COUNT_OF(wide); i++) {
        struct encoding encoding = wide[i];
        uint32_t first = bytes.length >= encoding.unit_size ? read_unit(encoding, bytes.data) : 0;
        encoding.has_mark = first == BYTE_ORDER_MARK;
        if (encoding.has_mark || (first > 0 && first < 0x80))
            return encoding;
    }
    bool has_mark = strncmp(bytes.data, UTF8_MARK, strlen(UTF8_MARK)) == 0;
    return (struct encoding){.name = "UTF-8", .unit_size = 1, .has_mark = has_mark};
}

static uint32_t next_character(struct encoding encoding, struct bytes bytes, size_t *offset)
{
    size_t left = bytes.length - *offset;
    const char *start = bytes.data + *offset;
    *offset += encoding.unit_size;
    if (left < encoding.unit_size)
        return UTF8_INVALID;

    uint32_t unit = read_unit(encoding, start);
    if (!is_surrogate(unit))
        return unit < UTF8_INVALID ? unit : UTF8_INVALID;
    uint32_t low = encoding.unit_size == 2 && left >= 4 ? read_unit(encoding, start + 2) : 0;
    uint32_t character = join_surrogates(unit, low);
    if (character != UTF8_INVALID)
        *offset += encoding.unit_size;
    return character;
}

static struct decoded transcode(struct arena *arena, struct encoding encoding, struct bytes bytes)
{
    struct buffer text = {.arena = arena};
    size_t first_bad = SIZE_MAX;
    for (size_t offset = 0; offset < bytes.length;) {
        uint32_t character = next_character(encoding, bytes, &offset);
        bool is_bad = character == UTF8_INVALID || (encoding.is_latin1 && character >= 0x80);
        if (is_bad && first_bad == SIZE_MAX)
            first_bad = text.length;
        utf8_append(&text, character == UTF8_INVALID ? UTF8_REPLACEMENT : character);
    }
    return (struct decoded){encoding, buffer_bytes(&text),
                            first_bad == SIZE_MAX ? text.length : first_bad};
}

struct decoded encoding_decode(struct arena *arena, struct bytes bytes)
{
    struct encoding encoding = detect(bytes);
    if (encoding.has_mark) {
        size_t mark = encoding.unit_size == 1 ? strlen(UTF8_MARK) : encoding.unit_size;
        bytes = (struct bytes){bytes.data + mark, bytes.length - mark};
    }
    if (encoding.unit_size > 1)
        return transcode(arena, encoding, bytes);

    size_t valid = utf8_valid_prefix(bytes.data, bytes.length);
    if (valid == bytes.length)
        return (struct decoded){encoding, bytes, valid};

    encoding.name = "Latin-1";
    encoding.is_latin1 = true;
    struct decoded decoded = transcode(arena, encoding, bytes);
    /* In a file that is mostly UTF-8, point at the invalid byte, and not at the first accent. */
    decoded.first_bad = transcode(arena, encoding, (struct bytes){bytes.data, valid}).text.length;
    return decoded;
}

static void write_character(struct buffer *out, struct encoding encoding, uint32_t character)
{
    if (encoding.unit_size == 2 && character >= FIRST_ASTRAL) {
        write_unit(out, encoding, HIGH_SURROGATE + ((character - FIRST_ASTRAL) >> 10));
        write_unit(out, encoding, LOW_SURROGATE + (character & 0x3FF));
    } else if (encoding.unit_size == 1 && !encoding.is_latin1) {
        utf8_append(out, character);
    } else {
        write_unit(out, encoding, character);
    }
}

struct bytes encoding_encode(struct arena *arena, struct encoding encoding, struct bytes text)
{
    struct buffer out = {.arena = arena};
    buffer_room(&out, (text.length + strlen(UTF8_MARK)) * encoding.unit_size);
    if (encoding.has_mark && encoding.unit_size == 1)
        buffer_puts(&out, UTF8_MARK);
    else if (encoding.has_mark)
        write_unit(&out, encoding, BYTE_ORDER_MARK);
    for (const char *cursor = text.data; cursor < text.data + text.length;)
        write_character(&out, encoding, utf8_next(&cursor));
    return buffer_bytes(&out);
}
