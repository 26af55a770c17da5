/* The tokens of Avro IDL. Reading one has no effect, so the parser can look as far ahead as it
 * needs. What is wrong with a token is for the parser to report. */
#ifndef AVROLINT_SOURCE_IDL_LEXER_H
#define AVROLINT_SOURCE_IDL_LEXER_H

#include "source/node.h"

enum token_kind {
    TOKEN_END,
    TOKEN_WORD,   /* a name or a keyword, with its dots and back-ticks */
    TOKEN_STRING, /* its escapes are not yet checked */
    TOKEN_NUMBER, /* anything that starts like one */
    TOKEN_MARK,   /* one character of punctuation */
    TOKEN_STRAY,  /* text that is no token, or a comment that Java misreads */
};

struct token {
    enum token_kind kind;
    struct span span;
    struct span doc; /* the last doc comment between this token and the one before; or empty */
    bool starts_line;
};

/* The first token at or after the offset. A NUL must follow the text. */
struct token token_after(struct bytes text, uint32_t offset);

/* Whether the token is spelled exactly so. A word in back-ticks is therefore no keyword. */
bool token_is(struct bytes text, struct token token, const char *spelling);

#endif
