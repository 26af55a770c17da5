/* Fixes that move a definition or replace it by its name. None changes what the schema means. Each
 * gives the latest finding its fix, if there is a safe one. */
#ifndef AVROLINT_RULES_SUPPORT_DEFINITION_FIX_H
#define AVROLINT_RULES_SUPPORT_DEFINITION_FIX_H

#include "rules/support/reporter.h"

/* The definition and the reference that comes before it change places. */
void fix_early_use(struct reporter *reporter, const struct type *reference);

/* A second definition becomes a reference. */
void fix_redefinition(struct reporter *reporter, const struct type *repeat);

/* {"type": "Name"} becomes "Name". */
void fix_wrapped_reference(struct reporter *reporter, const struct type *reference);

#endif
