/* Random numbers that are the same on every machine, so that a seed names a failure. */
#ifndef AVROLINT_TESTS_DICE_H
#define AVROLINT_TESTS_DICE_H

#include "base/base.h"

#include <stdint.h>

struct dice {
    uint64_t state;
};

/* From 0 to sides - 1, by SplitMix64. */
static inline size_t roll(struct dice *dice, size_t sides)
{
    uint64_t bits = dice->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return (size_t)((bits ^ bits >> 31) % sides);
}

#define PICK(dice, choices) ((choices)[roll(dice, COUNT_OF(choices))])

#endif
