/* What the steps of planning the readers' part of a run share. Nothing outside this folder needs
 * it. Results belong to the run's arena. */
#ifndef AVROLINT_CHECK_READERS_H
#define AVROLINT_CHECK_READERS_H

#include "check/planner.h"

typedef VECTOR(struct side) source_list;

/* Appends what --with names, and "with" for those documents. If there are none, it only makes sure
 * that the options name something. */
bool sources_load(struct workspace *workspace, const document_list *examined, source_list *sources,
                  struct error *error);

/* Appends the folders that hold the other readers and writers of those documents' configurations,
 * unless the operands of `lint` cover them. */
bool sources_load_rest(struct workspace *workspace, const document_list *examined,
                       const string_list *operands, source_list *sources, struct error *error);

/* These come after the writers' jobs. Each gives the plan its subscriptions, and the first also
 * the jobs of the readers that the change touches. */
bool add_changed_readers(struct planner *planner);
bool add_linted_readers(struct workspace *workspace, const string_list *operands, struct plan *plan,
                        struct error *error);

/* For `diff`: the job's old versions become its writers, but for those that are readers too. */
void take_olds_as_writers(struct run *run, struct plan *plan);

#endif
