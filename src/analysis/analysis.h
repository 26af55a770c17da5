/* Runs the rules on a plan. It reads no file and changes no document. Nothing is yet left out for
 * being unselected or accepted, since a fix must not add even an error that would not be shown. */
#ifndef AVROLINT_ANALYSIS_ANALYSIS_H
#define AVROLINT_ANALYSIS_ANALYSIS_H

#include "analysis/plan.h"
#include "diff/changelog.h"
#include "rules/rule.h"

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

#endif
