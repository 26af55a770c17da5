/* Avro IDL's grammar: turns a source's text into nodes and problems.
 *
 * The root is an object like that of an .avpr file, so that one reader serves both:
 *
 *     {"protocol": "P", "namespace": "a.b", "schema": TYPE, "imports": [{"idl": "x.avdl"}],
 *      "types": [DEFINITION, ...], "messages": {...}}
 *
 * A node's span is the text that it stands for. A key has a span only if it is an annotation. */
#ifndef AVROLINT_SOURCE_IDL_PARSER_H
#define AVROLINT_SOURCE_IDL_PARSER_H

#include "source/source.h"

/* After a mistake it carries on at the next field or declaration. Fails only past a limit. */
bool parse_idl(struct source *source, struct error *error);

#endif
