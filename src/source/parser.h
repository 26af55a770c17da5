/* JSON's grammar: turns a source's text into nodes and problems. */
#ifndef AVROLINT_SOURCE_PARSER_H
#define AVROLINT_SOURCE_PARSER_H

#include "source/source.h"

/* Carries on past a missing or surplus comma, and stops at any other mistake. Fails only on
 * nesting past the limit. */
bool parse_json(struct source *source, struct error *error);

/* Shadows each member whose key a later one repeats, and adds a problem for it. */
void mark_duplicate_keys(struct source *source, struct node *object);

#endif
