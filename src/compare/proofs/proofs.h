/* Values of a schema, and the data files that prove a break. */
#ifndef AVROLINT_COMPARE_PROOFS_PROOFS_H
#define AVROLINT_COMPARE_PROOFS_PROOFS_H

#include "compare/decoding.h"

/* A value of the type as indented JSON in the arena, to show to people; or NULL. Optional parts are
 * filled in, as far as is sensible. */
const char *value_for_show(struct arena *arena, const struct type *root);

/* ---- Proves the breaks of one comparison with data files. */

/* One record that the writer's schema reads and the other side cannot; or the reason for none. */
struct counterexample {
    enum direction direction;
    const char *why_none;
    const char *value; /* in Avro's JSON encoding */
    struct bytes data;
    const char *file;
};

/* Start with the arena for what it remembers, and with the comparison if it is to prove changes. */
struct prover {
    struct arena *arena;
    struct comparison *comparison;
    struct writer_side {
        const struct type *root; /* that the rest was prepared for */
        struct table sizes;
        struct bytes schema; /* empty if it cannot stand alone */
        size_t attempts, bytes;
    } sides[DIRECTION_COUNT];
};

/* The result belongs to the arena, and is not yet written anywhere. */
struct counterexample prove(struct prover *prover, struct arena *arena, const struct change *change,
                            enum direction direction);
struct counterexample prove_mismatch(struct prover *prover, struct arena *arena,
                                     const struct mismatch *mismatch, enum direction direction);

/* ---- Concrete values of logical types, for messages and examples. Results belong to the arena. */

#define SAMPLE_UUID "3f2a91c0-5b7a-4d31-9c1e-20d4f3118a6b"

/* Noon on 2024-03-15, as a date, a time or a timestamp stores it. */
int64_t sample_stored(const struct logical_type *type);

/* "18.50 reads as 0.1850" */
const char *sample_misreading(struct arena *arena, struct logical writer, struct logical reader);

/* What becomes of a plain value that was never meant as this logical type. */
const char *sample_misfit(struct arena *arena, const struct type *type);

/* "the bare number 19797 instead of the LocalDate 2024-03-15" */
const char *sample_bare(struct arena *arena, struct logical logical);

/* A decimal with one digit more than this one can hold. */
const char *sample_too_precise(struct arena *arena, struct logical decimal);

/* A default as a consumer sees it: 0.00 for a decimal's "\u0000", and 1970-01-01 for a date's 0. */
const char *sample_default(struct arena *arena, const struct type *type, const struct node *value);

/* The number that a default's characters make as a decimal's bytes; NULL if it is too long. */
const char *sample_decimal_of(struct arena *arena, const struct node *text, struct logical decimal);

#endif
