/* Small questions about strings. Results are the argument itself or belong to the arena. */
#ifndef AVROLINT_BASE_TEXT_H
#define AVROLINT_BASE_TEXT_H

#include "base/buffer.h"
#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* NULL equals only NULL. */
static inline bool text_equal(const char *left, const char *right)
{
    return left == right || (left && right && *left == *right && strcmp(left, right) == 0);
}

/* ASCII only, whatever the locale. */
static inline bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline bool is_letter(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

static inline bool is_one_of(char byte, const char *set)
{
    return byte != '\0' && strchr(set, byte);
}

static inline bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix);

/* Whether `words`, which ends with NULL, holds the text. */
bool text_is_among(const char *text, const char *const *words);

/* NULL if the text does not end so. */
const char *text_without_suffix(struct arena *arena, const char *text, const char *suffix);

/* What follows the last separator, or all of the text. */
const char *text_after_last(const char *text, char separator);

string_list text_split(struct arena *arena, const char *text, char separator);
const char *text_replace(struct arena *arena, const char *text, const char *from, const char *to);

/* Short enough for a message, with an ellipsis in the middle if it had to be cut. */
const char *text_clip(struct arena *arena, const char *text);

/* "`a`, `b` and `c`", or "`a`, `b`, `c` and 7 more". */
const char *text_enumerate(struct arena *arena, const string_list *words);

/* "" for one, else "s". */
const char *plural(size_t count);

/* Whether a terminal would act on this character beyond ASCII, and not show it. */
bool is_invisible_command(uint32_t character);

/* Appends text with what a terminal would act on, and bytes that are not UTF-8, spelled out. */
void buffer_put_visible(struct buffer *buffer, const char *text);

/* The same, but tabs and line feeds stay as they are, and carriage returns and NULs are left out.
 * A NUL must follow the text. */
void buffer_put_lines_visible(struct buffer *buffer, struct bytes text);

/* One word for a shell, for a command that a message offers. */
const char *shell_quote(struct arena *arena, const char *text);

#endif
