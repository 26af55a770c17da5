/* Where a run takes place: the current folder, the configuration, the accepted findings and git.
 * All of it belongs to the run's arena. */
#ifndef AVROLINT_PROJECT_PROJECT_H
#define AVROLINT_PROJECT_PROJECT_H

#include "config/accepted.h"
#include "config/config.h"
#include "project/file_set.h"

struct project {
    struct arena *arena;
    const char *folder;     /* the current one */
    const char *repository; /* the work tree that it is in, or NULL */
    const char *root;       /* of the accepted file, and of the paths in fingerprints */
    struct config config;
    struct accepted accepted;
    struct git git;
    string_list notices; /* what could not be checked, for standard error */
};

/* Without `config_path`, the nearest configuration is used. Close the project even on failure. */
bool project_open(struct project *project, struct arena *arena, const char *config_path,
                  struct error *error);
void project_close(struct project *project);

PRINTF_LIKE(2, 3) void project_notice(struct project *project, const char *format, ...);

/* The absolute path of what the user named. Links among its folders are resolved, so that each
 * file has one path. */
const char *project_path(struct project *project, const char *name);

/* Whether the name is that of a file in a folder, and not of a pipe or of an open stream. */
bool is_plain_file(const char *name);

/* An absolute path as the user would name it. */
const char *project_name(const struct project *project, const char *path);

bool project_excludes(const struct project *project, const char *path);

/* A file on disk. */
struct file *project_file(struct project *project, const char *path, const char *name);

bool project_save_accepted(struct project *project, struct error *error);

#endif
