/* What the files that carry a change into IDL share. */
#ifndef AVROLINT_SYNTAX_IDL_CARRIER_H
#define AVROLINT_SYNTAX_IDL_CARRIER_H

#include "syntax/idl/idl.h"

/* ---- Lines up two versions of a JSON array of definitions, fields, symbols or branches. */

/* An item that was added has no `before`, and one that was removed has no `after`. */
struct aligned {
    const struct node *before, *after;
};
typedef VECTOR(struct aligned) alignment;

/* Every item of both arrays, in the order of both. Items of one name go together. Between those,
 * the rest go together by position, so that an addition never stands next to a removal. */
alignment align_items(struct arena *arena, const struct node *before, const struct node *after);

/* The same value, with its keys in the same order. NULL equals only NULL. */
bool nodes_match(const struct node *left, const struct node *right);

/* ---- What the parts that carry a change into IDL share. Of each pair of nodes, `before` is in the
 * source's JSON form, and `after` is what it must become. */

struct carrier {
    const struct source *source;
    struct editor editor; /* of the text as written */
    struct idl_writer writer;
};

/* Where the node is in the IDL. */
struct span idl_span(const struct carrier *carrier, const struct node *node);

/* The same for a field or a definition, with its doc comment. */
struct span declaration_span(const struct carrier *carrier, const struct node *node);

/* What separates a declaration from the one before it: its line break, or else a space. */
const char *gap_before(const struct carrier *carrier, const struct node *node);

/* Adds text at the end of the line, after any comment; or at the offset, if a token follows. */
void insert_after(struct carrier *carrier, uint32_t offset, const char *gap, const char *text);

/* Also removes its line, if it has that to itself. */
void remove_text(struct carrier *carrier, struct span span);

/* The one that the file's first line has. */
const char *line_end_of(const struct source *written);

void carry_field(struct carrier *carrier, const struct node *before, const struct node *after);
void carry_definition(struct carrier *carrier, const struct node *before, const struct node *after);

#endif
