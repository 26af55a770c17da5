/* The fix that moves an event, and the types that inherit its namespace, to another namespace. */
#ifndef AVROLINT_RULES_SUPPORT_NAMESPACE_FIX_H
#define AVROLINT_RULES_SUPPORT_NAMESPACE_FIX_H

#include "rules/support/reporter.h"

void fix_namespace(struct reporter *reporter, const struct type *event, const char *space);

#endif
