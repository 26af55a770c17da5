/* The first step of each migration, as a finding's help. The planner makes the same choices with
 * the same functions, so a person who follows the help is on the plan. */
#ifndef AVROLINT_RULES_SUPPORT_MIGRATION_ADVICE_H
#define AVROLINT_RULES_SUPPORT_MIGRATION_ADVICE_H

#include "rules/support/reporter.h"

/* The symbol of an enum that best serves as a default: either version's default, UNKNOWN or its
 * like, or else the first that the other version has too. NULL only if it has no symbols. */
const char *fallback_symbol(const struct type *type, const struct type *other_version);

/* The name of a second field beside the first: `saldo_v2` for the number 2. */
const char *stand_in_name(struct arena *arena, const char *name, unsigned number);

/* These set the latest finding's help. */

/* For a type that cannot change in place. `rest` ends the sentence, and may be empty. */
void suggest_stand_in(struct reporter *reporter, const struct type *new_type, const char *rest);

/* For a field that seems to have another name now. */
void suggest_rename(struct reporter *reporter, const struct field *before,
                    const struct field *after);

#endif
