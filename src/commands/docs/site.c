/* Turns the catalogue into files, in a folder that may hold other people's too. Each of ours starts
 * with a line that names avrolint and the file itself. That tells it from any other, a renamed copy
 * included, and cannot fall out of step after an interrupted run as a list of files could. There
 * are no subfolders, so no symbolic link can lead elsewhere. */
#include "commands/docs/pages.h"

#include "os/path.h"

#include <errno.h>

enum {
    LONGEST_SLUG = 100, /* two of them and their trimmings must fit in a name of 255 bytes */
    SIGNATURE_BITS = 48
};

/* ---- Names and signatures. */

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
        buffer_printf(&slug, "~%s", fingerprint_text(arena, hash_text(HASH_START, text)));
    return buffer_text(&slug);
}

/* JSON has no comments, so there the line spells a hash of the name in spaces and tabs. */
static const char *signature(struct arena *arena, const char *name)
{
    if (text_ends_with(name, ".html"))
        return arena_printf(arena, "<!-- Written by avrolint docs as %s -->", name);
    if (!text_ends_with(name, ".json"))
        return arena_printf(arena, "/* Written by avrolint docs as %s */", name);
    struct buffer line = {.arena = arena};
    uint64_t hash = hash_text(HASH_START, name);
    for (int bit = 0; bit < SIGNATURE_BITS; bit++)
        buffer_putc(&line, hash >> bit & 1 ? '\t' : ' ');
    return buffer_text(&line);
}

bool site_has_signed(struct arena *arena, const char *name, struct bytes content)
{
    return text_starts_with(content.data, signature(arena, name));
}

static bool is_ours(const char *path)
{
    struct arena scratch = {0};
    const char *line = signature(&scratch, path_name(path));
    bool is_signed =
        !disk_is_link(path) && text_starts_with(disk_peek(&scratch, path, strlen(line)).data, line);
    arena_free(&scratch);
    return is_signed;
}

/* ---- The files. */

extern const char asset_style_css[], asset_search_js[], asset_copy_js[];

struct output {
    const char *name;
    file_writer *write;
    const void *subject;
};

struct site {
    struct arena *arena;
    const char *folder;
    VECTOR(struct output) outputs;
    struct table written; /* their names */
};

static void write_asset(struct buffer *out, const void *text)
{
    buffer_puts(out, text);
}

/* The topic's page says why a schema has no bundle. */
static void write_bundle(struct buffer *out, const void *subject)
{
    const struct entry *entry = subject;
    if (!bundle_text(out->arena, entry->root, NULL, out, &(struct error){0}))
        out->length = 0;
}

static void add_output(struct site *site, const char *name, file_writer *write, const void *subject)
{
    if (name)
        PUSH(site->arena, &site->outputs, (struct output){name, write, subject});
}

/* The index comes last, so that whoever is browsing meets no link to a page yet to be written. */
static void add_outputs(struct site *site, const struct catalogue *catalogue)
{
    add_output(site, "style.css", write_asset, asset_style_css);
    add_output(site, "search.js", write_asset, asset_search_js);
    add_output(site, "copy.js", write_asset, asset_copy_js);
    FOR_EACH_AT (const struct environment *environment, catalogue->environments) {
        FOR_EACH (const struct entry *entry, environment->entries)
            add_output(site, entry->bundle, write_bundle, entry);
        FOR_EACH (const struct listing *listing, environment->listings)
            add_output(site, listing->page, write_topic_page, listing);
        add_output(site, environment->types_page, write_types_page, environment);
        add_output(site, environment->promotion_page, write_promotion_page, environment);
    }
    add_output(site, "unlisted.html", write_unlisted_page, catalogue);
    add_output(site, "search-index.js", write_search_index, catalogue);
    add_output(site, CATALOGUE_INDEX, write_index_page, catalogue);
}

/* A writer that empties the buffer has no file to give. From one day to the next, most pages stay
 * the same. Left alone, they stay in caches too. */
static bool write_output(struct site *site, struct output output, struct error *error)
{
    struct arena scratch = {0};
    struct buffer content = {.arena = &scratch};
    buffer_printf(&content, "%s\n", signature(&scratch, output.name));
    output.write(&content, output.subject);
    if (content.length > 0)
        table_add(site->arena, &site->written, output.name);
    const char *path = path_join(&scratch, site->folder, output.name);
    bool done = content.length == 0 ||
                bytes_equal(disk_peek(&scratch, path, content.length), buffer_bytes(&content)) ||
                disk_write(path, buffer_bytes(&content), error);
    arena_free(&scratch);
    return done;
}

static bool remove_stale(const struct site *site, struct error *error)
{
    string_list names = {0};
    if (!disk_list(site->arena, site->folder, &names, NULL))
        return FAIL(error, "cannot read %s: %s", site->folder, strerror(errno));
    FOR_EACH (const char *name, names) {
        const char *path = path_join(site->arena, site->folder, name);
        if (!table_get(&site->written, name) && is_ours(path) && !disk_remove(path))
            return FAIL(error, "cannot remove %s: %s", path, strerror(errno));
    }
    return true;
}

bool catalogue_publish(const struct catalogue *catalogue, const char *folder, struct error *error)
{
    struct site site = {.arena = catalogue->arena, .folder = folder};
    add_outputs(&site, catalogue);
    FOR_EACH (struct output output, site.outputs) {
        const char *path = path_join(site.arena, folder, output.name);
        if (!disk_exists(path) || is_ours(path))
            continue;
        error_set(error, "%s is in the way: avrolint did not write it, and will not replace it",
                  path);
        return FAIL_HELP(error, "move it away, or name another folder with -o");
    }
    if (!disk_make_folders(folder, error))
        return false;
    FOR_EACH (struct output output, site.outputs)
        if (!write_output(&site, output, error))
            return false;
    return remove_stale(&site, error);
}
