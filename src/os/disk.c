#include "os/os.h"

#include "os/path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PIPE_CHUNK = 16 << 10
};

bool read_until_end(int descriptor, struct buffer *content, size_t limit)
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

bool disk_read(struct arena *arena, const char *path, const char *name, size_t limit,
               struct bytes *content, struct error *error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return FAIL(error, "cannot read %s: %s", name, strerror(errno));

    struct buffer buffer = {.arena = arena};
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
        buffer_room(&buffer, ((size_t)status.st_size < limit ? (size_t)status.st_size : limit) + 1);
    bool done = read_until_end(descriptor, &buffer, limit) ||
                FAIL(error, "cannot read %s: %s", name, strerror(errno));
    close(descriptor);
    *content = buffer_bytes(&buffer);
    return done;
}

bool write_all(int descriptor, struct bytes content)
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

static bool write_in_place(const char *path, struct bytes content)
{
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return descriptor >= 0 && close_after(descriptor, write_all(descriptor, content));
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

/* One file's new content. */
struct writing {
    struct bytes content;
    bool is_durable;
    const struct bytes *expected; /* NULL to replace whatever is there */
};

static bool holds(int descriptor, struct bytes expected)
{
    struct arena scratch = {0};
    struct buffer present = {.arena = &scratch};
    bool is_same = read_until_end(descriptor, &present, expected.length) &&
                   bytes_equal(buffer_bytes(&present), expected);
    arena_free(&scratch);
    return is_same;
}

static bool is_same_status(const struct stat *one, const struct stat *other)
{
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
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
                   (!writing.is_durable || fsync(descriptor) == 0);
    if (close_after(descriptor, written) && put_in_place(temporary, path, writing.expected))
        return true;
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

/* Signals are held back, so that Ctrl-C cannot leave the temporary file behind. */
static bool write_undisturbed(const char *path, const struct stat *original, struct writing writing)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    bool done = write_and_rename(path, original, writing);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return done;
}

static bool write_file(const char *path, struct writing writing)
{
    struct stat original;
    if (stat(path, &original) != 0)
        return errno == ENOENT && write_undisturbed(path, NULL, writing);
    if (!disk_is_plain_file(path))
        return write_in_place(path, writing.content);

    char target[PATH_MAX];
    return access(path, W_OK) == 0 && realpath(path, target) &&
           write_undisturbed(target, &original, writing);
}

bool disk_write(const char *path, struct bytes content, struct error *error)
{
    return write_file(path, (struct writing){content, false, NULL}) ||
           FAIL(error, "cannot write %s: %s", path, strerror(errno));
}

enum exchange disk_exchange(const char *path, struct bytes expected, struct bytes content,
                            struct error *error)
{
    if (write_file(path, (struct writing){content, true, &expected}))
        return EXCHANGE_DONE;
    if (errno == EEXIST || (errno == ENOENT && expected.data))
        return EXCHANGE_STALE;
    error_set(error, "cannot write %s: %s", path, strerror(errno));
    return EXCHANGE_FAILED;
}

bool disk_make_folders(const char *path, struct error *error)
{
    if (disk_is_folder(path))
        return true;
    struct arena scratch = {0};
    const char *parent = path_folder(&scratch, path);
    bool has_parent = strcmp(parent, path) == 0 || disk_make_folders(parent, error);
    arena_free(&scratch);
    if (!has_parent)
        return false;
    if (mkdir(path, 0777) == 0)
        return true;
    int cause = errno;
    return disk_is_folder(path) ||
           FAIL(error, "cannot create the folder %s: %s", path, strerror(cause));
}

bool disk_exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool disk_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool disk_is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* /dev/stdout may lead to a regular file that others have open, which must not be replaced. */
bool disk_is_plain_file(const char *name)
{
    return disk_is_regular(name) && !text_starts_with(name, "/dev/std") &&
           !text_starts_with(name, "/dev/fd/");
}

bool disk_is_same_file(const char *one, const char *other)
{
    struct stat left;
    struct stat right;
    return stat(one, &left) == 0 && stat(other, &right) == 0 && is_same_status(&left, &right);
}

const char *disk_find_above(struct arena *arena, const char *folder, const char *name)
{
    for (;; folder = path_folder(arena, folder)) {
        if (disk_exists(path_join(arena, folder, name)))
            return folder;
        if (text_equal(folder, "/"))
            return NULL;
    }
}

const char *disk_real_path(struct arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    return arena_strdup(arena, realpath(path, resolved));
}
