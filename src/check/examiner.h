/* What the parts of an analysis share. Nothing outside this folder needs it. */
#ifndef AVROLINT_CHECK_EXAMINER_H
#define AVROLINT_CHECK_EXAMINER_H

#include "check/check.h"

/* The numbers of the rules that have one hook. They are listed when it is first run. */
struct hooked_rules {
    uint16_t numbers[RULE_COUNT];
    uint16_t count, scanned;
};

/* Hooks are told apart by their place in a rule. */
#define HOOK_NUMBER(offset) ((offset) / sizeof(void (*)(void)))

struct examiner {
    struct arena *arena;
    const struct plan *plan;
    struct analysis_request request;
    struct reporter reporter; /* its scratch arena lasts for one job */
    struct error *error;

    /* Of the job at hand. */
    const struct level *levels; /* one for each rule */
    struct topic_source topic;
    bool has_own_topic; /* it is published, and is not only a type for others */
    struct account *account;

    struct hooked_rules by_hook[HOOK_NUMBER(sizeof(struct rule))];
    struct table levels_by_policy;
    struct table examined; /* the paths of the files whose own faults are, or will be, reported */
    struct table covered;  /* by path and policy: the files that a user's comparison took in */
    struct copies *copies;
    struct table families;
    bool knows_families;
    struct table envelope_usages; /* by configuration */
    size_t first_with_old;        /* no job before this one has an old version */
    struct topicless topicless;
    const struct policy *topicless_policy;
};

/* Calls one hook of each rule that has it and is not turned off. */
#define RUN_RULES(examiner, hook, ...)                                                             \
    do {                                                                                           \
        struct hooked_rules *hooked =                                                              \
            &(examiner)->by_hook[HOOK_NUMBER(offsetof(struct rule, hook))];                        \
        for (; hooked->scanned < RULE_COUNT; hooked->scanned++)                                    \
            if (rules[hooked->scanned]->hook)                                                      \
                hooked->numbers[hooked->count++] = hooked->scanned;                                \
        for (size_t nth = 0; nth < hooked->count; nth++) {                                         \
            size_t rule_number = hooked->numbers[nth];                                             \
            if ((examiner)->levels[rule_number].severity == SEVERITY_OFF)                          \
                continue;                                                                          \
            (examiner)->reporter.rule = rules[rule_number];                                        \
            (examiner)->reporter.level = (examiner)->levels[rule_number];                          \
            rules[rule_number]->hook(&(examiner)->reporter, __VA_ARGS__);                          \
            finish_finding(&(examiner)->reporter);                                                 \
        }                                                                                          \
    } while (0)

static inline size_t finding_count(const struct examiner *examiner)
{
    return examiner->reporter.list->count;
}

/* Keeps, of the findings from `start` on, those that pass the test. */
void keep_only(struct examiner *examiner, size_t start, bool (*keeps)(const struct finding *));

void examiner_use_policy(struct examiner *examiner, const struct policy *policy);

/* Notes on the findings from `start` on which file they stand in, and whom they concern. */
void examiner_attribute(struct examiner *examiner, size_t start, const struct document *examined);

/* The rules that need only the schema itself. */
void examine_content(struct examiner *examiner, const struct schema *schema);
void examine_events(struct examiner *examiner, event_list events, bool is_new);

bool examine_job(struct examiner *examiner, const struct job *job);

/* Sets *old_schema to NULL if nothing of that version can be read. `schema` is the job's. */
bool examine_old(struct examiner *examiner, const struct schema *schema, struct version version,
                 const struct schema **old_schema);

/* `version` is the comparison's old one. */
void examine_deleted_types(struct examiner *examiner, const struct job *job, struct version version,
                           const struct comparison *comparison);

/* `schema` is the job's, or a released version of it. The result is in the scratch arena. */
struct comparison *compare_versions(const struct examiner *examiner, const struct job *job,
                                    const struct document *old_document, const struct schema *old,
                                    const struct schema *schema);

/* Compares the job's schema with each old version. The first goes to *nearest if it can be read. */
bool examine_changes(struct examiner *examiner, const struct job *job, const struct schema *schema,
                     const struct schema **nearest);

/* In these two, `nearest` is NULL if there is no old version to go by. */
bool examine_clashes(struct examiner *examiner, const struct job *job, const struct schema *schema,
                     const struct schema *nearest);
void note_changed_copies(struct examiner *examiner, const struct job *job,
                         const struct schema *schema, const struct schema *nearest);

/* Runs once, after the last job. */
bool examine_copies(struct examiner *examiner);

/* Lowers the findings from `start` on that the old version has too. */
void mark_inherited(struct examiner *examiner, size_t start, event_list events, struct version old,
                    const struct schema *old_schema);

/* `nearest` is NULL if there is no old version, or if it cannot be read. */
void examine_design(struct examiner *examiner, const struct job *job, const struct schema *schema,
                    const event_list *events, const struct schema *nearest);
void list_changes(struct examiner *examiner, const struct job *job, const struct schema *schema,
                  const struct schema *nearest);

/* The shared types that the other events use; NULL if this one will not be given any. */
const struct envelope_usage *envelope_usage_for(struct examiner *examiner,
                                                const struct type *event);

#endif
