/* Schemas that arrive inside something else: a schema registry's reply, or an Avro data file. */
#ifndef AVROLINT_ORIGIN_WRAPPER_H
#define AVROLINT_ORIGIN_WRAPPER_H

#include "origin/file.h"

/* Sets the file's content to the schema in `bytes`, which are the arena's. A file that was wrapped
 * loses its location, since a fix cannot be written back into the wrapper. Fails on a wrapper that
 * holds no Avro schema. */
bool file_unwrap(struct arena *arena, struct file *file, struct bytes bytes, struct error *error);

/* Whether these bytes are a registry's reply, be it a schema or an error. */
bool is_registry_reply(struct bytes bytes);

#endif
