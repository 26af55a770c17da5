/* Fixes that move or respell an attribute. Each does nothing where the result would be invalid. */
#ifndef AVROLINT_RULES_SUPPORT_ATTRIBUTE_FIX_H
#define AVROLINT_RULES_SUPPORT_ATTRIBUTE_FIX_H

#include "rules/support/reporter.h"

void fix_key(struct reporter *reporter, const struct schema *schema, const struct node *member,
             const char *key);
void fix_stray_default(struct reporter *reporter, const struct field *field);

/* Moves "logicalType", and a decimal's parameters, from the field into this branch of its type. */
void fix_logical_on_field(struct reporter *reporter, const struct field *field,
                          const struct type *type);

#endif
