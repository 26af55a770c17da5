/* How loud a rule is under one policy. */
#ifndef AVROLINT_ANALYSIS_LEVEL_H
#define AVROLINT_ANALYSIS_LEVEL_H

#include "config/policy.h"
#include "rules/rule.h"

struct level rule_level(const struct rule *rule, const struct policy *policy);

#endif
