#include "rules/rule.h"

#define EACH_RULE(X)                                                                               \
    X(invalid_json)                                                                                \
    X(invalid_schema)                                                                              \
    X(undefined_type)                                                                              \
    X(invalid_default)                                                                             \
    X(unusable_default)                                                                            \
    X(suspicious_default)                                                                          \
    X(union_default_not_first)                                                                     \
    X(ignored_attribute)                                                                           \
    X(import_order)                                                                                \
    X(duplicate_key)                                                                               \
    X(field_added_without_default)                                                                 \
    X(field_removed_without_default)                                                               \
    X(nullability_changed)                                                                         \
    X(type_changed)                                                                                \
    X(type_renamed)                                                                                \
    X(enum_symbol_added)                                                                           \
    X(enum_symbol_removed)                                                                         \
    X(union_branch_added)                                                                          \
    X(union_branch_removed)                                                                        \
    X(fixed_size_changed)                                                                          \
    X(default_removed)                                                                             \
    X(schema_deleted)                                                                              \
    X(baseline_unreadable)                                                                         \
    X(field_name_reused)                                                                           \
    X(branch_conflict)                                                                             \
    X(type_copies_diverged)                                                                        \
    X(logical_type_changed)                                                                        \
    X(key_schema_changed)                                                                          \
    X(union_misresolved)                                                                           \
    X(alias_misapplied)                                                                            \
    X(needed_default_fails)                                                                        \
    X(needed_default_may_fail)                                                                     \
    X(value_lost)                                                                                  \
    X(lossy_promotion)                                                                             \
    X(logical_type_added)                                                                          \
    X(logical_type_removed)                                                                        \
    X(decimal_precision_changed)                                                                   \
    X(default_changed)                                                                             \
    X(namespace_changed)                                                                           \
    X(client_rejects_schema)                                                                       \
    X(client_cannot_read)                                                                          \
    X(client_reads_differently)                                                                    \
    X(generated_code_broken)                                                                       \
    X(reader_cannot_read)                                                                          \
    X(reader_field_unwritten)                                                                      \
    X(reader_symbol_unknown)                                                                       \
    X(writer_not_found)                                                                            \
    X(envelope_field_missing)                                                                      \
    X(envelope_field_type)                                                                         \
    X(event_type_not_enum)                                                                         \
    X(event_type_no_default)                                                                       \
    X(namespace_topic_mismatch)                                                                    \
    X(topic_unknown)                                                                               \
    X(topic_name)                                                                                  \
    X(topic_per_event_type)                                                                        \
    X(payload_cannot_grow)                                                                         \
    X(enum_without_default)                                                                        \
    X(doc_missing)                                                                                 \
    X(naming_inconsistent)

#define DECLARE(name) extern const struct rule rule_##name;
#define LIST(name) &rule_##name,

EACH_RULE(DECLARE)

const struct rule *const rules[] = {EACH_RULE(LIST)};

_Static_assert(COUNT_OF(rules) == RULE_COUNT, "RULE_COUNT must follow the table");

const char *group_name(enum group group)
{
    static const char *const names[GROUP_COUNT] = {"schema",      "evolution", "runtime",
                                                   "portability", "consumers", "envelope",
                                                   "topic",       "design"};
    return names[group];
}

const struct rule *rule_named(const char *id)
{
    for (size_t i = 0; i < RULE_COUNT; i++)
        if (text_equal(rules[i]->id, id))
            return rules[i];
    return NULL;
}

size_t rule_index(const struct rule *rule)
{
    size_t index = 0;
    while (rules[index] != rule)
        index++;
    return index;
}

bool rule_is_called(const struct rule *rule, const char *name)
{
    return text_equal(rule->id, name) || text_equal(group_name(rule->group), name);
}

bool rule_name_check(const char *name, struct error *error)
{
    struct suggestion suggestion = {.word = name};
    const char *longer = NULL;
    for (size_t i = 0; i < RULE_COUNT; i++) {
        if (rule_is_called(rules[i], name))
            return true;
        suggestion_offer(&suggestion, rules[i]->id);
        suggestion_offer(&suggestion, group_name(rules[i]->group));
        if (!longer && *name && strstr(rules[i]->id, name))
            longer = rules[i]->id;
    }
    error_set(error, "there is no rule or group `%s`", name);
    if (suggestion.best || longer)
        return FAIL_HELP(error, "did you mean `%s`?", suggestion.best ? suggestion.best : longer);
    return FAIL_HELP(error, "`avrolint explain` lists them");
}
