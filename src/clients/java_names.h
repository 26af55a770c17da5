/* The names that Avro's code generator gives to a record's members. Results belong to the arena. */
#ifndef AVROLINT_CLIENTS_JAVA_NAMES_H
#define AVROLINT_CLIENTS_JAVA_NAMES_H

#include "schema/schema.h"

/* How many other fields come before this one among those whose names differ only in leading
 * underscores or the case of the first letter. The generator numbers their accessors apart. */
size_t java_twin_count(struct arena *arena, const struct field *field);

/* What follows `get`, `set`, `has` or `clear`. The suffix is "" or "Builder". */
const char *java_accessor(struct arena *arena, const struct field *field, const char *suffix);

/* Whether a field of this type is an int, a boolean or the like, and no object. */
bool java_is_primitive(const struct type *type);

/* The one type that a value has in Java, resolved: that of a union with null is the other branch.
 * NULL for another union, which is an Object. */
const struct type *java_held_type(const struct type *type);

/* The record for which a field gets a second member, a builder; or NULL. */
const struct type *java_built_record(const struct field *field);

#endif
