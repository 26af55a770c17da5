/* What the parts of an analysis share, and the planner asks ahead. Nothing outside this folder
 * needs it. */
#ifndef AVROLINT_CHECK_EXAMINER_H
#define AVROLINT_CHECK_EXAMINER_H

#include "check/check.h"
#include "compare/correspondence.h"

/* The numbers of the rules that have one hook. They are listed when it is first run. */
struct hooked_rules {
    uint16_t numbers[RULE_COUNT];
    uint16_t count, scanned;
};

/* Hooks are told apart by their place in a rule. */
#define HOOK_SIZE sizeof(void (*)(void))
#define HOOK_NUMBER(hook)                                                                          \
    ((size_t)((const char *)&rules[0]->hook - (const char *)rules[0]) / HOOK_SIZE)

struct examiner {
    struct arena *arena;
    const struct plan *plan;
    struct analysis_request request;
    struct reporter reporter; /* its scratch arena lasts for one job */
    struct error *error;
    bool has_failed;    /* the job at hand is then the last, and compares nothing more */
    finding_list found; /* by the latest RUN_RULES */

    /* Of the job at hand. */
    const struct level *levels; /* one for each rule */
    struct topic_source topic;
    bool has_own_topic; /* it is published, and is not only a type for others */
    bool is_usable;     /* it has no fault that keeps Avro from using it, but for released ones */
    const struct job *job;
    const struct schema *schema; /* NULL if it is deleted */
    event_list events;
    const struct schema *first_old; /* once it is loaded */
    const struct schema *nearest; /* the first old version that can be read, once it is compared */
    struct account *account;

    struct hooked_rules by_hook[sizeof(struct rule) / HOOK_SIZE];
    struct table levels_by_policy;
    struct table examined; /* the paths of the files whose own faults are, or will be, reported */
    struct table covered;  /* by path and policy: the files that a user's comparison took in */
    struct copies *copies;
    struct table *families;       /* the base names of all topics, by all but their last part */
    struct table envelope_usages; /* by configuration */
    struct table released_faults; /* by policy, and a document that several jobs continue */
    struct table quiet;           /* the earlier versions of shared types that break no user */
    struct prover prover;         /* for the writer at hand */
    struct topicless topicless;
    const struct policy *topicless_policy;
};

/* Calls one hook of each rule that has it and is not turned off. */
#define RUN_RULES(examiner, hook, ...)                                                             \
    do {                                                                                           \
        struct hooked_rules *hooked = &(examiner)->by_hook[HOOK_NUMBER(hook)];                     \
        size_t first_found = finding_count(examiner);                                              \
        for (; hooked->scanned < RULE_COUNT; hooked->scanned++)                                    \
            if (rules[hooked->scanned]->hook)                                                      \
                hooked->numbers[hooked->count++] = hooked->scanned;                                \
        for (size_t nth = 0; nth < hooked->count; nth++) {                                         \
            (examiner)->reporter.rule = rules[hooked->numbers[nth]];                               \
            (examiner)->reporter.level = (examiner)->levels[hooked->numbers[nth]];                 \
            if ((examiner)->reporter.level.severity != SEVERITY_OFF)                               \
                (examiner)->reporter.rule->hook(&(examiner)->reporter, __VA_ARGS__);               \
        }                                                                                          \
        finish_finding(&(examiner)->reporter);                                                     \
        (examiner)->found = findings_since(examiner, first_found);                                 \
    } while (0)

static inline size_t finding_count(const struct examiner *examiner)
{
    return examiner->reporter.list->count;
}

/* A view of the list, which the next finding may move. */
static inline finding_list findings_since(const struct examiner *examiner, size_t start)
{
    size_t count = finding_count(examiner) - start;
    return (finding_list){.items = count ? examiner->reporter.list->items + start : NULL,
                          .count = count};
}

static inline bool is_reported(const struct examiner *examiner, const char *rule)
{
    struct level level = examiner->levels[rule_index(rule_named(rule))];
    return level.severity != SEVERITY_OFF && level.is_selected;
}

/* Keeps, of the findings from `start` on, those that pass the test. */
void keep_only(struct examiner *examiner, size_t start, bool (*keeps)(const struct finding *));

void examiner_use_policy(struct examiner *examiner, const struct policy *policy);

/* Notes on the findings from `start` on which file they stand in, and whom they concern. */
void examiner_attribute(struct examiner *examiner, size_t start, const struct document *examined);

/* From here on, what takes no job works on the one at hand. */
void examine_job(struct examiner *examiner);

/* These run the rules that need only one version of a file. */
void examine_text(struct examiner *examiner, const struct schema *schema);
void examine_events(struct examiner *examiner, event_list events, bool is_new);

/* ---- A job's old versions. */

/* The old version at that index: all of the file, even if only one of its types is compared. */
const struct schema *load_old(struct arena *arena, const struct job *job, size_t index);

/* The same for the job at hand. Several steps need the first, so that is loaded once. */
const struct schema *old_schema_at(struct examiner *examiner, size_t index);

/* Whether producers write with that old version now: it is the nearest, or its subject's latest. */
bool is_in_use(const struct job *job, size_t index);

/* What keeps a part of the old schema from being compared with its successor; maybe nothing. */
struct unreadable find_flaw(struct arena *arena, const struct schema *old,
                            const struct schema *successor);

/* NULL if nothing of that version can be read. */
const struct schema *examine_old(struct examiner *examiner, size_t index);

/* The roots that have left a set of types which is one schema, and no list of subjects. */
void examine_lost_roots(struct examiner *examiner, const struct document *old,
                        const struct comparison *comparison);

/* NULL once the examiner has failed. */
struct comparison *examiner_compare(struct examiner *examiner, struct arena *arena,
                                    const struct schema *old, const struct schema *schema);

/* The same for two versions of the job's schema, in the scratch arena. */
struct comparison *compare_versions(struct examiner *examiner, const struct document *old_document,
                                    const struct schema *old, const struct schema *schema,
                                    struct roots roots);

/* The rules on what a comparison found. Against an earlier version, any field that went and any
 * that came would look like a rename, so only `is_nearest` guesses at those. */
void examine_comparison(struct examiner *examiner, struct comparison *comparison, bool is_nearest);

/* An acceptance is judged by whether the baseline already has it. A registry keeps none. */
void note_baseline(struct examiner *examiner, size_t start, struct version baseline,
                   bool is_against_it);

/* Compares the job's schema with each old version. */
void examine_changes(struct examiner *examiner);
void examine_endings(struct examiner *examiner);

/* ---- Only news blocks. These take the findings from `start` on. */

/* Marks one finding as released, and takes a level off its severity. */
void lower_finding(const struct examiner *examiner, struct finding *finding);

/* Lowers the faults of the job's own file that a released version of it has too. */
void lower_released_faults(struct examiner *examiner, size_t start);

/* The same for a file that the job's only takes types from. */
void lower_imported_faults(struct examiner *examiner, size_t start, const char *path);

/* Drops the breaks with an earlier version that the released one has too. */
void drop_released_breaks(struct examiner *examiner, size_t start, size_t index,
                          const struct schema *earlier);

/* ---- Versions that a job is not compared with. `nearest` is NULL if there is no old version. */

struct field_news {
    struct correspondence *versions; /* with the nearest */
    field_list added;                /* those that take a new name */
    field_list altered;
};

struct field_news list_field_news(struct arena *arena, const struct job *job,
                                  const struct schema *schema, const struct schema *nearest);

void examine_clashes(struct examiner *examiner);
void note_changed_copies(struct examiner *examiner);

/* Runs once, after the last job. */
void examine_copies(struct examiner *examiner);

/* ---- Readers. */

/* Holds a job's reader to its writers. */
void examine_reader(struct examiner *examiner);

/* Runs once, after the last job: the same for the readers that have none. Then it names the
 * consumers in each finding. */
void examine_other_readers(struct examiner *examiner);

#endif
