/* Where a run takes place. All of it belongs to the run's arena. */
#ifndef AVROLINT_ORIGIN_RUN_H
#define AVROLINT_ORIGIN_RUN_H

#include "origin/git/git.h"

struct run {
    struct arena *arena;
    const char *folder;     /* the current one */
    const char *repository; /* the work tree that it is in, or NULL */
    struct git git;
    struct registries *registries;
    string_list notices; /* what is no finding, such as what could not be checked */
};

/* The run is the arena's, like the git processes that it starts. */
struct run *run_open(struct arena *arena, struct error *error);

/* A notice is kept once, however often it is given. */
PRINTF_LIKE(2, 3) void run_notice(struct run *run, const char *format, ...);

/* The absolute path of what the user named. Links among its folders are resolved, so that each
 * file has one path. */
const char *run_path(const struct run *run, const char *name);

/* An absolute path as the user would name it. */
const char *run_name(const struct run *run, const char *path);

#endif
