/* Avro's types, as one file defines them. The model is best-effort: what is wrong with it is in its
 * source's problems. All of it belongs to the source's arena. */
#ifndef AVROLINT_SCHEMA_SCHEMA_H
#define AVROLINT_SCHEMA_SCHEMA_H

#include "base/table.h"
#include "schema/logical.h"
#include "schema/name.h"
#include "source/source.h"

/* Code compares these by order. The primitives come first, up to TYPE_STRING, and among them each
 * number comes before those that it can be promoted to. The named types follow. */
enum type_kind {
    TYPE_NULL,
    TYPE_BOOLEAN,
    TYPE_INT,
    TYPE_LONG,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_BYTES,
    TYPE_STRING,
    TYPE_RECORD,
    TYPE_ENUM,
    TYPE_FIXED,
    TYPE_ARRAY,
    TYPE_MAP,
    TYPE_UNION,
    TYPE_REFERENCE, /* the use of a name; type_resolve sees through it once it is linked */
    TYPE_INVALID,
};

typedef VECTOR(const struct type *) type_list;
typedef VECTOR(const struct field *) field_list;

/* What only records, enums and fixed types have. */
struct definition {
    const struct node *name_json;
    const struct node *space_json; /* where its namespace is written, which may be further out */
    VECTOR(struct name) aliases;
    struct table members; /* a record's fields or an enum's symbols, by name */
    field_list fields;
    field_list required; /* those without a default */
    string_list symbols;
    const struct node *enum_default;
    int32_t size;    /* of a fixed */
    bool is_damaged; /* some of it could not be read, so what seems absent may not be */
};

struct type {
    enum type_kind kind;
    bool is_early; /* a reference that comes before the end of its definition */
    const struct node *json;
    const struct schema *schema;
    const struct field *parent; /* the field that it is written in, if any */
    struct name name;           /* of a named type or a reference */
    struct logical logical;
    struct definition *definition;
    const struct type *items;  /* of an array or a map */
    const struct type *target; /* of a reference */
    type_list branches;
};

struct field {
    const char *name;
    size_t position;
    const struct node *json;
    const struct node *name_json;
    const struct node *default_json;
    const struct type *record;
    const struct type *type;
    string_list aliases;
};

/* An IDL file's `import` statement. */
struct import {
    const struct node *path_json;
    enum language language;      /* that its keyword asks for */
    const struct schema *schema; /* once it is linked, unless a problem says why not */
};

struct schema {
    struct source *source;
    const struct type *root;
    bool is_type_set;     /* the root is a union of the file's types: see type_set.h */
    type_list named;      /* in the order of the text */
    struct table by_name; /* full name to its first definition */
    field_list fields;
    type_list spelled_out;            /* the types written as JSON objects */
    VECTOR(struct type *) references; /* all of them */
    VECTOR(struct type *) foreign;    /* the references to names that the file does not define */
    VECTOR(struct import) imports;
    bool knows_imports; /* each has its schema or its problem */
};

/* The keys of a type's object that Java reads itself; any other is the author's. Ends with NULL. */
extern const char *const reserved_type_keys[];

/* Never fails: a source without usable JSON gives a root of TYPE_INVALID. */
struct schema *schema_parse(struct source *source);

/* A type written in an attribute that Avro ignores. */
const struct type *schema_parse_extra(struct schema *schema, const struct node *json);

/* Answers with the type of that full name, or NULL. */
typedef const struct type *type_finder(void *context, const char *full_name);

/* Binds the foreign references that the finder can answer. */
void schema_link(struct schema *schema, type_finder *find, void *context);

/* The string that a reference is written as, whether bare or as an object's "type". */
const struct node *reference_word(const struct type *reference);

/* The name to try in the null namespace, or NULL if the reference was written with a namespace.
 * IDL never tries one. */
const char *reference_fallback(const struct type *reference);

static inline const struct type *type_resolve(const struct type *type)
{
    return type->target ? type->target : type;
}

/* The rest look through references. */

bool type_is(const struct type *type, enum type_kind kind);
bool type_is_named(const struct type *type);

/* Invalid or undefined: nothing can be said about it, and a problem already says why. */
bool type_is_unknown(const struct type *type);

/* "record", "int", ... */
const char *kind_name(enum type_kind kind);

/* What tells the branches of a union apart: the full name, or else the kind's. */
const char *type_key(const struct type *type);

/* Any type can be seen as a union: of its branches, or of itself alone. Branches are as written. */
size_t branch_count(const struct type *type);
const struct type *branch_at(const struct type *type, size_t index);
const struct type *null_branch(const struct type *type);
const struct type *only_non_null_branch(const struct type *type);

/* The type of that kind that a field holds, with or without null, resolved; or NULL. */
const struct type *type_held(const struct field *field, enum type_kind kind);

const struct field *record_field(const struct type *record, const char *name);
const struct node *enum_symbol(const struct type *type, const char *symbol);

/* The field's "order" as it is written, in any letter case; "ascending" if it has none. */
const char *field_sort_order(const struct field *field);

/* The named types that a value of this type can hold, each once, resolved. */
type_list reachable_types(struct arena *arena, const struct type *root);

/* The type must have a definition. */
bool type_has_alias(const struct type *type, const char *full_name);

#endif
