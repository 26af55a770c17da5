/* Lines up two versions of a JSON array of definitions, fields, symbols or branches. */
#ifndef AVROLINT_SOURCE_IDL_ALIGN_H
#define AVROLINT_SOURCE_IDL_ALIGN_H

#include "base/vector.h"
#include "source/node.h"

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

#endif
