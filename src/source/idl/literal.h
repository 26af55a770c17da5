/* The values of IDL's numbers, strings and doc comments, which follow Java and not JSON. Each
 * function takes a whole token, and its result belongs to the arena. */
#ifndef AVROLINT_SOURCE_IDL_LITERAL_H
#define AVROLINT_SOURCE_IDL_LITERAL_H

#include "source/node.h"

/* The number as JSON spells it, or "NaN", "Infinity" or "-Infinity". NULL if Java rejects it. */
const char *literal_number(struct arena *arena, const char *token, enum node_kind *kind);

/* `flaw` is set to the first character that a string cannot hold, or else to NULL. */
struct bytes literal_string(struct arena *arena, struct bytes token, const char **flaw);

/* Without the stars or the indentation that its lines share. */
struct bytes literal_doc(struct arena *arena, struct bytes token);

#endif
