/* When two types are the same. Named types inside them are compared by name alone, so that no
 * comparison follows a chain or a cycle. */
#ifndef AVROLINT_SCHEMA_EQUAL_H
#define AVROLINT_SCHEMA_EQUAL_H

#include "schema/schema.h"

/* As Java's Schema.equals sees two named types: docs, aliases and an enum's default are left out.
 */
bool definitions_equal(const struct type *left, const struct type *right);

/* Java's Schema.equals on whole schemas. */
bool schemas_equal(struct arena *arena, const struct type *left, const struct type *right);

/* Other names for a schema's named types, in full, and for its fields. */
struct renaming {
    const void *context;
    const char *(*type_name)(const void *context, const struct type *type);
    const char *(*field_name)(const void *context, const struct field *field);
};

/* As schemas_equal, once the right one is renamed. A NULL renaming changes nothing. */
bool schemas_equal_renamed(struct arena *arena, const struct type *left, const struct type *right,
                           const struct renaming *renaming);

/* Whether a record uses its own name before that is defined. Java finds it equal to no other. */
bool refers_ahead(const struct type *type);

/* The same kinds, short names and logical types: what a reader would call "the same type". */
bool types_alike(const struct type *left, const struct type *right);

/* Identifies a version of a schema, whatever its layout or spelling of names. Users store these,
 * so the result must never change. */
uint64_t schema_digest(const struct schema *schema);

/* The same for a type as it is used, and for a field's name, type and default. A named type counts
 * by its name alone. */
uint64_t type_digest(const struct type *type);
uint64_t field_digest(const struct field *field);

/* The same for equal definitions of a named type, whatever their docs. Nobody stores it. */
uint64_t definition_digest(const struct type *type);

#endif
