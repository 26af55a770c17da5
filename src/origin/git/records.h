/* What git prints under -z: records that each end with a NUL. Results belong to git's arena. */
#ifndef AVROLINT_ORIGIN_GIT_RECORDS_H
#define AVROLINT_ORIGIN_GIT_RECORDS_H

#include "origin/git/git.h"

struct records {
    const char *at, *end;
    const char *complaints; /* what git said on standard error, though it succeeded */
};

bool records_read(struct git *git, const char *command, struct records *records,
                  struct error *error);

/* NULL after the last. */
const char *records_next(struct records *records);

/* The absolute form of a path that starts at the work tree's root. */
const char *git_path(const struct git *git, const char *listed);

#endif
