/* What the parts of an analysis share. Nothing outside this folder needs it. */
#ifndef AVROLINT_ENGINE_EXAMINER_H
#define AVROLINT_ENGINE_EXAMINER_H

#include "engine/events.h"

struct examiner {
    const struct settings *settings;
    const struct plan *plan;
    struct reporter reporter; /* its scratch arena lasts for one job */
    bool proves;
    struct run run;
    struct table vetted; /* the paths of the files whose own faults are, or will be, reported */
    struct table families;
    bool knows_families;
    string_list *notices;
    struct error *error;
};

/* Calls one hook of each rule that has it and is not turned off. */
#define RUN_RULES(examiner, hook, ...)                                                             \
    do {                                                                                           \
        for (size_t rule_number = 0; rule_number < RULE_COUNT; rule_number++) {                    \
            const struct rule *rule = (examiner)->reporter.rule = rules[rule_number];              \
            if (rule->hook && (examiner)->settings->severities[rule_number] != SEVERITY_OFF)       \
                rule->hook(&(examiner)->reporter, __VA_ARGS__);                                    \
        }                                                                                          \
    } while (0)

bool examine_job(struct examiner *examiner, const struct job *job);

/* Compares the job's schema with one old version, which goes to *old_schema if it can be read. */
bool examine_change(struct examiner *examiner, const struct schema *schema, struct version old,
                    const struct schema **old_schema);

#endif
