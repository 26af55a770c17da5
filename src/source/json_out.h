/* Writing JSON with jansson. The program makes jansson's allocator end the run when memory runs
 * out, so a value that is being built needs no checks. */
#ifndef AVROLINT_SOURCE_JSON_OUT_H
#define AVROLINT_SOURCE_JSON_OUT_H

#include "base/buffer.h"
#include "base/vector.h"

#include <jansson.h>

/* A new string, with U+FFFD for bytes that are not UTF-8. NULL gives NULL, for json_pack's "o*". */
json_t *json_text(const char *text);
json_t *json_texts(const string_list *list);

/* Appends the value, and releases it. No control character in it reaches a terminal unescaped. */
void json_emit(struct buffer *out, json_t *value, size_t flags);

#endif
