/* What Avro Java 1.12.1 accepts and some client does not, or takes to mean something else. Each
 * client's file lists the hazards that hurt it. */
#ifndef AVROLINT_CLIENTS_HAZARD_H
#define AVROLINT_CLIENTS_HAZARD_H

#include "compat/change.h"

enum hazard {
    /* A client cannot load a schema that has one of these. */
    HAZARD_COMMENT,
    HAZARD_ENCODING, /* anything but UTF-8 without a byte-order mark */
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
    HAZARD_ERROR_TYPE,
    HAZARD_ORDER_CASE,
    HAZARD_TEXT_EXPECTED, /* a "doc" or "namespace" that is no string */
    HAZARD_ENUM_DEFAULT,  /* that is no string */
    HAZARD_DECIMAL,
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
    client_set clients; /* the listed ones that it hurts; never empty */
    const struct schema *schema;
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

#endif
