/* os.h for Linux, macOS and the like. */
#define _DEFAULT_SOURCE  /* NOLINT: the name is the C library's, for madvise and d_type */
#define _DARWIN_C_SOURCE /* NOLINT: the same on macOS */
#include "os/system.h"

#include "os/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

void *allocate_huge_page(void)
{
    void *page = aligned_alloc(HUGE_PAGE, HUGE_PAGE);
#ifdef MADV_HUGEPAGE
    if (page)
        madvise(page, HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return page;
}

/* ---- This program and its environment. */

char **program_start(int *count, char **arguments)
{
    /* A closed pipe and a file-size limit become failed writes, which are handled. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* If the parent ignored SIGCHLD, we would inherit that, and could not get git's exit status. */
    signal(SIGCHLD, SIG_DFL);
    *count -= *count > 0;
    return arguments + 1;
}

const char *environment_get(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

string_list environment_list(struct arena *arena)
{
    string_list variables = {0};
    for (char **variable = environ; *variable; variable++)
        PUSH(arena, &variables, *variable);
    return variables;
}

const char *system_quote(struct arena *arena, const char *text)
{
    return arena_printf(arena, "'%s'", text_replace(arena, text, "'", "'\\''"));
}

int64_t clock_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* ---- Paths have one spelling here. */

const char *path_from_user(struct arena *arena, const char *name)
{
    (void)arena;
    return name;
}

const char *path_from_system(struct arena *arena, const char *name)
{
    (void)arena;
    return name;
}

const char *path_to_system(struct arena *arena, const char *path)
{
    (void)arena;
    return path;
}

/* ---- Other forms of Unicode. */

static bool convert(struct charset from, const char *to, struct bytes input, struct buffer *output)
{
    iconv_t converter = iconv_open(to, from.name);
    if ((intptr_t)converter == -1) {
        buffer_puts(output, UTF8_REPLACEMENT_TEXT);
        return false;
    }
    bool is_valid = true;
    size_t room = input.length * LONGEST_CHARACTER;
    char *end = buffer_room(output, room);
    char *next = (char *)input.data;
    while (input.length > 0 && iconv(converter, &next, &input.length, &end, &room) == (size_t)-1) {
        size_t skipped = input.length < from.unit_size ? input.length : from.unit_size;
        next += skipped;
        input.length -= skipped;
        end = stpcpy(end, UTF8_REPLACEMENT_TEXT);
        room -= strlen(UTF8_REPLACEMENT_TEXT);
        is_valid = false;
    }
    output->length = (size_t)(end - output->data);
    iconv_close(converter);
    return is_valid;
}

bool charset_decode(struct charset charset, struct bytes bytes, struct buffer *text)
{
    return convert(charset, "UTF-8", bytes, text);
}

void charset_encode(struct charset charset, struct bytes text, struct buffer *bytes)
{
    convert((struct charset){"UTF-8", 1}, charset.name, text, bytes);
}

/* ---- Open files and streams. */

static bool read_until_end(int descriptor, struct buffer *content, size_t limit)
{
    while (content->length <= limit) {
        if (content->length + 1 >= content->capacity)
            buffer_room(content, PIPE_CHUNK);
        size_t room = content->capacity - content->length - 1;
        ssize_t count = read(descriptor, content->data + content->length, room);
        if (count == 0)
            break;
        if (count > 0)
            content->length += (size_t)count;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

static bool write_all(int descriptor, struct bytes content)
{
    for (size_t written = 0; written < content.length;) {
        ssize_t count = write(descriptor, content.data + written, content.length - written);
        if (count >= 0)
            written += (size_t)count;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

static bool close_after(int descriptor, bool done)
{
    int cause = errno;
    if (close(descriptor) != 0 && done)
        return false;
    errno = cause;
    return done;
}

static bool is_same_status(const struct stat *one, const struct stat *other)
{
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

bool stream_read_input(struct buffer *content, size_t limit)
{
    return read_until_end(STDIN_FILENO, content, limit);
}

enum arrival stream_await_input(struct buffer *content, int milliseconds)
{
    if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, milliseconds) <= 0)
        return ARRIVAL_NONE;
    ssize_t count = read(STDIN_FILENO, buffer_room(content, PIPE_CHUNK), PIPE_CHUNK);
    if (count <= 0)
        return count < 0 && (errno == EINTR || errno == EAGAIN) ? ARRIVAL_NONE : ARRIVAL_END;
    content->length += (size_t)count;
    return ARRIVAL_SOME;
}

bool stream_write(enum stream stream, struct bytes content)
{
    return write_all((int)stream, content);
}

bool stream_is_terminal(enum stream stream)
{
    return isatty((int)stream);
}

bool stream_is_file(enum stream stream)
{
    struct stat status;
    return fstat((int)stream, &status) == 0 && S_ISREG(status.st_mode);
}

bool streams_are_joined(void)
{
    struct stat output;
    struct stat errors;
    return fstat(STDOUT_FILENO, &output) == 0 && fstat(STDERR_FILENO, &errors) == 0 &&
           is_same_status(&output, &errors);
}

/* ---- What is on the disk. */

static uint64_t modified_at(const struct stat *status)
{
#ifdef __APPLE__
    long nanoseconds = status->st_mtimespec.tv_nsec;
#else
    long nanoseconds = status->st_mtim.tv_nsec;
#endif
    return (uint64_t)status->st_mtime * 1000000000 + (uint64_t)nanoseconds;
}

bool disk_status(const char *path, struct disk_status *status)
{
    struct stat found;
    if (stat(path, &found) != 0)
        return false;
    enum disk_kind kind = S_ISREG(found.st_mode)   ? DISK_REGULAR
                          : S_ISDIR(found.st_mode) ? DISK_FOLDER
                                                   : DISK_OTHER;
    *status = (struct disk_status){kind, (uint64_t)found.st_dev, found.st_ino, modified_at(&found)};
    return true;
}

bool disk_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool disk_list(struct arena *arena, const char *folder, string_list *names, struct table *regular)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return false;
    errno = 0;
    for (const struct dirent *entry; (entry = readdir(entries)); errno = 0) {
        const char *name = arena_strdup(arena, entry->d_name);
        if (!text_equal(name, ".") && !text_equal(name, ".."))
            PUSH(arena, names, name);
        if (regular && entry->d_type == DT_REG)
            table_add(arena, regular, name);
    }
    int cause = errno;
    closedir(entries);
    errno = cause;
    return cause == 0;
}

const char *disk_real_path(struct arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    return arena_strdup(arena, realpath(path, resolved));
}

bool disk_enter(const char *folder)
{
    return chdir(folder) == 0;
}

const char *disk_read_link(struct arena *arena, const char *path)
{
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length > 0 ? arena_copy(arena, target, (size_t)length) : NULL;
}

/* ---- Reading and writing whole files. */

bool system_read(const char *path, struct buffer *content, size_t limit)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0) {
        /* Once it has all the bytes that the file has, no further call need find the end. */
        limit = (size_t)status.st_size <= limit ? (size_t)status.st_size - 1 : limit;
        buffer_room(content, limit + 2);
    }
    return close_after(descriptor, read_until_end(descriptor, content, limit));
}

static bool copy_permissions(int descriptor, const struct stat *original)
{
    if (!original) {
        mode_t mask = umask(0);
        umask(mask);
        return fchmod(descriptor, 0666 & ~mask) == 0;
    }
    /* Only root may give a file away; anyone else becomes its owner, as with an editor. */
    if (fchown(descriptor, original->st_uid, original->st_gid) != 0 && errno != EPERM)
        return false;
    return fchmod(descriptor, original->st_mode & 07777) == 0;
}

static bool holds(int descriptor, struct bytes expected)
{
    struct arena scratch = {0};
    struct buffer present = {.arena = &scratch};
    bool is_same = read_until_end(descriptor, &present, expected.length) &&
                   bytes_equal(buffer_bytes(&present), expected);
    arena_free(&scratch);
    return is_same;
}

/* Fails with EEXIST if the file has changed. The lock keeps other runs out between the comparison
 * and the rename; on a disk without locks, the comparison alone must do. */
static bool rename_if_unchanged(const char *temporary, const char *path, struct bytes expected)
{
    int descriptor = open(path, O_RDWR | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    fcntl(descriptor, F_SETLKW, &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET});
    struct stat locked;
    struct stat present;
    bool is_unchanged = holds(descriptor, expected) && fstat(descriptor, &locked) == 0 &&
                        stat(path, &present) == 0 && is_same_status(&locked, &present);
    errno = EEXIST;
    return close_after(descriptor, is_unchanged && rename(temporary, path) == 0);
}

static bool put_in_place(const char *temporary, const char *path, const struct bytes *expected)
{
    if (!expected)
        return rename(temporary, path) == 0;
    if (expected->data)
        return rename_if_unchanged(temporary, path, *expected);
    /* Unlike rename, link refuses a name that has been taken meanwhile. Some disks lack it. */
    if (link(temporary, path) == 0)
        return unlink(temporary) == 0;
    return errno != EEXIST && rename(temporary, path) == 0;
}

static bool write_and_rename(const char *path, const struct stat *original, struct writing writing)
{
    char temporary[PATH_MAX + 32];
    snprintf(temporary, sizeof temporary, "%.*s.avrolint.XXXXXX", (int)(path_name(path) - path),
             path);
    int descriptor = mkstemp(temporary);
    if (descriptor < 0)
        return false;

    bool written = copy_permissions(descriptor, original) &&
                   write_all(descriptor, writing.content) &&
                   (!writing.expected || fsync(descriptor) == 0);
    if (close_after(descriptor, written) && put_in_place(temporary, path, writing.expected))
        return true;
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

bool system_write(const char *path, struct writing writing)
{
    struct stat original;
    char target[PATH_MAX];
    bool exists = stat(path, &original) == 0;
    if (exists && !disk_is_plain_file(path)) {
        int descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
        return descriptor >= 0 && close_after(descriptor, write_all(descriptor, writing.content));
    }
    if (exists ? access(path, W_OK) != 0 || !realpath(path, target) : errno != ENOENT)
        return false;

    /* Signals are held back, so that Ctrl-C cannot leave the temporary file behind. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    bool done = exists ? write_and_rename(target, &original, writing)
                       : write_and_rename(path, NULL, writing);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return done;
}

bool system_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

/* For all who may read it. */
bool disk_make_executable(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 &&
           chmod(path, status.st_mode | (status.st_mode & 0444) >> 2) == 0;
}

bool disk_remove(const char *path)
{
    return unlink(path) == 0;
}

/* ---- Running another program. */

enum {
    READ_END,
    WRITE_END
};
enum {
    STREAM_COUNT = 3,
    SIGNAL_STATUS = 128
};

static int child_end(int stream)
{
    return stream == STDIN_FILENO ? READ_END : WRITE_END;
}

static bool open_pipes(int pipes[STREAM_COUNT][2])
{
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        if (pipe(pipes[stream]) != 0)
            return false;
        fcntl(pipes[stream][READ_END], F_SETFD, FD_CLOEXEC);
        fcntl(pipes[stream][WRITE_END], F_SETFD, FD_CLOEXEC);
    }
    fcntl(pipes[STDIN_FILENO][WRITE_END], F_SETFL, O_NONBLOCK);
    /* Standard error is read only at the end. A child that fills the pipe loses the rest of its
     * complaints instead of blocking for ever. */
    fcntl(pipes[STDERR_FILENO][WRITE_END], F_SETFL, O_NONBLOCK);
    fcntl(pipes[STDERR_FILENO][READ_END], F_SETFL, O_NONBLOCK);
    return true;
}

static int spawn(pid_t *id, const char *const *arguments, int pipes[STREAM_COUNT][2])
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        posix_spawn_file_actions_adddup2(&actions, pipes[stream][child_end(stream)], stream);

    /* avrolint ignores SIGPIPE. The child gets the default back, so that it ends when we stop
     * reading. */
    sigset_t defaults;
    sigemptyset(&defaults);
    sigaddset(&defaults, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &defaults);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    int cause =
        posix_spawnp(id, arguments[0], &actions, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

bool process_start(struct process *process, const char *const *arguments)
{
    int pipes[STREAM_COUNT][2] = {{-1, -1}, {-1, -1}, {-1, -1}};
    pid_t id = 0;
    int cause = open_pipes(pipes) ? spawn(&id, arguments, pipes) : errno;
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        for (int end = READ_END; end <= WRITE_END; end++)
            if (pipes[stream][end] >= 0 && (cause != 0 || end == child_end(stream)))
                close(pipes[stream][end]);

    *process = (struct process){.id = cause == 0 ? id : 0,
                                .input = pipes[STDIN_FILENO][WRITE_END],
                                .output = pipes[STDOUT_FILENO][READ_END],
                                .complaints = pipes[STDERR_FILENO][READ_END]};
    errno = cause;
    return cause == 0;
}

static void close_input(struct process *process)
{
    if (process->input >= 0)
        close((int)process->input);
    process->input = -1;
}

/* Sends what the pipe takes now. */
void process_send(struct process *process, struct bytes input, bool is_last)
{
    ssize_t count = input.length > 0 ? write((int)process->input, input.data, input.length) : 0;
    if (count > 0)
        input = (struct bytes){input.data + count, input.length - (size_t)count};
    else if (count < 0 && errno != EAGAIN && errno != EINTR)
        input.length = 0;
    process->unsent = input;
    process->ends_input = is_last;
    if (input.length == 0 && is_last)
        close_input(process);
}

bool process_await(struct process *const *processes, size_t count, int milliseconds, bool *is_ready)
{
    struct pollfd pipes[MOST_AWAITED * 2];
    struct pollfd *outputs = pipes;
    struct pollfd *inputs = pipes + count;
    for (size_t i = 0; i < count; i++) {
        const struct process *process = processes[i];
        outputs[i] = (struct pollfd){process->id ? (int)process->output : -1, POLLIN, 0};
        inputs[i] = (struct pollfd){process->unsent.length ? (int)process->input : -1, POLLOUT, 0};
    }
    if (poll(pipes, (nfds_t)count * 2, milliseconds) < 0 && errno != EINTR)
        return false;
    for (size_t i = 0; i < count; i++) {
        is_ready[i] = outputs[i].revents != 0;
        if (inputs[i].revents)
            process_send(processes[i], processes[i]->unsent, processes[i]->ends_input);
    }
    return true;
}

size_t process_read(struct process *process, char *room, size_t size)
{
    for (bool is_ready = false; process->unsent.length > 0 && !is_ready;)
        if (!process_await(&process, 1, NO_TIMEOUT, &is_ready))
            break;
    ssize_t count;
    do
        count = read((int)process->output, room, size);
    while (count < 0 && errno == EINTR);
    return count > 0 ? (size_t)count : 0;
}

int process_finish(struct process *process, struct buffer *complaints)
{
    close_input(process);
    close((int)process->output);
    int status = 0;
    pid_t ended;
    do
        ended = waitpid((pid_t)process->id, &status, 0);
    while (ended < 0 && errno == EINTR);

    if (complaints)
        read_until_end((int)process->complaints, complaints, LONGEST_COMPLAINT);
    close((int)process->complaints);
    *process = (struct process){0};
    if (ended < 0)
        return SIGNAL_STATUS;
    return WIFEXITED(status) ? WEXITSTATUS(status) : SIGNAL_STATUS + WTERMSIG(status);
}

void process_kill(struct process *process)
{
    kill((pid_t)process->id, SIGKILL);
    process_finish(process, NULL);
}
