/* Reading git's objects through `git cat-file`. Results belong to the arena of `git`. */
#ifndef AVROLINT_ORIGIN_GIT_OBJECTS_H
#define AVROLINT_ORIGIN_GIT_OBJECTS_H

#include "origin/git/git.h"

struct git_object {
    const char *id; /* NULL if there is no such object */
    bool is_blob;
    struct bytes content; /* cut off one byte past the limit on a schema; a NUL follows it */
};

bool git_read(struct git *git, const char *name, struct git_object *object, struct error *error);

/* Takes the object that was asked for at that index. */
typedef bool object_receiver(void *context, size_t index, const struct git_object *object,
                             struct error *error);

/* Reads many objects by id. git unpacks the next ones while the receiver works, so the receiver
 * must not read an object itself. */
bool git_read_all(struct git *git, const string_list *ids, object_receiver *receive, void *context,
                  struct error *error);

/* Sets *commit to NULL if the revision names none. */
bool git_find_commit(struct git *git, const char *revision, const char **commit,
                     struct error *error);

/* Fails if the revision names none. */
bool git_require_commit(struct git *git, const char *revision, const char **commit,
                        struct error *error);

#endif
