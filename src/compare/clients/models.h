/* What the models of the clients share. Nothing outside this folder needs it. */
#ifndef AVROLINT_COMPARE_CLIENTS_MODELS_H
#define AVROLINT_COMPARE_CLIENTS_MODELS_H

#include "compare/clients/clients.h"

/* ---- Asks the parser of the avro-c that this program is linked with. */

enum avro_c_answer {
    AVRO_C_ACCEPTS,
    AVRO_C_REJECTS,
    AVRO_C_TOO_LARGE, /* it was not asked, because it might overflow the stack */
    AVRO_C_NOT_ASKED, /* the schema is invalid, which other rules report */
};

/* On a rejection, *complaint is the library's message, which belongs to the arena. */
enum avro_c_answer avro_c_ask(struct arena *arena, const struct schema *schema,
                              const char **complaint);

/* ---- How much of a record or an enum fits in a class file. */

/* Remembers which records get a decoder of their own. Start with {.arena = arena}. */
struct java_decoders {
    struct arena *arena;
    struct solver solver;
    size_t budget;
};

/* The generator writes a customDecode() for a record that reaches no logical type, no error, and no
 * union but those of one type with null. */
bool java_has_decoder(struct java_decoders *decoders, const struct type *record);

/* The schema of an enum or a fixed goes into one string constant; a record's is split. */
bool java_doc_is_too_long(const struct type *type);

/* How many of a definition's fields or symbols fit, counted from the first; 0 if all do. */
size_t java_members_that_fit(struct java_decoders *decoders, const struct type *type);

/* ---- What the searches behind java_faults share. Nothing outside this folder needs it. */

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

/* ---- The uses of named types, in the order of a schema that needs no other file. */

struct uses {
    struct table firsts; /* the uses at which such a schema has the definition */
    type_list recursive; /* the references by which a record holds itself */
};

struct uses uses_find(struct arena *arena, const struct type *root);

static inline bool use_is_first(const struct uses *uses, const struct type *use)
{
    return table_get_pair(&uses->firsts, use, NULL) != NULL;
}

/* ---- One client reading in one direction: which types it can read as which, and the branch of a
 * union that it takes. Nothing outside this folder needs it. */

struct resolving {
    const struct client *client;
    struct uses reader_uses, writer_uses;
    struct solver solver;
    size_t budget; /* of pairs; at zero, the answers no longer hold */
};

void resolving_start(struct resolving *resolving, struct arena *arena, const struct client *client);

/* Comes before the questions about the types below these two. */
void resolving_set_roots(struct resolving *resolving, const struct type *reader,
                         const struct type *writer);

/* Types are given and answered as they are written. */

/* Whether the writer has the definition at this place, the reader has only the name, and the
 * client fails on that. */
bool definition_has_moved(const struct resolving *resolving, const struct type *reader,
                          const struct type *writer);

bool client_reads(struct resolving *resolving, const struct type *reader,
                  const struct type *writer);

/* The branch of `reader` that gets a value of `written`, which is no union; or NULL. */
const struct type *client_branch(struct resolving *resolving, const struct type *reader,
                                 const struct type *written);

#endif
