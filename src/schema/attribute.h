/* Attributes that Avro ignores because they are misspelled or stand in the wrong object. */
#ifndef AVROLINT_SCHEMA_ATTRIBUTE_H
#define AVROLINT_SCHEMA_ATTRIBUTE_H

#include "schema/schema.h"

/* An attribute of an envelope's field: more types that it may have. */
#define ENVELOPE_ALTERNATIVES "alsoAccepts"

/* The key that a member was meant to have, if its own is a slip for one that the object lacks. */
const char *field_key_meant(const struct field *field, const struct node *member);
const char *type_key_meant(const struct type *type, const struct node *member);

/* An attribute, and the JSON object that holds it. */
struct attribute {
    const struct node *value;
    const struct node *object;
};

/* What was meant as the default of a field that has none: a misspelled key, or "default" inside its
 * type. The value is NULL if there is no such thing. */
struct attribute stray_default(const struct field *field);

/* Whether a type's "default" is one that Avro ignores. */
bool type_ignores_default(const struct type *type);

/* Whether the author asked for this logical type at this place, in a way that Avro ignores. */
bool logical_was_intended(const struct type *type, struct logical logical);

#endif
