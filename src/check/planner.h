/* What the steps of planning a check share. Nothing outside this folder needs it. */
#ifndef AVROLINT_CHECK_PLANNER_H
#define AVROLINT_CHECK_PLANNER_H

#include "check/check.h"
#include "subject/pairing.h"

struct planner {
    const struct check_request *request;
    struct run *run;
    struct workspace *workspace, *old_workspace;
    struct baseline baseline;
    struct sides sides;
    struct side before, after;
    struct table bystanders; /* by path */
    struct plan *plan;
    struct error *error;
};

/* Finds the baseline, and reads both sides into snapshots. They stay empty if nothing that bears on
 * a schema has changed. */
bool load_sides(struct planner *planner);

/* Whether a path is under one of the scope's. An empty scope holds every path. */
bool scope_holds(const string_list *scope, const char *path);

/* The paths of the documents that draw, directly or not, on a changed document in the scope. */
struct table find_bystanders(const struct planner *planner, const string_list *scope);

typedef VECTOR(struct job *) job_list;

/* Gives each job the versions beyond the baseline's that its policy and its change call for. */
bool add_memory(struct planner *planner);

void add_siblings(struct planner *planner);

/* The jobs must all be transitive, or none of them. */
bool add_history(struct planner *planner, const job_list *jobs);
bool add_rivals(struct planner *planner, const job_list *jobs);

/* Comes last, when the jobs are known. */
bool add_notices(struct planner *planner);
void add_pairing_notices(struct planner *planner);
void add_policy_notices(struct planner *planner);

/* Two changes to one schema can each be safe, and their merge not. */
bool notice_moved_target(struct planner *planner);

/* One notice stands for all the schemas of its kind, since there may be thousands. This ends it. */
const char *and_others(struct arena *arena, size_t count);

#endif
