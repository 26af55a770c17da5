#include "check/check.h"

struct level rule_level(const struct rule *rule, const struct policy *policy)
{
    if (rule->is_fatal)
        return (struct level){.severity = rule->severity, .is_selected = true};
    const struct policy_options *options = policy->options;
    const char *group = group_name(rule->group);
    const struct node *configured = policy_severity(policy, rule->id, group);
    struct level level = {.severity = rule->is_opt_in ? SEVERITY_OFF : rule->severity,
                          .is_configured = configured != NULL};
    if (configured)
        severity_parse(configured->text, &level.severity);

    bool is_named = string_list_has(&options->select, rule->id);
    bool is_group_named = string_list_has(&options->select, group);
    /* Selecting a group does not turn on a rule that is off by default or by its own name. */
    bool is_singled_out =
        rule->is_opt_in || (configured && text_equal(configured->key->text, rule->id));
    if (level.severity == SEVERITY_OFF && (is_named || (is_group_named && !is_singled_out)))
        level = (struct level){.severity = rule->severity};
    level.is_selected = (is_named || is_group_named || options->select.count == 0) &&
                        !string_list_has(&options->ignore, rule->id) &&
                        !string_list_has(&options->ignore, group);
    return level;
}
