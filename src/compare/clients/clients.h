/* What other libraries and generated Java reject or read differently. */
#ifndef AVROLINT_COMPARE_CLIENTS_CLIENTS_H
#define AVROLINT_COMPARE_CLIENTS_CLIENTS_H

#include "compare/correspondence.h"

/* ---- What Avro Java 1.12.1 accepts and some client does not, or takes to mean something else.
 * clients.c lists the hazards that hurt each client. */

enum hazard {
    /* A client cannot load a schema that has one of these. */
    HAZARD_COMMENT,
    HAZARD_BYTE_ORDER_MARK, /* of UTF-8 */
    HAZARD_NOT_UTF8,
    HAZARD_SCHEMA_SIZE,
    HAZARD_TYPE_NAME,
    HAZARD_NAMESPACE,
    HAZARD_FIELD_NAME,
    HAZARD_SYMBOL,
    HAZARD_TYPE_ALIAS,
    HAZARD_ODD_ALIAS,      /* any other alias that is no name in ASCII, such as ".Name" */
    HAZARD_PRIMITIVE_NAME, /* a type called `string` or the like, in a namespace */
    HAZARD_JAVASCRIPT_NAME,
    HAZARD_CASE_TWINS,
    HAZARD_EARLY_USE,
    HAZARD_REDEFINITION,
    HAZARD_WRAPPED_REFERENCE,
    HAZARD_NO_NAMESPACE, /* such a type is used from inside a namespace */
    HAZARD_RECURSION,
    HAZARD_EMPTY_RECORD,
    HAZARD_EMPTY_ENUM,
    HAZARD_EMPTY_UNION,
    HAZARD_NULL_UNION, /* with no other branch */
    HAZARD_BARE_NULL,  /* outside a union */
    HAZARD_TOP_UNION,
    HAZARD_BRANCH_NAMESAKES, /* with one short name */
    HAZARD_ERROR_TYPE,
    HAZARD_ORDER_CASE,
    HAZARD_TEXT_EXPECTED, /* a "doc" or "namespace" that is no string */
    HAZARD_ENUM_DEFAULT,  /* that is no string */
    HAZARD_DECIMAL,
    HAZARD_WIDE_DECIMAL,
    HAZARD_FIXED_DECIMAL,
    HAZARD_JAVA_CLASS,
    HAZARD_CONNECT_ATTRIBUTE,
    HAZARD_DEFAULT_LATER_BRANCH,
    HAZARD_DEFAULT_QUOTED_NUMBER,
    HAZARD_DEFAULT_NOT_REAL, /* for {"type": "double"}, as opposed to "double" */
    HAZARD_DEFAULT_HUGE_LONG,
    HAZARD_DEFAULT_NOT_A_SYMBOL,
    HAZARD_DEFAULT_WRONG_LENGTH,
    HAZARD_DEFAULT_NOT_BYTES,
    HAZARD_REFUSED, /* by a library that was asked, for a cause that is none of the above */

    /* A client cannot read across a change that has one of these. */
    HAZARD_NAME_MISMATCH,
    HAZARD_DEFINITION_MOVED,
    HAZARD_WRONG_BRANCH,
    HAZARD_BRANCHES_MERGE,
    HAZARD_ENDLESS_RESOLUTION,
    HAZARD_JAVASCRIPT_FIELD,
    HAZARD_UNION_DEFAULT, /* is needed, and its branch is or holds a named type */
    HAZARD_NULL_FIELD,    /* that the reader has to skip */

    /* A client gets another value, without an error. */
    HAZARD_OTHER_BRANCH,
    HAZARD_BRANCH_MISWRITTEN,
    HAZARD_DEFAULT_FOR_NULL,
    HAZARD_GETTER_RENAMED,
    HAZARD_STRING_CLASS,
    HAZARD_PARSED_CLASS, /* the class that is built from a string or a map's key */
    HAZARD_BRANCH_MOVED,

    HAZARD_TOO_LARGE, /* to find out */
    HAZARD_COUNT,
};

/* A bit for each enum client_id. */
typedef unsigned client_set;

/* A hazard at one place in a schema. */
struct sighting {
    enum hazard hazard;
    client_set clients;        /* the listed ones that it hurts; never empty */
    const struct node *at;     /* NULL for the start of the file */
    const struct field *field; /* the field that it is about, if any */
    const struct type *type;   /* else the type, as written */
    const char *words;         /* the other name in a clash, or a library's complaint */
};

typedef VECTOR(struct sighting) sighting_list;

/* A hazard between two versions. */
struct change_sighting {
    enum hazard hazard;
    client_set clients;
    struct change change; /* where it is, and in which directions; its kind means nothing */
};

typedef VECTOR(struct change_sighting *) change_sighting_list;

/* ---- The programs that read schemas and data, besides Avro Java's checker and decoder. To add
 * one, list it here and in clients.c. */

enum client_id {
    CLIENT_JAVA,
    CLIENT_CONFLUENT,
    CLIENT_FASTAVRO,
    CLIENT_AVSC,
    CLIENT_HAMBA,
    CLIENT_AVRO_C,
    CLIENT_CONNECT,
    CLIENT_SPARK,
    CLIENT_COUNT,
};

enum {
    DEFAULT_CLIENTS = 1 << CLIENT_JAVA | 1 << CLIENT_CONFLUENT
};

struct client {
    const char *name;
    const char *title; /* with the version that was run */
    uint64_t hazards;  /* a bit for each that hurts it */

    /* Whether a reader's definition may read a writer's. NULL if it reads as Java does, or was not
     * tried. */
    bool (*names_match)(const struct type *reader, const struct type *writer);

    /* It takes the first branch of a union whose name fits, without a look at what is inside. */
    bool chooses_by_name;
};

const struct client *client_at(enum client_id id);

static inline bool client_is_in(client_set set, enum client_id id)
{
    return (set >> id & 1U) != 0;
}

/* Adds the client of that name to the set. */
bool client_set_add(client_set *set, const char *name, struct error *error);

/* Its name for a message, with the versions that the hazard hurts. */
const char *client_title(enum client_id id, enum hazard hazard);

/* Those of the listed clients that the hazard hurts. */
client_set clients_hurt_by(client_set listed, enum hazard hazard);

/* Whether every JavaScript object has a property of that name, which avsc then trips over. */
bool is_javascript_property(const char *name);

/* Whether Spark makes a struct of the union, with the columns `member0`, `member1` and so on. */
bool spark_has_members(const struct type *type);

/* ---- The places at which a schema has a type. Results belong to the arena. */

/* The uses of named types, in the order of a schema that needs no other file. */
struct uses {
    struct table firsts; /* the uses at which such a schema has the definition */
    type_list recursive; /* the references by which a record holds itself */
};

struct uses uses_find(struct arena *arena, const struct type *root);

/* Each field's type, the root, and their items and branches, as the file writes them. */
type_list written_types(struct arena *arena, const struct schema *schema);

/* ---- Kafka Connect. */

/* With this attribute, Connect and Debezium give a number a meaning. */
#define CONNECT_NAME "connect.name"

/* The type's own logical type, or else the one that stores values in the unit that its
 * "connect.name" stands for. The result's `type` is NULL if there is neither. */
struct logical type_meaning(const struct type *type);

/* Whether a stored value means another thing under each, if only to Debezium or Kafka Connect. */
bool meanings_differ(const struct type *one, const struct type *other);

/* Whether it is a fixed decimal, to which the converter would give two names. */
bool connect_misnames_decimal(const struct type *type);

/* Whether the converter throws on this member of the type's object. */
bool connect_refuses_attribute(const struct type *type, const struct node *member);

/* The default that a connector gets in place of a stored null, or NULL. */
const struct node *connect_default_for_null(const struct field *field);

/* ---- What keeps the listed clients from loading a schema. Results belong to the arena. */

/* Looks only at this file's text. */
sighting_list loading_hazards(struct arena *arena, const struct schema *schema, client_set listed);

/* Whether they would all take the value, which may be NULL, as the field's default. */
bool clients_load_default(struct arena *arena, const struct field *field, const struct node *value,
                          client_set listed);

/* Whether Java's parser would take the value, which may be NULL, if the field had that type. */
bool default_fits(const struct field *field, const struct type *type, const struct node *value);

/* Where the first comment of a JSON text starts, or NULL. */
const char *first_comment(struct bytes text);

enum avro_c_answer {
    AVRO_C_ACCEPTS,
    AVRO_C_REJECTS,
    AVRO_C_TOO_LARGE, /* it was not asked, because it might overflow the stack */
    AVRO_C_NOT_ASKED, /* the schema is invalid, which other rules report */
};

/* Asks avro-c's own parser. On a rejection, *complaint is its message, in the arena. */
enum avro_c_answer avro_c_ask(struct arena *arena, const struct schema *schema,
                              const char **complaint);

/* ---- Where the listed clients write or read otherwise than Avro Java does. */

/* The branches whose values are written as another branch, which a sighting's words name. */
sighting_list writing_hazards(struct arena *arena, const struct schema *schema, client_set listed);

/* What Java cannot read either is left to its own rules. */
change_sighting_list reading_hazards(struct comparison *comparison, client_set listed);

/* ---- Finds what keeps the classes that Avro 1.12.1 or 1.12.2 generates, with its default options,
 * from compiling. */

enum java_fault_kind {
    JAVA_SAME_ACCESSOR,  /* `other` gives the same method, `words` */
    JAVA_SAME_VARIABLE,  /* the builder of `other` has this field's name */
    JAVA_ACCESSOR_TAKEN, /* every class has the method `words` */
    JAVA_FIELD_HIDES,    /* the generated code uses this name for something else */
    JAVA_TYPE_HIDES,     /* likewise */
    JAVA_PACKAGE_HIDDEN, /* the namespace starts with `words`, which means something else */
    JAVA_NO_PACKAGE,     /* the field's type has no namespace, and its record has one */
    JAVA_PACKAGE_IS_CLASS,
    JAVA_ESCAPE_IN_DOC,
    JAVA_DOC_TOO_LONG,
    JAVA_TOO_LARGE,
    JAVA_FAULT_KIND_COUNT,
};

struct java_fault {
    enum java_fault_kind kind;
    const struct type *type;   /* the definition that it is in */
    const struct field *field; /* NULL if it is about the type itself */
    const struct field *other;
    const char *words;
    size_t most; /* JAVA_TOO_LARGE: about how many of its fields or symbols fit */
};

typedef VECTOR(struct java_fault) java_fault_list;

/* Looks at the types that this file defines. The result belongs to the arena. */
java_fault_list java_faults(struct arena *arena, const struct schema *schema);

/* ---- The names that Avro's code generator gives to a record's members. Results belong to the
 * arena. */

/* Letters of ASCII and Latin-1 change. */
const char *in_small_letters(struct arena *arena, const char *text);

/* Whether a record is written as "type": "error". */
bool record_is_error(const struct type *record);

/* How many other fields come before this one among those whose names differ only in leading
 * underscores or the case of the first letter. The generator numbers their accessors apart. */
size_t java_twin_count(struct arena *arena, const struct field *field);

/* What follows `get`, `set`, `has` or `clear`. The suffix is "" or "Builder". */
const char *java_accessor(struct arena *arena, const struct field *field, const char *suffix);

/* Whether a string, or each key of a map, is to be a String and not a Utf8. */
#define JAVA_STRING "avro.java.string"
bool java_asks_for_string(const struct type *type);

/* The attribute that names a class to be built from such text, or NULL; and that class, unless the
 * value stays text. */
const struct node *java_class_attribute(const struct type *type);
const char *java_parsed_class(const struct type *type);

/* The first field of the new record that has another place among its constructor's parameters, if
 * the calls that were written for the old one still compile; or NULL. */
const struct field *java_moved_parameter(const struct type *old_record,
                                         const struct type *new_record);

#endif
