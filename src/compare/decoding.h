/* What Avro Java's decoder, and the listed clients, make of a writer's data for one reader. No
 * registry checks a consumer's own schema, so the checker has no say here. */
#ifndef AVROLINT_COMPARE_DECODING_H
#define AVROLINT_COMPARE_DECODING_H

#include "compare/clients/clients.h"

enum mismatch_kind {
    /* The decoder fails on these. */
    MISMATCH_TYPE,
    MISMATCH_FIELD, /* it is not written, and has no default that works */
    MISMATCH_SYMBOLS,
    MISMATCH_ALIAS, /* it gives two of the writer's fields one name */
    /* It reads something else than was meant. */
    MISMATCH_RECORD, /* it takes one for another */
    MISMATCH_MEANING,
    /* It reads these, and a client does not. */
    MISMATCH_CLIENT,
    /* It falls back on a default. */
    MISMATCH_DEFAULT_FIELD,
    MISMATCH_DEFAULT_SYMBOL,
};

struct mismatch {
    enum mismatch_kind kind;
    const struct type *reader, *writer; /* as written; for a field, the two records */
    const struct field *field;          /* the one that it is about, if any */
    const struct trail *trail;          /* to the writer's type; NULL if only a client fails */
    const struct trail *example;        /* to a value that fails, if that lies deeper */
    string_list symbols;
    enum hazard hazard;
    client_set clients;
};

/* It belongs to the arena, and borrows the schemas. */
struct decoding {
    VECTOR(struct mismatch) mismatches;
    struct table partners; /* by a field of either side that carries a value: the other side's */
};

/* Each schema's root is what its topic holds. Fails only past the limit of a comparison. */
bool decode(struct arena *arena, const struct schema *reader, const struct schema *writer,
            client_set clients, struct decoding *decoding, struct error *error);

/* The names of the fields that lead to it, joined with dots. */
const char *mismatch_path(struct arena *arena, const struct mismatch *mismatch);

#endif
