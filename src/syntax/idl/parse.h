/* What the files that read and write IDL share. */
#ifndef AVROLINT_SYNTAX_IDL_PARSE_H
#define AVROLINT_SYNTAX_IDL_PARSE_H

#include "syntax/syntax.h"

/* ---- The tokens of Avro IDL. Reading one has no effect, so the parser can look as far ahead as it
 * needs. What is wrong with a token is for the parser to report. */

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

/* "fields", "symbols" or "size" for a word that starts a definition; NULL for another. */
const char *definition_body_key(const char *word);

/* ---- The values of IDL's numbers, strings and doc comments, which follow Java and not JSON. Each
 * function takes a whole token, and its result belongs to the arena. */

/* The number as JSON spells it, or "NaN", "Infinity" or "-Infinity". NULL if Java rejects it. */
const char *literal_number(struct arena *arena, const char *token, enum node_kind *kind);

/* `flaw` is set to the first character that a string cannot hold, or else to NULL. */
struct bytes literal_string(struct arena *arena, struct bytes token, const char **flaw);

/* Without the stars or the indentation that its lines share. */
struct bytes literal_doc(struct arena *arena, struct bytes token);

/* ---- What the writer must know of the grammar. */

enum annotated {
    ON_PROTOCOL,
    ON_MESSAGE,
    ON_DEFINITION,
    ON_FIELD,
    ON_TYPE,
};

/* Whether a member of that object can be an annotation. IDL's own syntax sets the others. */
bool is_annotation(const struct node *object, enum annotated owner, const struct node *member);

/* `T?` puts null first, unless the field has a default that is not null. `value` may be NULL. */
bool flips_optional(const struct node *value);

#endif
