/* All that avrolint asks of the operating system. posix.c and windows.c each implement it, and
 * common.c holds what needs no call of its own. Text is UTF-8 on every system. Where a function
 * takes no struct error, errno tells why it failed. */
#ifndef AVROLINT_OS_OS_H
#define AVROLINT_OS_OS_H

#include "base/base.h"

#include <time.h>

/* ---- This program and its environment. */

/* Comes first. Returns the arguments that follow the program's name, which live as long as it. */
char **program_start(int *count, char **arguments);

/* NULL if the variable is unset or empty. */
const char *environment_get(const char *name);

/* Each as NAME=VALUE. */
string_list environment_list(struct arena *arena);

/* One word for a command that a message offers, which sh and PowerShell both take as it is. If
 * there is no such spelling, it is for this system's shell. */
const char *shell_quote(struct arena *arena, const char *text);

/* ---- The standard streams. */

enum stream {
    STREAM_OUTPUT = 1,
    STREAM_ERRORS = 2,
};

/* `limit` is as for disk_read. */
bool stream_read_input(struct buffer *content, size_t limit);

enum arrival {
    ARRIVAL_SOME,
    ARRIVAL_NONE, /* in the time given */
    ARRIVAL_END,
};

/* Appends what standard input has, as soon as it has anything. */
enum arrival stream_await_input(struct buffer *content, int milliseconds);

/* errno is EPIPE if the reader has gone. */
bool stream_write(enum stream stream, struct bytes content);

/* Whether a person watches it, on something that understands colour and the like. */
bool stream_is_terminal(enum stream stream);

bool stream_is_file(enum stream stream);

/* Whether output and errors go to one place. */
bool streams_are_joined(void);

/* ---- What is on the disk. */

enum disk_kind {
    DISK_REGULAR,
    DISK_FOLDER,
    DISK_OTHER, /* a pipe, a device or a socket */
};

struct disk_status {
    enum disk_kind kind;
    uint64_t device, number; /* together, they tell one file from all others */
    uint64_t modified;       /* when, in the system's own units */
};

/* Follows symbolic links. */
bool disk_status(const char *path, struct disk_status *status);
bool disk_status_is_same(const struct disk_status *one, const struct disk_status *other);

/* A link to nowhere exists too. */
bool disk_exists(const char *path);
bool disk_is_link(const char *path);
bool disk_is_folder(const char *path);
bool disk_is_regular(const char *path);

/* Whether the name is that of a file in a folder, and not of a pipe or of an open stream. */
bool disk_is_plain_file(const char *name);

/* Whether two names lead to one file that exists. */
bool disk_is_same_file(const char *one, const char *other);

/* Appends the names in a folder, in no order, and without "." and "..". `regular` may be NULL, and
 * gets those that the listing itself shows to be regular files, which saves asking for their
 * status. */
bool disk_list(struct arena *arena, const char *folder, string_list *names, struct table *regular);

/* The nearest folder, from the absolute `folder` upwards, that holds that name; or NULL. */
const char *disk_find_above(struct arena *arena, const char *folder, const char *name);

/* The resolved path, without symbolic links and in the letter case that the disk has; or NULL. */
const char *disk_real_path(struct arena *arena, const char *path);

/* Makes it the current folder. */
bool disk_enter(const char *folder);

/* What a symbolic link holds, or NULL. */
const char *disk_read_link(struct arena *arena, const char *path);

/* ---- Reading and writing whole files. */

/* Reads until the end or until `limit` is exceeded, so that an endless pipe ends too. The content
 * is the arena's, and a NUL follows it. Errors call the file `name`. */
bool disk_read(struct arena *arena, const char *path, const char *name, size_t limit,
               struct bytes *content, struct error *error);

/* The same for what may be no regular file, or cannot be read: that counts as empty. */
struct bytes disk_peek(struct arena *arena, const char *path, size_t limit);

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
bool disk_make_executable(const char *path);
bool disk_remove(const char *path);

/* ---- Running another program, without a shell, through pipes. */

/* Zeroed while no program runs. Only `id` is for callers to read. */
struct process {
    intptr_t id;
    intptr_t input, output, complaints;
    struct bytes unsent;
    bool ends_input; /* once `unsent` has gone */
    intptr_t sender; /* a thread, on Windows */
};

/* `arguments` ends with NULL. The program is sought on PATH. The struct must stay where it is until
 * the program has finished. */
bool process_start(struct process *process, const char *const *arguments);

/* The bytes go out while the program's output is read or awaited, so that neither side waits for
 * the other's full pipe, and they must last until then. All earlier ones must have been answered.
 * If the program does not take them, its exit status says why. With `is_last`, it then sees the end
 * of its input. */
void process_send(struct process *process, struct bytes input, bool is_last);

/* Waits for some output, and returns how much came: 0 at its end. */
size_t process_read(struct process *process, char *room, size_t size);
void process_read_all(struct process *process, struct buffer *output);

enum {
    MOST_AWAITED = 16,
    NO_TIMEOUT = -1
};

/* Waits until process_read would not wait for one of the programs that run, and marks those. */
bool process_await(struct process *const *processes, size_t count, int milliseconds,
                   bool *is_ready);

/* Closes the pipes, waits, and appends what the program wrote to standard error, unless
 * `complaints` is NULL. Returns its exit status, or 128 plus the signal that ended it. */
int process_finish(struct process *process, struct buffer *complaints);

/* Ends a program whose output is no longer wanted, and waits for it. */
void process_kill(struct process *process);

/* ---- Time. */

/* For measuring waits: counts from an arbitrary moment, and never goes back. */
int64_t clock_milliseconds(void);

/* The date and time in UTC, so many seconds after 1970 began. Fails if the year is no int. */
bool clock_calendar(int64_t seconds, struct tm *calendar);

/* ---- Other forms of Unicode. Both functions append. */

struct charset {
    const char *name; /* such as "UTF-16LE" */
    size_t unit_size;
};

/* Puts U+FFFD for what is not valid, and tells whether all was. */
bool charset_decode(struct charset charset, struct bytes bytes, struct buffer *text);

/* The text is valid UTF-8. */
void charset_encode(struct charset charset, struct bytes text, struct buffer *bytes);

/* ---- POSIX extended regular expressions. */

/* The result is the arena's. It is NULL if the text is not valid, and *flaw then says why. */
const struct regex *regex_compile(struct arena *arena, const char *text, const char **flaw);
bool regex_matches(const struct regex *regex, const char *text);

#endif
