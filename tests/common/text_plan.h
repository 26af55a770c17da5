/* Plans for texts in memory, which the unit tests and the fuzzers both analyse. */
#ifndef AVROLINT_TESTS_TEXT_PLAN_H
#define AVROLINT_TESTS_TEXT_PLAN_H

#include "check/check.h"

/* The plan of `diff` under the built-in policy, or of `lint` if the old text's data is NULL. It
 * fails only if a text is past a limit. */
bool plan_of_texts_in(struct arena *arena, const char *extension, struct bytes old_text,
                      struct bytes new_text, struct plan *plan, struct error *error);
bool plan_of_texts(struct arena *arena, struct bytes old_text, struct bytes new_text,
                   struct plan *plan, struct error *error);

bool outlines_equal(struct outline one, struct outline other);

#endif
