/* Writing types as strict JSON on one line, for a place other than the file that they came from. */
#ifndef AVROLINT_SCHEMA_STANDALONE_H
#define AVROLINT_SCHEMA_STANDALONE_H

#include "schema/schema.h"

/* A schema that needs no other file. Each named type is defined where it is first used, so that any
 * Avro library can parse the result, and every attribute that Avro reads or stores is kept. Fails
 * if a type is unknown, or if the result would nest deeper than Avro reads. */
bool schema_write_standalone(struct buffer *out, const struct type *root);

/* The same, for a caller that tells the user why it failed. */
bool schema_write_standalone_or_explain(struct buffer *out, const struct type *root,
                                        struct error *error);

/* How the copy of a field differs from its original. */
struct copy_options {
    const char *dropped_key; /* an attribute that fields lose */

    /* Answers with the JSON to write in place of a field's type, or NULL to keep the type. */
    const char *(*substitute)(const void *context, const struct field *field);
    const void *context;
};

/* Copies fields of one record for a record in another file, with commas between them. The types
 * that their own file defines are copied too, and take that record's namespace. Those of other
 * files are only named. Fails if a type is unknown. */
bool fields_write_copies(struct buffer *out, const field_list *fields,
                         const struct copy_options *options);

#endif
