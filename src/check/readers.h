/* What the steps of planning the readers' part of a run share. Nothing outside this folder needs
 * it. Results belong to the run's arena. */
#ifndef AVROLINT_CHECK_READERS_H
#define AVROLINT_CHECK_READERS_H

#include "check/planner.h"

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

/* Takes out of the files found in a folder those of another party that is checked
 * out below it. */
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
