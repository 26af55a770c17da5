/* Writes the JSON of types and fields as IDL, in the style of one file. The text belongs to the
 * writer's arena. */
#ifndef AVROLINT_SOURCE_IDL_WRITER_H
#define AVROLINT_SOURCE_IDL_WRITER_H

#include "source/source.h"

struct idl_writer {
    struct arena *arena;
    const struct source *source;
    const char *file_space;
    const char *space; /* of the record that is written into */

    /* What starts a line at the level of the definitions, and what a level adds to that. Without
     * a line break, a definition takes one line and has no docs. */
    const char *line_break, *indent;

    /* IDL defines no type where it is used. These are the definitions that were written as just
     * their names, each after those that it uses. */
    string_list hoisted;
    bool has_failed; /* IDL cannot say something */
};

/* A writer for one line. */
struct idl_writer idl_writer_for(struct arena *arena, const struct source *source);

/* The namespace of a definition or a protocol that stands where `outer` is in force. */
const char *idl_space_of(struct arena *arena, const struct node *object, const char *outer);

const char *idl_name(struct idl_writer *writer, const char *name);
const char *idl_annotation(struct idl_writer *writer, const struct node *member);
const char *idl_doc(struct idl_writer *writer, const struct node *doc, const char *line_break);

/* `type` is that of the field whose default the value is; or NULL. */
const char *idl_value(struct idl_writer *writer, const struct node *value, const struct node *type);

/* `value` is the field's default or NULL, which decides whether `T?` keeps the union's order. */
const char *idl_type(struct idl_writer *writer, const struct node *type, const struct node *value);

/* `line_break` starts the field's line. If it is NULL, the doc is left out. */
const char *idl_field(struct idl_writer *writer, const struct node *field, const char *line_break);
const char *idl_definition(struct idl_writer *writer, const struct node *definition);

/* Whether a member of a field or a definition is written as an annotation. */
bool is_field_annotation(const struct node *member);
bool is_definition_annotation(const struct node *definition, const struct node *member);

#endif
