/* Which rule a changed branch belongs to. */
#ifndef AVROLINT_RULES_SUPPORT_UNION_CHANGE_H
#define AVROLINT_RULES_SUPPORT_UNION_CHANGE_H

#include "compat/change.h"

static inline bool changes_nullability(const struct change *change)
{
    return (change->kind == CHANGE_BRANCH_ADDED || change->kind == CHANGE_BRANCH_REMOVED) &&
           change->branch->kind == TYPE_NULL;
}

#endif
