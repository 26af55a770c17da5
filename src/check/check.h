/* Makes the plan of a run, runs the rules on it, and applies their fixes. */
#ifndef AVROLINT_CHECK_CHECK_H
#define AVROLINT_CHECK_CHECK_H

#include "compare/difference.h"
#include "rules/rule.h"
#include "store/git/git.h"
#include "subject/subject.h"

/* ---- What a run examines. `diff`, `lint`, `check` and `docs` differ only in their plans. A plan
 * holds all that its analysis needs, so the analysis reads nothing. */

enum job_kind {
    JOB_TOUCHED,   /* the user named it, or it or its configuration has changed */
    JOB_BYSTANDER, /* only other files have changed, so its old faults are not told */
    JOB_DELETED,   /* the document is the old one */
};

/* How one of a job's old versions is compared. */
struct link {
    struct roots roots;
    /* The old version that has replaced it, and was released. That is its own index unless it is an
     * earlier version, which only "transitive" compares. */
    size_t released;
};

/* A version that a job is not compared with, and whose fields its own must not clash with. */
struct rival {
    struct version version;
    bool is_host;            /* it is another schema, which only has some of the same types */
    const char *branch;      /* the released branch that has it */
    struct version ancestor; /* there: what it was when the two branches parted */
    const char *tenant;      /* whose schema it is. Without either, it is from the past. */
};

struct job {
    enum job_kind kind;
    const struct document *document;
    version_list olds;         /* to compare it with, the nearest first */
    VECTOR(struct link) links; /* one for each of those; see job_link */
    bool is_unpaired;          /* it has no old version, and yet is not known to be new */
    bool is_covered;           /* it is unpaired, but a schema that uses its types is compared */
    bool has_stand_in;         /* an old version cannot be read, and the last that can is there */
    bool is_history_cut;       /* the clone may lack such a version */
    bool lacks_past;           /* its subject was deleted once, and that is out of reach */

    member_list beginnings;
    ending_list endings;
    bool is_excluded;     /* a deleted one whose file is still there */
    const char *newcomer; /* for those that end: the name of a file whose subject begins */

    version_list hosts; /* the baseline's other files that its types have just moved from */
    VECTOR(struct rival) rivals;

    string_list orphans;          /* the consumers that read its subjects which end */
    VECTOR(size_t) subscriptions; /* of a reader: its own, among the plan's */
    struct version former; /* a released version that only tells what is news, as a reader's does */
};

/* A schema that a reader is held to. */
struct writer {
    struct version version;
    struct roots roots;       /* see roots_to_read */
    const char *topic, *name; /* either may be NULL */
    bool is_key;
    bool is_examined;          /* it has a job */
    predecessor_list released; /* what that job continues */
    bool is_earlier;           /* it has been replaced, and only "transitive" asks for it */
};

/* One reader that a run concerns: it has a job, or one of its writers has. */
struct subscription {
    struct version reader;
    struct member *member;   /* its name and its topic; zeroed in `diff` */
    struct version released; /* without a document if it is new */
    bool is_examined;        /* it has a job */
    bool is_edited;          /* it is new, or it or a type that it uses has changed */
    VECTOR(struct writer) writers;
};

struct plan {
    const struct snapshot *snapshot;
    VECTOR(struct job) jobs;
    VECTOR(struct subscription) subscriptions;
    const struct snapshot *subscribed; /* the plan's snapshot when those were made */
    member_list writers;               /* all that were searched for them */
    const char *baseline;              /* in words; NULL if nothing is compared */
    const char *baseline_reason;       /* how `check` chose it */
    string_list scope;                 /* the absolute paths that `check` was narrowed to */
    string_list remarks;               /* for the summary, such as "2 subjects not found" */

    /* The baseline's schemas, where the old versions are the team's own past; NULL in `lint` and
     * `diff`. Only news then blocks. */
    const struct snapshot *released;
};

static inline bool job_is_new(const struct job *job)
{
    return job->olds.count == 0 && !job->is_unpaired;
}

/* Without links, the versions are whole files in one line. A registry judges each of its own. */
static inline struct link job_link(const struct job *job, size_t index)
{
    if (index < job->links.count)
        return job->links.items[index];
    return (struct link){.released = job->olds.items[index].document->file->registered ? index : 0};
}

/* The same plan on a snapshot that has these documents in place of those at their paths. */
struct plan plan_replace(struct arena *arena, const struct plan *plan, document_list replacements);

/* ---- Runs the rules on a plan. It reads no file and changes no document. Nothing is yet left out
 * for being unselected or accepted, since a fix must not add even an error that would not be shown.
 */

struct analysis_request {
    bool proves;                            /* make counterexamples */
    bool is_accepting;                      /* the findings are about to be accepted */
    bool (*is_wanted)(const struct rule *); /* NULL runs every rule that is on */
    struct changelog *changes;              /* to list the differences in; NULL saves the work */

    /* Called before each schema, if set. */
    void (*on_progress)(void *context, size_t done, size_t total);
    void *progress_context;
};

/* What became of one job. */
struct account {
    const struct document *document;
    const char *topic; /* NULL if it has none */
    enum account_status {
        ACCOUNT_NEW,
        ACCOUNT_COMPARED,
        ACCOUNT_DELETED,
        ACCOUNT_NOT_COMPARED, /* by `lint`; or a side cannot be read, as a finding says */
    } status;
    string_list against; /* the names of the old versions */
};

/* "new", "compared", "deleted" or "not-compared". */
const char *account_status_name(enum account_status status);

typedef VECTOR(struct account) account_list;

struct analysis {
    finding_list findings; /* in order and with fingerprints, but not merged */
    account_list accounts; /* one for each job */
};

/* The result belongs to the arena, and borrows from the plan. */
bool analyse(struct arena *arena, const struct plan *plan, struct analysis_request request,
             struct analysis *analysis, struct error *error);

/* ---- What a run has to report: the analysis without what is unselected or accepted. */

struct outcome {
    const char *repository; /* the root of the work tree, or NULL */
    const char *baseline, *baseline_reason;
    account_list accounts;
    size_t schemas;        /* how many of those are on the new side */
    finding_list findings; /* in the order to show them */
    finding_list newly_accepted;
    finding_list accepted_earlier; /* new breaks whose acceptances the baseline already has */
    struct changelog changes;      /* empty unless an output lists them */
    bool shows_changes;            /* in the formats for people too */
    string_list notices;           /* what is no finding, such as what could not be checked */
    string_list remarks;           /* the plan's */
    size_t counts[SEVERITY_ERROR + 1];
    size_t accepted, fixable, fixed;
    bool awaits_staging; /* the findings are the index's, and the fixes are in the work tree */
    bool is_strict;      /* warnings fail the run too */
    bool has_counterexamples;
    bool suggests_init;
    const char *accept_command;   /* to suggest for a deliberate break, or NULL */
    string_list migrate_commands; /* that plan a way around the breaks */
    const struct error *failure; /* why the run could not be finished; then there is nothing else */
};

/* The findings that fail a run and that --accept can take. They are not merged. */
finding_list findings_to_accept(struct arena *arena, const struct analysis *analysis,
                                bool is_strict);

/* `newly_accepted` are findings of the analysis that have just been recorded. */
struct outcome outcome_of(struct arena *arena, const struct plan *plan,
                          const struct analysis *analysis, finding_list newly_accepted);

/* The same without the faults that the released version has too. */
struct outcome outcome_news(struct arena *arena, const struct outcome *outcome);

bool outcome_fails(const struct outcome *outcome);

/* Whether this finding is one that fails the run. */
bool outcome_fails_on(const struct outcome *outcome, const struct finding *finding);

/* ---- Whether Avro accepts a plan's schemas: an analysis with only the fatal rules. */

bool analyse_fatal(struct arena *arena, const struct plan *plan, struct analysis *analysis,
                   struct error *error);

/* Fails with the first such finding as its error. */
bool require_usable(struct arena *arena, const struct plan *plan, struct error *error);

/* ---- How loud a rule is under one policy. */

struct level rule_level(const struct rule *rule, const struct policy *policy);

/* ---- Which of a file's types are events, and of which topic. Results belong to the arena. */

/* None for a key or a shared type. The version is judged by `policy`, which need not be its own.
 * The caller fills in what lies outside the version. */
event_list events_of(struct arena *arena, const struct policy *policy, struct version version,
                     const struct schema *schema);

/* ---- Many builds turn IDL into .avsc files and commit both. The IDL is what people edit, so a
 * finding that both have is reported only there. */

/* Whether a JSON document's root is a type that an IDL document defines too. */
bool is_generated_from_idl(const struct snapshot *snapshot, const struct document *document);

/* ---- Finds the shared types that a snapshot's events use in their envelope. */

/* Only documents under the policy's own configuration count: another's types may be out of reach.
 * The result belongs to the arena, and borrows from the snapshot. */
const struct envelope_usage *envelope_usage_in(struct arena *arena, const struct snapshot *snapshot,
                                               const struct policy *policy);

/* ---- Applies fixes to a plan's snapshot, and analyses the result, until nothing changes. It
 * writes no file. */

struct fixes {
    struct plan plan;        /* with the fixed documents in place */
    document_list documents; /* those that were fixed */
    size_t count;
    string_list effects; /* what the fixes that were made will mean for consumers */
};

/* Which findings to fix. */
struct fix_scope {
    const char *path;              /* those in this file; NULL for all */
    const struct finding *finding; /* just this one, of the same plan; or NULL */
};

/* The result belongs to the arena. The plan stays as it was. */
bool fixes_make(struct arena *arena, const struct plan *plan, struct fix_scope scope,
                struct fixes *fixes, struct error *error);

/* ---- Making the plans of `lint`, `diff` and `check`: this reads all that the analysis will need.
 * Results belong to the run's arena. Each function tells whether the run is still without a
 * failure; if not, the plan is of no use. */

struct check_request {
    struct baseline_request baseline;
    string_list paths;
    bool is_staged;
    bool is_for_fix;
    bool allows_new_subjects; /* in a registry, whatever suggests that they exist */
};

bool plan_lint(struct workspace *workspace, const string_list *operands, struct plan *plan);
bool plan_diff(struct workspace *workspace, const string_list *operands, struct plan *plan);
bool plan_check(struct workspace *workspace, const struct check_request *request,
                struct plan *plan);

/* A plan without jobs, whose subscriptions are those of every known reader: the repository's and
 * the other parties'. */
bool plan_readers(struct workspace *workspace, struct plan *plan);

/* The same for a state that has been read already. One that is no tree of files, as a registry is,
 * takes the readers of the work tree. */
bool plan_readers_in(struct side side, struct plan *plan);

/* Gives the jobs of `lint` or `diff` their subscriptions. `operands` are the folders whose schemas
 * the plan has all of. */
bool add_linted_readers(struct workspace *workspace, const string_list *operands,
                        struct plan *plan);

/* An argument of the form [NAME=]SOURCE. A folder's name may have an equals sign of its own. */
struct named_source {
    const char *name; /* or NULL */
    const char *source;
};

struct named_source named_source_of(struct arena *arena, const char *argument);

/* What promoting one environment to the next would do, as `check` would see it. The notices are
 * kept apart from the run's. */
bool plan_promotion(struct side before, struct side after, struct plan *plan, struct join *join,
                    string_list *notices);

/* Fails if the configuration of the current folder, or of a job, names types that are not there. */
bool plan_check_libraries(const struct workspace *workspace, const struct plan *plan);

#endif
