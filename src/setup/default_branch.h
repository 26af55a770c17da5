/* The branch that a repository releases from. */
#ifndef AVROLINT_SETUP_DEFAULT_BRANCH_H
#define AVROLINT_SETUP_DEFAULT_BRANCH_H

#include "origin/run.h"

/* *name is without "origin/", and is NULL outside git or if nothing tells. */
bool default_branch_find(struct run *run, const char **name, struct error *error);

#endif
