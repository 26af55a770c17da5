/* What the parts of the schema parser share. Nothing outside this folder needs it. */
#ifndef AVROLINT_SCHEMA_PARSE_H
#define AVROLINT_SCHEMA_PARSE_H

#include "schema/schema.h"

/* Where in a schema the parser is. */
struct scope {
    struct schema *schema;
    struct arena *arena;
    const struct field *field;
    const char *space;
    const struct node *space_json;
};

PRINTF_LIKE(3, 4)
struct problem *reject(const struct scope *scope, const struct node *json, const char *format, ...);

/* The member if it is there and of that kind (any, for NODE_NULL); else a problem and NULL.
 * `owner` is "this record" or the like, and `example` is a value to suggest. */
const struct node *require(const struct scope *scope, const struct node *object, const char *owner,
                           const char *key, enum node_kind kind, const char *example);

void check_name(const struct scope *scope, const struct node *json, const char *what);

/* The same for the part after the last dot. */
void check_simple_name(const struct scope *scope, const struct node *json, const char *what);
void check_namespace(const struct scope *scope, const struct node *json, const char *space);
void check_idl_type_name(const struct scope *scope, const struct node *name);

/* The valid entries of an object's "aliases". */
node_list parse_aliases(const struct scope *scope, const struct node *object);

const struct type *parse_type(const struct scope *scope, const struct node *json);
void parse_definition(const struct scope *outer, struct type *type);
void parse_fields(const struct scope *scope, struct type *record);

/* `fields` is an array, or NULL if it is missing. */
void parse_field_list(const struct scope *scope, struct type *record, const struct node *fields);

/* Returns the schema's root. */
const struct type *parse_protocol(struct scope *scope, const struct node *file);

#endif
