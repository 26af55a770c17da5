/* What the steps of planning a check share. Nothing outside this folder needs it. Results belong to
 * the run's arena. */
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
    struct table judged;   /* the answers of has_new_config */
    struct plan *plan;
};

/* Finds the baseline, and reads both sides into snapshots. They stay empty if nothing that bears on
 * a schema has changed. The new side has its workspace already. */
void load_sides(struct planner *planner);

/* Whether a path is under one of the scope's. An empty scope holds every path. */
bool scope_holds(const string_list *scope, const char *path);

/* Whether one of the files is in the folder, or is a link or a submodule that leads to it. */
bool has_file_around(const file_list *files, const char *folder);

/* The paths of the documents that draw, directly or not, on a changed document in the scope. */
struct table find_affected(const struct planner *planner, const string_list *scope);

/* Whether the change alters the document's configuration. */
bool has_new_config(struct planner *planner, const struct document *document);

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

/* ---- The other parties. */

/* Start with our workspace set. */
struct sources {
    struct workspace *ours;
    VECTOR(struct side) sides; /* folders and revisions */
    string_list registries;    /* addresses, which are asked only for what a reader needs */
    struct table folders;      /* the paths of those among the sides */
};

/* Adds what --with names, and "with" in those configurations. If there are none, it only makes sure
 * that the options name something. */
void sources_load(struct sources *sources, config_list configs);

/* Adds the folders that hold those configurations' other readers and writers, unless the operands
 * of `lint` cover them. */
void sources_load_rest(struct sources *sources, config_list configs, string_list operands);

/* Takes out of the files found in a folder those of another party that is checked out below it. */
void drop_other_parties(const struct workspace *workspace, const char *folder, file_list *files);

/* The same for the new side of a check, but a folder stays ours if git or the baseline has any of
 * its files. */
void drop_untracked_parties(const struct planner *planner, file_list *files);

/* The state of the folder at an absolute path, and that of a registry. */
struct side folder_side(struct workspace *workspace, const char *name, const char *top);
struct state registry_state(const struct workspace *ours, const char *address);

/* The last commit of the repository that a folder's side lies in. If there is none, the result has
 * no commit and no schema. */
struct side head_side(const struct side *folder);

/* ---- Subscriptions. */

/* Comes after the writers' jobs. It gives the plan the jobs of the readers that the change touches,
 * and its subscriptions. */
void add_changed_readers(struct planner *planner);

/* For `diff`: the job's old versions become its writers, but for those that are readers too. */
void take_olds_as_writers(struct run *run, struct plan *plan);

/* Adds the past of one side's writers, where "transitive" asks for it. `baseline` is what that side
 * is being compared with, or NULL. */
void add_earlier_writers(struct plan *plan, const struct side *side, const struct side *baseline);

/* The same for the writers in registries. */
void add_earlier_registered_writers(struct run *run, struct plan *plan);

#endif
