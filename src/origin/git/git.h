/* The git program. Names that come from outside reach it only on the standard input of one
 * long-lived `git cat-file`, where none can be taken for an option. */
#ifndef AVROLINT_ORIGIN_GIT_GIT_H
#define AVROLINT_ORIGIN_GIT_GIT_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/process.h"
#include "base/vector.h"

#include <stdio.h>

/* So many requests fit in any pipe, so that writing them never waits for git to be read from. */
enum {
    GIT_MOST_REQUESTS = 56
};

/* Start with {.arena = arena}. Results are that arena's, unless another is given. */
struct git {
    struct arena *arena;
    const char *root; /* of the work tree; NULL until git_open */
    bool is_shallow;
    struct process reader;
    FILE *replies;
};

struct git_object {
    const char *id; /* NULL if there is no such object */
    bool is_blob;
    struct bytes content; /* cut off one byte past the limit on a schema */
};

/* Does nothing the second time. */
bool git_open(struct git *git, struct error *error);
void git_close(struct git *git);

struct git_output {
    struct bytes text;
    const char *complaints; /* its standard error */
};

/* Runs git. The command is split at spaces, and holds only fixed words and objects' ids. A
 * merge-base that finds none gives empty output. */
bool git_run(struct git *git, const char *command, struct git_output *output, struct error *error);

/* The same for a command that prints one id. *id is NULL if it printed nothing. */
bool git_run_for_id(struct git *git, const char *command, const char **id, struct error *error);

/* Objects are received in the order of the requests, of which GIT_MOST_REQUESTS may be open. */
bool git_request(struct git *git, const string_list *names, struct error *error);
bool git_receive(struct git *git, struct arena *arena, struct git_object *object,
                 struct error *error);
bool git_read(struct git *git, struct arena *arena, const char *name, struct git_object *object,
              struct error *error);

/* Sets *commit to NULL if the revision names none. */
bool git_find_commit(struct git *git, const char *revision, const char **commit,
                     struct error *error);

/* Fails if the revision names none. */
bool git_require_commit(struct git *git, const char *revision, const char **commit,
                        struct error *error);

const char *git_abbreviate(struct arena *arena, const char *id);

#endif
