/* The model of Avro's types. */
#ifndef AVROLINT_SCHEMA_SCHEMA_H
#define AVROLINT_SCHEMA_SCHEMA_H

#include "syntax/syntax.h"

/* ---- The logical types of the Avro 1.12 specification. */

struct type;

/* Code compares these by order: the decimals come first, and the dates and times last. */
enum logical_family {
    LOGICAL_DECIMAL,
    LOGICAL_BIG_DECIMAL,
    LOGICAL_UUID,
    LOGICAL_DURATION,
    LOGICAL_ELAPSED, /* not Avro's: Debezium's length of time, as one number */
    LOGICAL_DATE,
    LOGICAL_TIME,
    LOGICAL_TIMESTAMP,
    LOGICAL_LOCAL_TIMESTAMP,
};

struct logical_type {
    const char *name;
    enum logical_family family;
    unsigned kinds;      /* a bit for each type_kind that can carry it */
    int32_t fixed_size;  /* that a fixed must have; 0 for any */
    int64_t per_second;  /* for times and timestamps */
    const char *carrier; /* `kinds` and `fixed_size` in words, for a message */
    const char *java_class;
};

struct logical {
    const struct logical_type *type; /* NULL for none */
    int32_t precision, scale;
};

const struct logical_type *logical_type_named(const char *name);

/* The known name that was probably meant, or NULL. */
const char *logical_name_meant(const char *name);

/* What `name` means on this type, with a decimal's parameters taken from `attributes`. Java ignores
 * a logical type that does not fit; then *flaw, unless `flaw` is NULL, says why. */
struct logical logical_apply(struct arena *arena, const struct type *type, const char *name,
                             const struct node *attributes, const char **flaw);

/* Whether a stored value stands for the same thing under both. */
bool logical_same_meaning(struct logical left, struct logical right);

/* "timestamp-millis", "decimal(9, 2)". */
const char *logical_describe(struct arena *arena, struct logical logical);

/* ---- Avro's names. Results are an argument or belong to the arena. */

struct name {
    const char *full;
    const char *simple; /* the part after the last dot */
    const char *space;  /* "" for none */
};

/* A dot in `written` overrides the enclosing namespace. */
struct name name_qualify(struct arena *arena, const char *written, const char *space);

/* Why Java rejects the name, as the end of a sentence; NULL if it does not. */
const char *name_flaw(struct arena *arena, struct bytes name);
const char *namespace_flaw(struct arena *arena, const char *space);

/* The closest valid spelling, dots kept only in a namespace. */
const char *name_repair(struct arena *arena, const char *name);
const char *namespace_repair(struct arena *arena, const char *space);

/* ---- Avro's types, as one file defines them. The model is best-effort: what is wrong with it is
 * in its source's problems. All of it belongs to the source's arena. */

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
    bool is_type_set;     /* the root is a union of the file's types */
    type_list named;      /* in the order of the text */
    struct table by_name; /* full name to its first definition */
    field_list fields;
    type_list spelled_out;            /* the types written as JSON objects */
    VECTOR(struct type *) references; /* all of them */
    VECTOR(struct type *) foreign;    /* the references to names that the file does not define */
    VECTOR(struct import) imports;
};

/* The keys of a type's object that Java reads itself; any other is the author's. Ends with NULL. */
extern const char *const reserved_type_keys[];

/* Never fails: a source without usable JSON gives a root of TYPE_INVALID. */
struct schema *schema_parse(struct source *source);

/* Whether a type of the file has that attribute. It spares most files a closer look. */
bool schema_has_attribute(const struct schema *schema, const char *key);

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

/* Like type_resolve, but a type that its file defines twice is always its first definition. */
const struct type *first_definition(const struct type *type);

/* The rest look through references. */

static inline bool type_is(const struct type *type, enum type_kind kind)
{
    return type_resolve(type)->kind == kind;
}

bool type_is_named(const struct type *type);

/* Invalid or undefined: nothing can be said about it, and a problem already says why. */
bool type_is_unknown(const struct type *type);

/* "record", "int", ... */
extern const char *const kind_names[];

static inline const char *kind_name(enum type_kind kind)
{
    return kind_names[kind];
}

/* What tells the branches of a union apart: the full name, or else the kind's. */
const char *type_key(const struct type *type);

/* Any type can be seen as a union: of its branches, or of itself alone. Branches are as written. */
static inline size_t branch_count(const struct type *type)
{
    return type->kind == TYPE_UNION ? type->branches.count : 1;
}

static inline const struct type *branch_at(const struct type *type, size_t index)
{
    return type->kind == TYPE_UNION ? type->branches.items[index] : type;
}

/* The same as a list, for FOR_EACH. */
#define BRANCHES_OF(whole)                                                                         \
    (*((whole)->kind == TYPE_UNION ? &(whole)->branches                                            \
                                   : &(type_list){(const struct type *[]){whole}, 1, 1}))

/* Adds the items and the branches of the list's types, and theirs in turn. */
void add_parts(struct arena *arena, type_list *types);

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

/* The same without those that are in the set, to which it adds them. */
type_list newly_reachable_types(struct arena *arena, const struct type *root, struct table *seen);

/* The type must have a definition. */
bool type_has_alias(const struct type *type, const char *full_name);

/* ---- When two types are the same. Named types inside them are compared by name alone, so that no
 * comparison follows a chain or a cycle. */

/* As Java's Schema.equals sees two named types: without docs, aliases and an enum's default. */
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

/* ---- A protocol, or IDL without `schema`, is a set of named types and has no one root. */

/* Whether it is the union that stands for a whole set. */
static inline bool type_is_whole_set(const struct type *type)
{
    return type->schema->is_type_set && type == type->schema->root;
}

/* The records of a top-level array or of a set that nothing else in the file uses. */
type_list unused_records(struct arena *arena, const struct schema *schema);

/* The root, or a set's only unused record; NULL if a set has none or several. */
const struct type *sole_root(struct arena *arena, const struct schema *schema);

/* The same file with another root. */
const struct schema *with_root(struct arena *arena, const struct schema *schema,
                               const struct type *root);

/* A set with one event, seen as the schema of that event's topic. Any other stays as it is. */
const struct schema *as_topic_schema(struct arena *arena, const struct schema *schema);

/* The schema of one of the file's types. Without a name, or with one that it lacks, all of it. */
const struct schema *schema_part(struct arena *arena, const struct schema *schema,
                                 const char *full_name);

/* A set, seen as the schema of a topic that has all of its events. */
const struct schema *as_union_of_events(struct arena *arena, const struct schema *schema);

/* What to compare with what: olds.items[i] with news.items[i]. */
struct root_pairs {
    type_list olds, news;
    type_list gone; /* the old file's types that have no new version in sight */
};

/* Two schemas with roots give that one pair. If either is a set, types are paired by name, and
 * the records that nothing uses come first. */
struct root_pairs pair_roots(struct arena *arena, const struct schema *old_schema,
                             const struct schema *new_schema);

/* ---- What an IDL file sees through its imports, once each of those has been given its schema. */

/* The file's own definitions, and then those that it imports directly or not. */
type_list visible_definitions(struct arena *arena, const struct schema *schema);

/* The same by full name. Of two definitions, the first counts. */
struct table visible_types(struct arena *arena, const struct schema *schema);

/* Binds the foreign references that the imports answer, and tells whether that is all of them. */
bool bind_imported_names(struct schema *schema);

/* Whether an import is missing or cannot be parsed, so that an undefined name may be its doing. */
bool has_broken_import(const struct schema *schema);

/* Adds the problems that come of reading a linked file together with its imports: a type defined
 * in two ways, an order that Java fails on, and a name that an imported file needs and does not
 * get. `is_imported` leaves that last one to the file's own importers. */
void check_imports(struct schema *schema, bool is_imported);

#endif
