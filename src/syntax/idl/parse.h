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

/* Each keyword may also serve as a name. */
bool is_idl_keyword(const char *word);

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

/* ---- The parser. When it gives up at a mistake, it is stuck: it sees the end of the file, adds no
 * members and reports nothing. Each rule of the grammar thus runs to its end without checks, until
 * the loop over fields or declarations calls `recover`. */

/* An array or an object that is being filled. */
struct builder {
    struct node *node, *last;
};

struct idl_parser {
    struct source *source;
    struct arena *arena;
    struct token token;
    uint32_t previous_end; /* of the token before it */
    const char *space;     /* the namespace in force */
    struct builder imports, types, messages;

    bool is_stuck;
    struct token stuck_at;
    bool is_lost;      /* after a mistake, so that those which follow from it are not reported */
    bool lacks_brace;  /* a record was reported as unclosed, so the file's end will not be */
    unsigned mistakes; /* those that have no sure repair */
    unsigned open_braces;

    unsigned depth;
    size_t size; /* no more than the nodes take as JSON */
    struct error *error;
    bool is_past_limit;
};

/* ---- Stepping through the tokens. */

void advance_token(struct idl_parser *parser);
struct token peek_token(const struct idl_parser *parser, unsigned distance);

/* Whether the token is spelled exactly so. A word in back-ticks is therefore no keyword. */
bool is_ahead(const struct idl_parser *parser, unsigned distance, const char *spelling);
bool is_at(const struct idl_parser *parser, const char *spelling);
bool take(struct idl_parser *parser, const char *spelling);

/* A copy of the token that the parser is at. */
const char *token_text(const struct idl_parser *parser);

/* `where` ends the sentence "expected `(` ...". */
void expect(struct idl_parser *parser, const char *mark, const char *where);
void expect_semicolon(struct idl_parser *parser, const char *where);
struct node *expect_name(struct idl_parser *parser, const char *what);

/* Parses items with commas between them, and then `closer`. The opening mark is already taken. */
typedef struct node *item_parser(struct idl_parser *parser);
struct node *parse_items(struct idl_parser *parser, struct builder list, item_parser *parse_item,
                         const char *closer);

/* Every function that may call itself goes one level deeper, and comes back with `depth--`. */
void descend(struct idl_parser *parser);
void count_size(struct idl_parser *parser, size_t size);

/* ---- Mistakes. */

/* A problem of any kind. One in the syntax is a mistake that the parser reads on from. */
struct problem *note(struct idl_parser *parser, enum problem_kind kind, struct span span,
                     const char *message, const char *help);

/* The same, where replacing the span is the one right repair. */
void mend(struct idl_parser *parser, struct span span, const char *message,
          const char *replacement);

/* These leave the parser stuck. */
void give_up(struct idl_parser *parser, struct span span, const char *message, const char *help);
void unexpected(struct idl_parser *parser, const char *expected);

/* Goes back to where the parser got stuck; false if it did not. */
bool resume(struct idl_parser *parser);

/* Also skips to the next field or declaration of the body that so many braces are open in. */
void recover(struct idl_parser *parser, unsigned open_braces, bool in_record);

/* Whether a record, an error, an enum or a fixed starts here, its annotations aside. */
bool starts_definition(const struct idl_parser *parser);

/* ---- Making nodes. */

struct node *new_scalar(struct idl_parser *parser, enum node_kind kind, struct span span,
                        struct bytes text);
struct node *new_word(struct idl_parser *parser, struct span span, const char *word);
struct builder new_container(struct idl_parser *parser, enum node_kind kind, struct span span);

/* A scalar that stands for the token that the parser is at. */
struct node *take_scalar(struct idl_parser *parser, enum node_kind kind, struct bytes text);

/* A node that shares the children of another, to stand in a second place. */
struct node *new_copy(struct idl_parser *parser, const struct node *node);

/* Ends a container's span at the token that was taken last. */
struct node *finish(const struct idl_parser *parser, const struct builder *builder);

/* These do nothing with NULL. */
void add_child(struct builder *builder, struct node *value);
void add_member(struct idl_parser *parser, struct builder *object, const char *key,
                struct node *value);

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
