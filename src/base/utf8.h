/* UTF-8, one character at a time. */
#ifndef AVROLINT_BASE_UTF8_H
#define AVROLINT_BASE_UTF8_H

#include "base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    UTF8_INVALID = 0x110000,
    UTF8_REPLACEMENT = 0xFFFD
};

/* Decodes the character at *cursor and steps past it; an invalid byte gives UTF8_INVALID and a
 * step of one. A NUL must follow the text. */
uint32_t utf8_next(const char **cursor);

void utf8_append(struct buffer *buffer, uint32_t character);
size_t utf8_count(const char *text, size_t length);

/* The offset of the first invalid byte, or `length`. */
size_t utf8_valid_prefix(const char *text, size_t length);

/* The text with each invalid byte replaced by U+FFFD: the text itself, or a copy in the arena. */
const char *utf8_repair(struct arena *arena, const char *text);

static inline bool utf8_is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* UTF-16 writes each character from FIRST_ASTRAL on as a high and a low surrogate. */
enum {
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    FIRST_ASTRAL = 0x10000,
};

static inline bool is_surrogate(uint32_t character)
{
    return character >= HIGH_SURROGATE && character <= 0xDFFF;
}

/* The character that two UTF-16 units stand for; UTF8_INVALID if they are no surrogate pair. */
uint32_t join_surrogates(uint32_t high, uint32_t low);

#endif
