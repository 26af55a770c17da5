/* Proves the breaks of one comparison with data files. */
#ifndef AVROLINT_COUNTEREXAMPLE_PROVER_H
#define AVROLINT_COUNTEREXAMPLE_PROVER_H

#include "compat/change.h"
#include "counterexample/sizes.h"

/* Start with {.comparison = comparison}. What it remembers belongs to the comparison's arena. */
struct prover {
    struct comparison *comparison;
    struct writer_side {
        const struct type *root; /* that the rest was prepared for */
        struct sizes sizes;
        struct bytes schema; /* empty if it cannot stand alone */
        size_t attempts, bytes;
    } sides[DIRECTION_COUNT];
};

/* The result belongs to the arena, and is not yet written anywhere. */
struct counterexample prove(struct prover *prover, struct arena *arena, const struct change *change,
                            enum direction direction);

#endif
