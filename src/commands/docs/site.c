#include "commands/docs/site.h"

#include "os/os.h"
#include "os/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LONGEST_SLUG = 100, /* two of them and their trimmings must fit in a name of 255 bytes */
    SIGNATURE_BITS = 48
};

const char *site_slug(struct arena *arena, const char *text, bool keeps_dots)
{
    struct buffer slug = {.arena = arena};
    for (const char *at = text; *at && slug.length < LONGEST_SLUG; at++) {
        if (is_letter(*at))
            buffer_putc(&slug, (char)(*at | ('a' - 'A')));
        else if (is_digit(*at) || *at == '-' || (*at == '.' && keeps_dots))
            buffer_putc(&slug, *at);
        else
            buffer_putc(&slug, '_');
    }
    if (!text_equal(buffer_text(&slug), text))
        buffer_printf(&slug, "~%016" PRIx64, hash_text(HASH_START, text));
    return buffer_text(&slug);
}

/* JSON has no comments, so there the line spells a hash of the name in spaces and tabs. */
static const char *blank_signature(struct arena *arena, const char *name)
{
    struct buffer line = {.arena = arena};
    uint64_t hash = hash_text(HASH_START, name);
    for (int bit = 0; bit < SIGNATURE_BITS; bit++)
        buffer_putc(&line, hash >> bit & 1 ? '\t' : ' ');
    return buffer_text(&line);
}

static const char *signature(struct arena *arena, const char *name)
{
    if (text_ends_with(name, ".json"))
        return blank_signature(arena, name);
    bool is_page = text_ends_with(name, ".html");
    return arena_printf(arena, "%s Written by avrolint docs as %s %s", is_page ? "<!--" : "/*",
                        name, is_page ? "-->" : "*/");
}

bool site_has_signed(const char *name, struct bytes content)
{
    struct arena scratch = {0};
    const char *line = signature(&scratch, name);
    bool is_signed =
        content.length >= strlen(line) && memcmp(content.data, line, strlen(line)) == 0;
    arena_free(&scratch);
    return is_signed;
}

static bool starts_with(struct arena *arena, const char *path, const char *text)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    char *start = arena_alloc(arena, strlen(text) + 1);
    bool is_match = read(descriptor, start, strlen(text)) > 0 && text_equal(start, text);
    close(descriptor);
    return is_match;
}

static bool is_ours(const struct site *site, const char *path)
{
    return starts_with(site->arena, path, signature(site->arena, path_name(path)));
}

bool site_claim(struct site *site, const char *name, struct error *error)
{
    const char *path = path_join(site->arena, site->folder, name);
    table_add(site->arena, &site->claimed, name);
    if (!disk_exists(path) || is_ours(site, path))
        return true;
    error_set(error, "%s is in the way: avrolint did not write it, and will not replace it", path);
    return FAIL_HELP(error, "move it away, or name another folder with -o");
}

struct buffer site_start_file(struct arena *arena, const char *name)
{
    struct buffer content = {.arena = arena};
    buffer_printf(&content, "%s\n", signature(arena, name));
    return content;
}

static bool holds(struct arena *arena, const char *path, struct bytes content)
{
    struct bytes present;
    struct error unused;
    return disk_read(arena, path, path, content.length, &present, &unused) &&
           bytes_equal(present, content);
}

/* From one day to the next, most pages stay the same. Left alone, they stay in caches too. */
bool site_write(const struct site *site, const char *name, struct buffer *content,
                struct error *error)
{
    const char *path = path_join(content->arena, site->folder, name);
    return holds(content->arena, path, buffer_bytes(content)) ||
           disk_write(path, buffer_bytes(content), error);
}

static bool sweep_one(const struct site *site, const char *name, struct error *error)
{
    if (table_get(&site->claimed, name))
        return true;
    const char *path = path_join(site->arena, site->folder, name);
    return !is_ours(site, path) || unlink(path) == 0 ||
           FAIL(error, "cannot remove %s: %s", path, strerror(errno));
}

bool site_sweep(const struct site *site, struct error *error)
{
    DIR *entries = opendir(site->folder);
    if (!entries)
        return FAIL(error, "cannot read %s: %s", site->folder, strerror(errno));
    bool done = true;
    for (const struct dirent *entry; done && (entry = readdir(entries));)
        done = sweep_one(site, entry->d_name, error);
    closedir(entries);
    return done;
}
