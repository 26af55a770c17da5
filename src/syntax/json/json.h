/* JSON's tokens and grammar. */
#ifndef AVROLINT_SYNTAX_JSON_JSON_H
#define AVROLINT_SYNTAX_JSON_JSON_H

#include "syntax/syntax.h"

#include <stdbool.h>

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

/* The longest number at that place, which may be empty. */
const char *scan_number(const char *at, bool *is_integer);

/* Letters, digits and the punctuation of names and numbers. */
const char *scan_word(const char *at);

/* The value of a valid string token, quotes included. It belongs to the arena. */
struct bytes decode_string(struct arena *arena, struct bytes token);

/* ---- JSON's grammar: turns a source's text into nodes and problems. */

/* Carries on past a missing or surplus comma, and stops at any other mistake. Fails only on
 * nesting past the limit. */
bool parse_json(struct source *source, struct error *error);

/* Shadows each member whose key a later one repeats, and adds a problem for it. */
void mark_duplicate_keys(struct source *source, struct node *object);

/* ---- Works out what the author of broken JSON did, and adds it to the source's problems. */

enum expectation {
    EXPECT_VALUE,
    EXPECT_KEY,
    EXPECT_COLON,
    EXPECT_SEPARATOR,
    EXPECT_END,
};

/* `open` is the container that the parser was in, where that is known. */
void report_syntax_error(struct source *source, const char *at, enum expectation expected,
                         const struct node *open);

/* The string that starts at `quote` cannot go on at `at`. */
void report_bad_string(struct source *source, const char *quote, const char *at);

#endif
