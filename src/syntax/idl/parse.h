/* What the files of the IDL parser share. */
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

/* Whether the token is spelled exactly so. A word in back-ticks is therefore no keyword. */
bool token_is(struct bytes text, struct token token, const char *spelling);

/* ---- The values of IDL's numbers, strings and doc comments, which follow Java and not JSON. Each
 * function takes a whole token, and its result belongs to the arena. */

/* The number as JSON spells it, or "NaN", "Infinity" or "-Infinity". NULL if Java rejects it. */
const char *literal_number(struct arena *arena, const char *token, enum node_kind *kind);

/* `flaw` is set to the first character that a string cannot hold, or else to NULL. */
struct bytes literal_string(struct arena *arena, struct bytes token, const char **flaw);

/* Without the stars or the indentation that its lines share. */
struct bytes literal_doc(struct arena *arena, struct bytes token);

/* ---- The parser's state. A function that parses something returns NULL or
 * false after it has reported a mistake; the loop over fields or declarations then calls `recover`.
 */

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

    bool is_lost;      /* a mistake is being skipped, and what follows from it is not reported */
    bool lacks_brace;  /* a record was reported as unclosed, so the file's end will not be */
    unsigned mistakes; /* those that have no sure repair */
    unsigned open_braces;

    unsigned depth;
    size_t size; /* no more than the nodes take as JSON */
    const char *passed_limit;
    uint32_t passed_at;
};

/* ---- Stepping through the tokens. */

void advance_token(struct idl_parser *parser);
struct token peek_token(const struct idl_parser *parser, unsigned distance);
bool is_ahead(const struct idl_parser *parser, unsigned distance, const char *spelling);
bool is_at(const struct idl_parser *parser, const char *spelling);
bool take(struct idl_parser *parser, const char *spelling);
struct bytes spanned_text(const struct idl_parser *parser, struct span span);

/* A copy of the token that the parser is at. */
const char *token_text(const struct idl_parser *parser);

/* `where` ends the sentence "expected `(` ...". */
bool expect(struct idl_parser *parser, const char *mark, const char *where);
bool expect_semicolon(struct idl_parser *parser, const char *where);
struct node *expect_name(struct idl_parser *parser, const char *what);

/* Parses items with commas between them, and then `closer`. The opening mark is already taken. */
typedef bool item_parser(struct idl_parser *parser, struct builder *list);
bool parse_items(struct idl_parser *parser, struct builder *list, item_parser *parse_item,
                 const char *closer);

/* Every function that may call itself goes one level deeper, and comes back with `depth--`. */
bool descend(struct idl_parser *parser);
void count_size(struct idl_parser *parser, size_t size);

/* ---- Mistakes. */

/* A mistake that the parser cannot read on from. */
PRINTF_LIKE(3, 4)
struct problem *give_up_at(struct idl_parser *parser, struct span span, const char *format, ...);
bool unexpected(struct idl_parser *parser, const char *expected);

/* A mistake in the syntax that leaves the parser able to go on. */
struct problem *guess_past(struct idl_parser *parser, struct span span, const char *message,
                           const char *help);

/* The same, where replacing the span is the one right repair. */
void mend(struct idl_parser *parser, struct span span, const char *message,
          const char *replacement);

void report_stray_token(struct idl_parser *parser, struct token stray);

/* Skips to the next field or declaration of the body that so many braces are open in. */
void recover(struct idl_parser *parser, unsigned open_braces, bool in_record);

/* ---- Making nodes. */

struct node *new_scalar(struct idl_parser *parser, enum node_kind kind, struct span span,
                        struct bytes text);
struct node *new_word(struct idl_parser *parser, struct span span, const char *word);
struct builder new_container(struct idl_parser *parser, enum node_kind kind, struct span span);

/* A node that shares the children of another, to stand in a second place. */
struct node *new_copy(struct idl_parser *parser, const struct node *node);

/* Ends a container's span at the token that was taken last. */
struct node *finish(const struct idl_parser *parser, const struct builder *builder);

/* These do nothing with a NULL value, and return false for it. */
bool add_child(struct builder *builder, struct node *value);
bool add_member(struct idl_parser *parser, struct builder *object, const char *key,
                struct node *value);
void add_doc(struct idl_parser *parser, struct builder *object, struct span comment);

/* ---- Values. */

struct node *parse_idl_value(struct idl_parser *parser);
struct node *parse_idl_string(struct idl_parser *parser, const char *what);

/* A fixed's size, or a decimal's precision or scale. */
struct node *parse_size(struct idl_parser *parser, const char *what);

/* ---- Annotations. */

enum annotated {
    ON_PROTOCOL,
    ON_MESSAGE,
    ON_DEFINITION,
    ON_FIELD,
    ON_TYPE,
};

/* An object with a member for each annotation, which may be none. */
struct node *parse_annotations(struct idl_parser *parser);

/* Moves the annotations into the object, and reports those that it cannot have. */
void annotate(struct idl_parser *parser, struct builder *object, enum annotated owner,
              struct node *annotations);

/* Reports annotations that Java throws away. */
void drop_annotations(struct idl_parser *parser, const struct node *annotations, const char *place,
                      const char *help);

/* ---- Types. */

struct node *parse_idl_type(struct idl_parser *parser);

/* Whether the type is written `T?`. */
bool is_optional(const struct idl_parser *parser, const struct node *type);

/* Whether a record, an error, an enum or a fixed starts here, its annotations aside. */
bool starts_definition(const struct idl_parser *parser);

#endif
