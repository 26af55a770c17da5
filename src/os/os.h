/* All that avrolint asks of the operating system. */
#ifndef AVROLINT_OS_OS_H
#define AVROLINT_OS_OS_H

#include "base/base.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* ---- Reading and writing whole files. */

/* Reads until the end or until `limit` is exceeded, so that an endless pipe ends too. The content
 * is the arena's, and a NUL follows it. Errors call the file `name`. */
bool disk_read(struct arena *arena, const char *path, const char *name, size_t limit,
               struct bytes *content, struct error *error);

/* These work on an open file, and errno tells why they failed. `limit` is as for disk_read. */
bool read_until_end(int descriptor, struct buffer *content, size_t limit);
bool write_all(int descriptor, struct bytes content);

/* Afterwards the file is either as it was or complete, whatever happens meanwhile. It keeps its
 * permissions, and a symbolic link stays one. A device or a pipe is simply written to. */
bool disk_write(const char *path, struct bytes content, struct error *error);

enum exchange {
    EXCHANGE_DONE,
    EXCHANGE_STALE, /* the file no longer holds what was expected, and was left alone */
    EXCHANGE_FAILED,
};

/* Like disk_write, for a file that a user edits. It waits for the disk, and writes only if the file
 * still holds `expected`, whose data is NULL for no file at all. Of runs that try at once, one
 * wins. */
enum exchange disk_exchange(const char *path, struct bytes expected, struct bytes content,
                            struct error *error);

bool disk_make_folders(const char *path, struct error *error);
bool disk_exists(const char *path);
bool disk_is_folder(const char *path);
bool disk_is_regular(const char *path);

/* Whether the name is that of a file in a folder, and not of a pipe or of an open stream. */
bool disk_is_plain_file(const char *name);

/* Whether two names lead to one file that exists. */
bool disk_is_same_file(const char *one, const char *other);

/* The nearest folder, from the absolute `folder` upwards, that holds that name; or NULL. */
const char *disk_find_above(struct arena *arena, const char *folder, const char *name);

/* The absolute path without symbolic links, or NULL with errno set. */
const char *disk_real_path(struct arena *arena, const char *path);

/* ---- Running another program, without a shell, through pipes. */

struct process {
    pid_t id;
    int input, output, complaints;
};

/* `arguments` ends with NULL. errno tells why it failed. */
bool process_start(struct process *process, const char *const *arguments);

/* Tells the program that its input is complete. */
void process_close_input(struct process *process);

/* Closes the pipes, waits, and appends what the program wrote to standard error. Returns its exit
 * status, or 128 plus the signal that ended it. */
int process_finish(struct process *process, struct buffer *complaints);

/* Ends a program whose output is no longer wanted, and waits for it. */
void process_kill(struct process *process);

/* ---- Time, for measuring waits. */

/* Counts from an arbitrary moment, and never goes back. */
int64_t clock_milliseconds(void);

#endif
