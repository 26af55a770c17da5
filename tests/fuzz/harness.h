/* What the libFuzzer harnesses share. */
#ifndef AVROLINT_FUZZ_HARNESS_H
#define AVROLINT_FUZZ_HARNESS_H

#include "../common/text_plan.h"
#include "check/check.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Aborts, which the fuzzer records. */
_Noreturn void break_promise(const char *what);

/* Inline, so that the static analyser knows what holds after it. */
static inline void promise(bool is_kept, const char *what)
{
    if (!is_kept)
        break_promise(what);
}

struct bytes copy_input(struct arena *arena, const uint8_t *data, size_t size);

/* Writes the plan's findings as text and in one more format, and checks that no escape character
 * comes through. */
void report_everywhere(struct arena *arena, const struct plan *plan);

#endif
