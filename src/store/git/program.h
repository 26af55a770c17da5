/* The git program. Names that come from outside reach it only on its standard input, or as the
 * value of -C, so that none can be taken for an option. */
#ifndef AVROLINT_STORE_GIT_PROGRAM_H
#define AVROLINT_STORE_GIT_PROGRAM_H

#include "os/os.h"

/* One `git cat-file`, and what it has sent that is not yet taken. */
struct object_stream {
    struct process process;
    bool is_buffered; /* git holds back its last replies until its input ends */
    char *next, *end, *limit;
};

/* Start with {.arena = arena}. Results belong to that arena, and freeing it ends the reader. */
struct git {
    struct arena *arena;
    const char *folder; /* to run in; NULL for the current one */
    bool is_submodule;  /* `folder` has a repository of its own, whatever the environment says */
    const char *root;   /* of the work tree; NULL until git_open */
    bool is_shallow;
    bool is_partial; /* a clone that fetches blobs only when they are asked for */
    struct object_stream reader;
    struct cache *cache; /* that keeps its answers, or NULL */
};

/* Does nothing the second time. */
bool git_open(struct git *git, struct error *error);

/* Starts git, for a caller that reads from it as it goes. */
bool git_start(struct git *git, struct process *process, const char *command, struct error *error);

/* Makes an error of what a git that failed has said, and returns false. */
bool git_fail(const char *command, int status, const char *complaints, struct error *error);

struct git_output {
    struct bytes text;
    const char *complaints; /* its standard error */
};

/* Runs git. The command is split at spaces, and holds only fixed words and objects' ids. A
 * merge-base that finds none gives empty output. */
bool git_run(struct git *git, const char *command, struct git_output *output, struct error *error);

/* The same for a command that reads all of `input` before it writes much. */
bool git_run_on(struct git *git, const char *command, struct bytes input, struct git_output *output,
                struct error *error);

/* The same for a command that prints one id. *id is NULL if it printed nothing. */
bool git_run_for_id(struct git *git, const char *command, const char **id, struct error *error);

const char *git_abbreviate(struct arena *arena, const char *id);

/* ---- What git prints under -z: records that each end with a NUL. Results belong to git's arena.
 */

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
