/* Types as text: in words for a message, and as JSON for another file. */
#ifndef AVROLINT_SCHEMA_DESCRIBE_H
#define AVROLINT_SCHEMA_DESCRIBE_H

#include "schema/schema.h"

/* ---- Types and fields in words. Results belong to the arena or to the schema. */

/* "null or array of string", "record Address", "long (timestamp-millis)". */
const char *type_describe(struct arena *arena, const struct type *type);

/* The type as it is written, with the bodies of definitions left out, for a remedy to quote. */
const char *type_sketch(struct arena *arena, const struct type *type);

/* The names of the fields that it is written in, joined with dots; "" for NULL. */
const char *field_path(struct arena *arena, const struct field *field);

/* The path as a message gives it: with the record's name first, if the file has several. */
const char *field_label(struct arena *arena, const struct field *field);

/* The same for a field that `record` does not have. */
const char *member_path(struct arena *arena, const struct type *record, const char *name);
const char *member_label(struct arena *arena, const struct type *record, const char *name);

/* ---- Writing types as strict JSON on one line, for a place other than the file that they came
 * from. */

/* A schema that needs no other file. Each named type is defined where it is first used, so that any
 * Avro library can parse the result, and every attribute that Avro reads or stores is kept. Fails
 * if a type is unknown, or if the result would nest deeper than Avro reads. */
bool schema_write_standalone(struct buffer *out, const struct type *root);

/* An attribute of an envelope's field: more types that it may have. */
#define ENVELOPE_ALTERNATIVES "alsoAccepts"

/* Answers with the JSON to write in place of a field's type, or NULL to keep the type. */
typedef const char *type_substituter(const void *context, const struct field *field);

/* Copies fields of one record for a record in another file, as the next items of an array. The
 * types that their own file defines are copied too, and take that record's namespace. Those of
 * other files are only named. ENVELOPE_ALTERNATIVES is left out. Fails if a type is unknown. */
bool fields_write_copies(struct buffer *out, const field_list *fields, type_substituter *substitute,
                         const void *context);

/* ---- A schema as one file that a registry takes. Results belong to the arena. */

/* The named type that the schema defines, imports or uses. A short name will do if only one type
 * has it. */
const struct type *bundle_find_type(struct arena *arena, const struct schema *schema,
                                    const char *name, struct error *error);

/* What stands for the whole file: its root, or for IDL that only gathers imports, their types. */
const struct type *bundle_root(struct arena *arena, const struct schema *schema);

/* Indented JSON that needs no other file, and is safe to show in a terminal. With `only`, it has
 * just the fields on those paths and all below their ends. */
bool bundle_text(struct arena *arena, const struct type *root, const string_list *only,
                 struct buffer *out, struct error *error);

/* The records that a path of fields enters next, through unions, arrays and maps; resolved. */
type_list held_records(struct arena *arena, const struct type *type);

/* ---- Attributes that Avro ignores because they are misspelled or stand in the wrong object. */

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
