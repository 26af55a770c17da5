/* What the steps of planning a check share. Nothing outside this folder needs it. */
#ifndef AVROLINT_CHECK_PLANNER_H
#define AVROLINT_CHECK_PLANNER_H

#include "check/check.h"

struct planner {
    const struct check_request *request;
    struct run *run;
    string_list branches; /* the patterns of the released ones */
    struct baseline baseline;
    struct side before, after;
    file_change_list changes; /* the paths at which the two may differ; none for folders */
    struct join join;
    struct table affected; /* the paths of the documents whose types from other files changed */
    struct table drawn_in; /* those of them that the changes within the scope reach */
    struct plan *plan;
};

/* Finds the baseline, and reads both sides into snapshots. They stay empty if nothing that bears on
 * a schema has changed. The new side has its workspace already. */
void load_sides(struct planner *planner);

/* Whether a path is under one of the scope's. An empty scope holds every path. */
bool scope_holds(const string_list *scope, const char *path);

/* The paths of the documents that draw, directly or not, on a changed document in the scope. */
struct table find_affected(const struct planner *planner, const string_list *scope);

/* Whether the change alters the document's configuration. `judged` keeps the answer for each. */
bool has_new_config(const struct planner *planner, const struct document *document,
                    struct table *judged);

/* With "transitive" at so many days, versions that were replaced before this are not compared. */
int64_t window_start(const struct run *run, int32_t days);

/* Comes last, when the jobs are known. */
void add_notices(struct planner *planner);

/* ---- Versions beyond the baseline's. */

/* Puts the last version that parses in the place of each released file that does not, unless the
 * change keeps its text. Only then can the join tell what subjects that file had. */
void replace_broken_olds(struct planner *planner);

/* Gives each job those that its policy and its change call for. */
void add_other_versions(struct planner *planner);

/* What one job needs. */
struct inquiry {
    struct job *job;
    bool adds_field, alters_field;
    bool may_conflict; /* with another released branch */
    bool lacks_old;    /* an old version cannot be read */
    trace_list traces; /* first one for each old version, in their order */
    size_t old_count;
};

typedef VECTOR(struct inquiry) inquiry_list;

void add_branches(struct planner *planner, const inquiry_list *inquiries);
void add_earlier_versions(struct planner *planner, inquiry_list *inquiries);

void job_add_rival(struct planner *planner, struct job *job, struct rival rival);
void job_add_old(struct planner *planner, struct job *job, struct predecessor old, size_t released);

#endif
