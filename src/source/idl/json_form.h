/* The JSON form of an IDL file. Once IDL has parsed, its source holds the same schema as JSON text,
 * with a map back to what the author wrote. Rules therefore read and edit only JSON. Positions are
 * mapped back in position.c, and edits in carry.c. */
#ifndef AVROLINT_SOURCE_IDL_JSON_FORM_H
#define AVROLINT_SOURCE_IDL_JSON_FORM_H

#include "source/source.h"

/* How the author writes unions, so that new text can look the same. */
struct idl_style {
    bool has_question_mark;   /* somewhere there is a `T?` */
    bool spells_out_optional; /* somewhere there is a `union { null, T }` */
    struct span first_union;  /* empty if there is none */
};

struct landmark {
    uint32_t json, idl;
};

struct json_form {
    struct source written;             /* with the IDL's own text, and no nodes */
    VECTOR(struct landmark) landmarks; /* where each node starts and ends, in the JSON's order */
    struct idl_style style;
};

/* Replaces the text and the nodes of a source that parse_idl has read without a guess. The
 * children of each new node are an array, so they can be searched by their place. */
void json_form_make(struct source *source);

/* The child of a JSON form's container that has the span strictly inside it. Both may be NULL. */
const struct node *form_child_around(const struct node *container, struct span span);

/* Where in the IDL's text a place of the JSON form is. */
uint32_t written_offset(const struct source *source, uint32_t offset);
struct span written_span(const struct source *source, struct span span);

#endif
