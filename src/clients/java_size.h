/* How much of a record or an enum fits in a class file. */
#ifndef AVROLINT_CLIENTS_JAVA_SIZE_H
#define AVROLINT_CLIENTS_JAVA_SIZE_H

#include "compat/solver.h"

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

#endif
