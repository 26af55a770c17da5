/* What the searches behind java_faults share. Nothing outside this folder needs it. */
#ifndef AVROLINT_CLIENTS_JAVA_SEARCH_H
#define AVROLINT_CLIENTS_JAVA_SEARCH_H

#include "clients/java_code.h"
#include "clients/java_size.h"

struct java_search {
    struct arena *arena;
    const struct schema *schema;
    struct java_decoders decoders;
    bool has_escapes; /* the text has a backslash before a `u` */
    struct table reported;
    java_fault_list found;

    /* For java_clashes.c. */
    const uint32_t *own_stems; /* the stem_hash of each accessor that every class has */

    /* For java_hiding.c. */
    struct table simple_names; /* of the file's types */
    string_list suspects;      /* those that generated code might use for something else */
    const char *last_space;    /* the namespace of the previous type */
};

/* A field or a type gets only the first fault that is added for it. */
void java_fault_at_field(struct java_search *search, enum java_fault_kind kind,
                         const struct field *field, const struct field *other, const char *words);
void java_fault_at_type(struct java_search *search, enum java_fault_kind kind,
                        const struct type *type, const char *words);

/* Members of one class that get the same name. The start comes first, once for a schema. */
void java_clashes_start(struct java_search *search);
void java_clashes_in_record(struct java_search *search, const struct type *record);

/* Names that hide a class or a package from the generated code. The start comes first here too. */
void java_hiding_start(struct java_search *search);
void java_hiding_by_type_name(struct java_search *search, const struct type *type);
void java_hiding_by_field_name(struct java_search *search, const struct field *field);
void java_hiding_of_field_class(struct java_search *search, const struct field *field);
void java_hiding_by_neighbours(struct java_search *search, const struct type *record);

#endif
