/* Concrete values of logical types, for messages and examples. Results belong to the arena. */
#ifndef AVROLINT_COUNTEREXAMPLE_SAMPLE_H
#define AVROLINT_COUNTEREXAMPLE_SAMPLE_H

#include "schema/schema.h"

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

/* The number that a default's characters make as a decimal's bytes; NULL if it is too long. */
const char *sample_decimal_of(struct arena *arena, const struct node *text, struct logical decimal);

#endif
