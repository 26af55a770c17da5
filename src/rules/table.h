/* The one table of rules, which feeds the analysis, `explain`, the manual and SARIF. */
#ifndef AVROLINT_RULES_TABLE_H
#define AVROLINT_RULES_TABLE_H

#include "rules/rule.h"

enum {
    RULE_COUNT = 55
};

/* By group. */
extern const struct rule *const rules[];

const char *group_name(enum group group);
const struct rule *rule_named(const char *id);
size_t rule_index(const struct rule *rule);

/* Whether the name is the rule's or its group's. */
bool rule_is_called(const struct rule *rule, const char *name);

/* Fails, with a suggestion, on a name that is neither a rule's nor a group's. */
bool rule_name_check(const char *name, struct error *error);

#endif
