#include "commands/docs/site.h"

#include "os/os.h"
#include "os/path.h"

#include <errno.h>
#include <inttypes.h>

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

static bool is_ours(const struct site *site, const char *path)
{
    struct arena scratch = {0};
    struct bytes start;
    struct error unused;
    size_t length = strlen(signature(site->arena, path_name(path)));
    bool is_signed = !disk_is_link(path) && disk_is_regular(path) &&
                     disk_read(&scratch, path, path, length, &start, &unused) &&
                     site_has_signed(path_name(path), start);
    arena_free(&scratch);
    return is_signed;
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
    return !is_ours(site, path) || disk_remove(path) ||
           FAIL(error, "cannot remove %s: %s", path, strerror(errno));
}

bool site_sweep(const struct site *site, struct error *error)
{
    string_list names = {0};
    if (!disk_list(site->arena, site->folder, &names))
        return FAIL(error, "cannot read %s: %s", site->folder, strerror(errno));
    for (size_t i = 0; i < names.count; i++)
        if (!sweep_one(site, names.items[i], error))
            return false;
    return true;
}
