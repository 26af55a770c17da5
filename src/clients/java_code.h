/* Finds what keeps the classes that Avro 1.12.1 or 1.12.2 generates, with its default options, from
 * compiling. */
#ifndef AVROLINT_CLIENTS_JAVA_CODE_H
#define AVROLINT_CLIENTS_JAVA_CODE_H

#include "schema/schema.h"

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

#endif
