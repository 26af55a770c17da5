/* The remedies that the rules about defaults share. Each sets the latest finding's help, and its
 * fix where there is one. */
#ifndef AVROLINT_RULES_SUPPORT_DEFAULT_ADVICE_H
#define AVROLINT_RULES_SUPPORT_DEFAULT_ADVICE_H

#include "rules/support/reporter.h"
#include "schema/default.h"

/* The message is "the default of `FIELD` " and the rest. */
PRINTF_LIKE(4, 5)
void report_default(struct reporter *reporter, const struct field *field,
                    struct default_verdict verdict, const char *format, ...);

/* Whether the default is "null" where null would do. */
bool is_quoted_null(const struct field *field);

/* Whether it is an envelope field that may not be made optional. */
bool must_not_be_null(const struct reporter *reporter, const struct field *field);

/* Whether every listed client would load the field with that default. No other is recommended. */
bool clients_take_default(struct reporter *reporter, const struct field *field,
                          const struct node *value);

/* The type with "null" as its first branch. */
const char *optional_sketch(struct reporter *reporter, const struct type *type);

void suggest_optional(struct reporter *reporter, const struct field *field);
void suggest_bare_null(struct reporter *reporter, const struct field *field);
void suggest_branch_first(struct reporter *reporter, const struct field *field,
                          struct default_verdict verdict);
void suggest_symbol(struct reporter *reporter, const struct type *type, const struct node *value);

#endif
