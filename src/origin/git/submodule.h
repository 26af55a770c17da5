/* The files of a submodule, at the commit that one side of a check records for it. */
#ifndef AVROLINT_ORIGIN_GIT_SUBMODULE_H
#define AVROLINT_ORIGIN_GIT_SUBMODULE_H

#include "origin/origin.h"

/* Appends them. If the side is the work tree, they are those of the submodule's checkout. */
bool submodule_list(struct run *run, const struct file *submodule, file_list *files,
                    struct error *error);

/* The origin's submodule that an absolute path lies in, or NULL. */
const struct file *submodule_holding(const struct origin *origin, const char *path);

#endif
