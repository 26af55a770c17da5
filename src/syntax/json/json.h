/* JSON's tokens and grammar. */
#ifndef AVROLINT_SYNTAX_JSON_JSON_H
#define AVROLINT_SYNTAX_JSON_JSON_H

#include "syntax/syntax.h"

/* ---- JSON's tokens, as Avro Java reads them. Each function takes a place in a text that ends with
 * a NUL, and returns the place after what it read. */

/* Comments, and the white space after each. It stops at a comment that never ends. */
const char *skip_comments(const char *at);

/* White space and comments. It is inline since it runs between any two tokens. */
static inline const char *skip_blanks(const char *at)
{
    while ((unsigned char)*at <= ' ') {
        if (*at != ' ' && *at != '\n' && *at != '\t' && *at != '\r')
            return at;
        for (at++; at[0] == ' ' && at[1] == ' ';)
            at += 2;
    }
    return *at == '/' ? skip_comments(at) : at;
}

/* From an opening quote to the closing quote, or to what is not allowed in a string. */
const char *scan_string(const char *at, bool *has_escapes);

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* The first byte is the lowest, on any machine. Compilers make one load of it. */
static inline uint64_t eight_bytes(const char *at)
{
    const unsigned char *bytes = (const unsigned char *)at;
    return bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
           (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
           (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

/* scan_string for the loops that see every string of every file. It takes eight bytes at a time up
 * to `end`, so that the processor need not guess how long each string is. */
static inline const char *scan_string_until(const char *start, const char *end, bool *has_escapes)
{
    for (const char *at = start + 1; end - at >= 8; at += 8) {
        /* A subtraction borrows from a byte's top bit if that is a quote, a backslash or a control.
         */
        uint64_t word = eight_bytes(at);
        uint64_t stops = ((word ^ EACH_BYTE('"')) - EACH_BYTE(1)) |
                         ((word ^ EACH_BYTE('\\')) - EACH_BYTE(1)) | (word - EACH_BYTE(' '));
        stops &= ~word & EACH_BYTE(0x80);
        if (!stops)
            continue;
        at += __builtin_ctzll(stops) / 8;
        if (*at != '"')
            break;
        *has_escapes = false;
        return at;
    }
    return scan_string(start, has_escapes);
}

/* The longest number at that place, which may be empty. */
const char *scan_number(const char *at, bool *is_integer);

/* Letters, digits and the punctuation of names and numbers. */
const char *scan_word(const char *at);

/* ---- JSON's grammar: turns a source's text into nodes and problems. */

/* Carries on past a missing or surplus comma, and stops at any other mistake. Fails only on
 * nesting past the limit. */
bool parse_json(struct source *source, struct error *error);

/* Shadows each member whose key a later one repeats, and adds a problem for it. */
void mark_duplicate_keys(struct source *source, struct node *object);

/* ---- Writing JSON. */

struct json_style {
    const char *colon, *space;
    const char *indent; /* one level; NULL to keep everything on one line */
    bool objects_span_lines;
    const char *const *bare_words; /* strings to write without quotes, ending with NULL; or NULL */
    size_t limit;                  /* the length of output after which to give up; 0 for none */
};

#define ONE_LINE ((struct json_style){.colon = ": ", .space = " "})

/* `line_break` is what starts the value's own line. */
void node_write_in_style(struct buffer *out, const struct node *node,
                         const struct json_style *style, const char *line_break);

#endif
