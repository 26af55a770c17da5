/* Avro IDL: reading it as the JSON that it stands for, and writing changes back. */
#ifndef AVROLINT_SYNTAX_IDL_IDL_H
#define AVROLINT_SYNTAX_IDL_IDL_H

#include "syntax/syntax.h"

/* ---- Avro IDL's grammar: turns a source's text into nodes and problems.
 *
 * The root is an object like that of an .avpr file, so that one reader serves both:
 *
 *     {"protocol": "P", "namespace": "a.b", "schema": TYPE, "imports": [{"idl": "x.avdl"}],
 *      "types": [DEFINITION, ...], "messages": {...}}
 *
 * A node's span is the text that it stands for. A key has a span only if it is an annotation. */

/* After a mistake it carries on at the next field or declaration. Fails only past a limit. */
bool parse_idl(struct source *source, struct error *error);

/* ---- The JSON form of an IDL file. Once IDL has parsed, its source holds the same schema as JSON
 * text, with a map back to what the author wrote. Rules therefore read and edit only JSON.
 * Positions are mapped back in source.c, and edits in carry.c. */

struct landmark {
    uint32_t json, idl;
};

struct json_form {
    struct source written;             /* with the IDL's own text, and no nodes */
    VECTOR(struct landmark) landmarks; /* where each node starts and ends, in the JSON's order */

    /* How the author writes unions, so that new text can look the same. */
    bool has_question_mark;   /* somewhere there is a `T?` */
    bool spells_out_optional; /* somewhere there is a `union { null, T }` */
    struct span first_union;  /* empty if there is none */
};

/* Replaces the text and the nodes of a source that parse_idl has read without a guess. The
 * children of each new node are an array, so they can be searched by their place. */
void json_form_make(struct source *source);

/* The child of a JSON form's container that has the span strictly inside it. Both may be NULL. */
const struct node *form_child_around(const struct node *container, struct span span);

/* Where in the IDL's text a place of the JSON form is. */
uint32_t written_offset(const struct source *source, uint32_t offset);

/* ---- The words of Avro IDL. Each may also serve as a name. */

/* A type that one word names: `int`, or `date`. */
struct type_keyword {
    const char *word;
    const char *primitive;
    const char *logical; /* NULL for the primitive itself */
};

/* These give NULL if there is none. */
const struct type_keyword *type_keyword_named(const char *word);
const struct type_keyword *type_keyword_for(const char *primitive, const char *logical);

/* ---- Writes the JSON of types and fields as IDL, in the style of one file. The text belongs to
 * the writer's arena. */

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

/* ---- Carries a change to a file's JSON form back into its IDL. Only what differs is written anew,
 * in the author's style; comments and all else stay byte for byte. */

/* Turns edits of the source's text into edits of the text as written, which belong to the arena.
 * They stay as they are unless the source has a JSON form. False if IDL cannot say the change. */
bool carry_edits(struct arena *arena, const struct source *source, edit_list *edits);

/* The text as written, changed so that the source's text would be `changed`; its data is NULL if
 * IDL cannot say that. A NUL must follow `changed`. */
struct bytes carry_text(struct arena *arena, const struct source *source, struct bytes changed);

#endif
