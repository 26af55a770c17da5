/* When a field that went and a field that came are one field under two names. */
#ifndef AVROLINT_COMPAT_RENAME_H
#define AVROLINT_COMPAT_RENAME_H

#include "schema/schema.h"

/* Whether either has the other's name as an alias. */
bool rename_is_declared(const struct field *old_field, const struct field *new_field);

/* Whether the evidence is strong enough to advise an alias. A mere resemblance is not: an alias
 * between unrelated fields would hand consumers the wrong value. */
bool rename_is_evident(const struct field *old_field, const struct field *new_field);

#endif
