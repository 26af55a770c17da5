/* A schema as one file that a registry takes. Results belong to the arena. */
#ifndef AVROLINT_SCHEMA_BUNDLE_H
#define AVROLINT_SCHEMA_BUNDLE_H

#include "schema/schema.h"

/* The named type that the schema defines, imports or uses. A short name will do if only one type
 * has it. */
const struct type *bundle_find_type(struct arena *arena, const struct schema *schema,
                                    const char *name, struct error *error);

/* What stands for the whole file: its root, or for IDL that only gathers imports, their types. */
const struct type *bundle_root(struct arena *arena, const struct schema *schema);

/* Indented JSON that needs no other file, and is safe to show in a terminal. */
bool bundle_text(struct arena *arena, const struct type *root, struct buffer *out,
                 struct error *error);

#endif
