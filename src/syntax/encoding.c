#include "syntax/syntax.h"

/* A longer mark comes before one that it starts with. Every file matches the last. */
static const struct encoding encodings[] = {
    {{"UTF-32LE", 4}, {"\xFF\xFE\0\0", 4}}, {{"UTF-32BE", 4}, {"\0\0\xFE\xFF", 4}},
    {{"UTF-16LE", 2}, {"\xFF\xFE", 2}},     {{"UTF-16BE", 2}, {"\xFE\xFF", 2}},
    {{"UTF-8", 1}, {"\xEF\xBB\xBF", 3}},    {{"UTF-8", 1}, {"", 0}},
};

static bool starts_with(struct bytes bytes, struct bytes mark)
{
    return bytes.length >= mark.length && memcmp(bytes.data, mark.data, mark.length) == 0;
}

struct decoded encoding_decode(struct arena *arena, struct bytes bytes)
{
    const struct encoding *encoding = encodings;
    while (!starts_with(bytes, encoding->mark))
        encoding++;
    struct bytes rest = {bytes.data + encoding->mark.length, bytes.length - encoding->mark.length};
    if (encoding->charset.unit_size == 1) {
        size_t valid = utf8_valid_prefix(rest.data, rest.length);
        return (struct decoded){
            *encoding, valid == rest.length ? rest : utf8_repair_bytes(arena, rest), valid};
    }

    struct buffer text = {.arena = arena};
    bool is_valid = charset_decode(encoding->charset, rest, &text);
    const char *replaced = strstr(buffer_text(&text), UTF8_REPLACEMENT_TEXT);
    size_t first_bad = is_valid ? text.length : replaced ? (size_t)(replaced - text.data) : 0;
    return (struct decoded){*encoding, buffer_bytes(&text), first_bad};
}

struct bytes encoding_encode(struct arena *arena, struct encoding encoding, struct bytes text)
{
    if (encoding.mark.length == 0)
        return text;
    struct buffer out = {.arena = arena};
    buffer_append(&out, encoding.mark.data, encoding.mark.length);
    if (encoding.charset.unit_size == 1)
        buffer_append(&out, text.data, text.length);
    else
        charset_encode(encoding.charset, text, &out);
    return buffer_bytes(&out);
}
