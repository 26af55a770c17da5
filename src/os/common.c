/* The part of os.h that is the same on every system. */
#include "os/system.h"

#include "os/path.h"

#include <errno.h>
#include <limits.h>
#include <regex.h>

static bool holds_any(const char *text, const char *const *parts)
{
    for (; *parts; parts++)
        if (strstr(text, *parts))
            return true;
    return false;
}

const char *shell_quote(struct arena *arena, const char *text)
{
    static const char *const end_single[] = {"'", "‘", "’", "‚", "‛", NULL};
    static const char *const act_in_double[] = {"\"", "“", "”", "„", "$", "`", "\\", "!", NULL};
    const char *at = text;
    while (is_letter(*at) || is_digit(*at) || is_one_of(*at, at > text ? "_-+./:=@" : "_-+./:"))
        at++;
    if (at > text && !*at)
        return text;
    if (holds_any(text, end_single) && !holds_any(text, act_in_double))
        return arena_printf(arena, "\"%s\"", text);
    return system_quote(arena, text);
}

bool disk_status_is_same(const struct disk_status *one, const struct disk_status *other)
{
    return one->device == other->device && one->number == other->number;
}

bool disk_exists(const char *path)
{
    return disk_status(path, &(struct disk_status){0}) || disk_is_link(path);
}

bool disk_is_folder(const char *path)
{
    struct disk_status status;
    return disk_status(path, &status) && status.kind == DISK_FOLDER;
}

bool disk_is_regular(const char *path)
{
    struct disk_status status;
    return disk_status(path, &status) && status.kind == DISK_REGULAR;
}

/* /dev/stdout may lead to a regular file that others have open, which must not be replaced. */
bool disk_is_plain_file(const char *name)
{
    return disk_is_regular(name) && !text_starts_with(name, "/dev/std") &&
           !text_starts_with(name, "/dev/fd/");
}

bool disk_is_same_file(const char *one, const char *other)
{
    struct disk_status left;
    struct disk_status right;
    return disk_status(one, &left) && disk_status(other, &right) &&
           disk_status_is_same(&left, &right);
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

bool disk_read(struct arena *arena, const char *path, const char *name, size_t limit,
               struct bytes *content, struct error *error)
{
    struct buffer buffer = {.arena = arena};
    if (!system_read(path, &buffer, limit))
        return FAIL(error, "cannot read %s: %s", name, strerror(errno));
    *content = buffer_bytes(&buffer);
    return true;
}

struct bytes disk_peek(struct arena *arena, const char *path, size_t limit)
{
    struct buffer buffer = {.arena = arena};
    bool is_read = disk_is_regular(path) && system_read(path, &buffer, limit);
    return is_read ? buffer_bytes(&buffer) : bytes_of("");
}

bool disk_write(const char *path, struct bytes content, struct error *error)
{
    return system_write(path, (struct writing){content, NULL}) ||
           FAIL(error, "cannot write %s: %s", path, strerror(errno));
}

enum exchange disk_exchange(const char *path, struct bytes expected, struct bytes content,
                            struct error *error)
{
    if (system_write(path, (struct writing){content, &expected}))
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
    if (system_make_folder(path))
        return true;
    int cause = errno;
    return disk_is_folder(path) ||
           FAIL(error, "cannot create the folder %s: %s", path, strerror(cause));
}

void process_read_all(struct process *process, struct buffer *output)
{
    for (size_t count = 1; count > 0; output->length += count) {
        char *room = buffer_room(output, PIPE_CHUNK);
        count = process_read(process, room, output->capacity - output->length - 1);
    }
}

/* Windows' gmtime knows only the years 1970 to 3000, but the calendar repeats every 400 years. */
bool clock_calendar(int64_t seconds, struct tm *calendar)
{
    const int64_t cycle = INT64_C(146097) * 24 * 60 * 60;
    int64_t cycles = seconds / cycle - (seconds % cycle < 0);
    const struct tm *within = gmtime(&(time_t){(seconds % cycle + cycle) % cycle});
    int64_t year = within->tm_year + cycles * 400;
    *calendar = *within;
    calendar->tm_year = (int)year;
    return year > INT_MIN && year < INT_MAX - 1900;
}

struct regex {
    regex_t compiled;
};

static void release_regex(void *compiled)
{
    regfree(compiled);
}

const struct regex *regex_compile(struct arena *arena, const char *text, const char **flaw)
{
    struct regex *regex = NEW(arena, struct regex);
    int status = regcomp(&regex->compiled, text, REG_EXTENDED | REG_NOSUB);
    if (status == 0) {
        arena_on_free(arena, release_regex, &regex->compiled);
        return regex;
    }
    char message[128];
    regerror(status, &regex->compiled, message, sizeof message);
    *flaw = arena_strdup(arena, message);
    return NULL;
}

bool regex_matches(const struct regex *regex, const char *text)
{
    return regexec(&regex->compiled, text, 0, NULL, 0) == 0;
}
