/* One state of a tree of files: a folder, a commit, git's index or its work tree. An origin lists
 * files, and reads none. It belongs to the run's arena. */
#ifndef AVROLINT_ORIGIN_ORIGIN_H
#define AVROLINT_ORIGIN_ORIGIN_H

#include "base/table.h"
#include "origin/file.h"
#include "origin/run.h"

struct origin {
    struct run *run;
    const char *label;  /* "origin/main (3f2a91c)", or a folder's name */
    const char *top;    /* the absolute path that its files stand under */
    const char *folder; /* the name of the folder that it is, or NULL */
    file_list files;
    struct table by_path;
};

/* Tells a listing which absolute paths to leave out. Without `test`, none is. */
struct exclusion {
    bool (*test)(void *context, const char *path, bool *is_excluded, struct error *error);
    void *context;
};

bool exclusion_test(struct exclusion exclusion, const char *path, bool *is_excluded,
                    struct error *error);

struct origin *origin_new(struct run *run, const char *label, const char *top);

/* Does nothing if the origin has a file at that path. */
void origin_add(struct origin *origin, const struct file *file);

/* The file at an absolute path, or NULL. A folder's need not have been listed. */
const struct file *origin_find(const struct origin *origin, const char *path);

/* One path's two versions. `before` is NULL if it was added, and `after` if it was deleted. */
struct file_change {
    const char *path;
    const struct file *before, *after;
};

typedef VECTOR(struct file_change) file_change_list;

/* The two sides of a check. */
struct sides {
    struct origin *before, *after;
    file_change_list changes; /* the paths at which they may differ */
};

#endif
