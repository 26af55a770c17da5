/* Writing what a run has made, apart from its reports: fixes, acceptances and counterexamples. */
#ifndef AVROLINT_CLI_SAVE_H
#define AVROLINT_CLI_SAVE_H

#include "fix/fixer.h"
#include "origin/run.h"

/* A file that has changed since it was read is left alone, and that is a failure. */
bool save_fixes(struct arena *arena, const struct fixes *fixes, struct error *error);

/* Adds each finding to the accepted file of its own file's policy. */
bool save_acceptances(const struct run *run, const struct plan *plan, finding_list findings,
                      const char *reason, struct error *error);

/* Also tells each counterexample the name of its file. */
bool save_counterexamples(struct arena *arena, const char *folder, const finding_list *findings,
                          struct error *error);

#endif
