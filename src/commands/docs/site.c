/* Turns the catalogue into files, in a folder that may hold other people's too. Each of ours starts
 * with a line that names avrolint and the file itself. That tells it from any other, a renamed copy
 * included, and cannot fall out of step after an interrupted run as a list of files could. There
 * are no subfolders, so no symbolic link can lead elsewhere. */
#include "commands/docs/pages.h"

#include "os/os.h"
#include "os/path.h"

#include <errno.h>
#include <inttypes.h>

/* ---- The folder. */

struct site {
    struct arena *arena;
    const char *folder;
    struct table claimed;
};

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

static bool site_claim(struct site *site, const char *name, struct error *error)
{
    const char *path = path_join(site->arena, site->folder, name);
    table_add(site->arena, &site->claimed, name);
    if (!disk_exists(path) || is_ours(site, path))
        return true;
    error_set(error, "%s is in the way: avrolint did not write it, and will not replace it", path);
    return FAIL_HELP(error, "move it away, or name another folder with -o");
}

static bool holds(struct arena *arena, const char *path, struct bytes content)
{
    struct bytes present;
    struct error unused;
    return disk_read(arena, path, path, content.length, &present, &unused) &&
           bytes_equal(present, content);
}

/* From one day to the next, most pages stay the same. Left alone, they stay in caches too. */
static bool site_write(const struct site *site, const char *name, struct buffer *content,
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

/* Removes our files that this run has not claimed. */
static bool site_sweep(const struct site *site, struct error *error)
{
    string_list names = {0};
    if (!disk_list(site->arena, site->folder, &names))
        return FAIL(error, "cannot read %s: %s", site->folder, strerror(errno));
    FOR_EACH (const char *name, names)
        if (!sweep_one(site, name, error))
            return false;
    return true;
}

/* ---- What goes into it. */

extern const char asset_style_css[], asset_search_js[], asset_copy_js[];

/* A page, a fixed text, a bundle, or else the search index. */
struct output {
    const char *name;
    const char *template;
    void (*show)(struct view *, const struct page *);
    struct page page;
    const char *text;
    const struct entry *bundled;
};

typedef VECTOR(struct output) output_list;

static void add_page(output_list *outputs, const char *name, const char *template,
                     void (*show)(struct view *, const struct page *), struct page page)
{
    if (name)
        PUSH(page.catalogue->arena, outputs,
             (struct output){.name = name, .template = template, .show = show, .page = page});
}

static void add_bundles(struct arena *arena, output_list *outputs, const entry_list *entries)
{
    FOR_EACH (struct entry *entry, *entries)
        if (entry->bundle)
            PUSH(arena, outputs, (struct output){.name = entry->bundle, .bundled = entry});
}

/* The index comes last, so that whoever is browsing meets no link to a page yet to be written. */
static output_list outputs_of(const struct catalogue *catalogue)
{
    output_list outputs = {0};
    struct page whole = {.catalogue = catalogue};
    PUSH(catalogue->arena, &outputs, (struct output){.name = "style.css", .text = asset_style_css});
    PUSH(catalogue->arena, &outputs, (struct output){.name = "search.js", .text = asset_search_js});
    PUSH(catalogue->arena, &outputs, (struct output){.name = "copy.js", .text = asset_copy_js});
    for (size_t at = 0; at < catalogue->environments.count; at++) {
        const struct environment *environment = catalogue->environments.items[at];
        add_bundles(catalogue->arena, &outputs, &environment->entries);
        FOR_EACH (const struct topic *topic, catalogue->topics)
            add_page(&outputs, topic->listings[at].page, "topic", show_topic,
                     (struct page){catalogue, at, topic});
        struct page page = {.catalogue = catalogue, .at = at};
        add_page(&outputs, environment->types_page, "types", show_types, page);
        add_page(&outputs, environment->promotion_page, "promotion", show_promotion, page);
    }
    add_page(&outputs, "unlisted.html", "unlisted", show_unlisted, whole);
    PUSH(catalogue->arena, &outputs, (struct output){.name = "search-index.js", .page = whole});
    add_page(&outputs, CATALOGUE_INDEX, "index", show_index, whole);
    return outputs;
}

static void render_page(struct buffer *out, const struct output *output)
{
    struct view *view = view_new(out->arena);
    view_set_number(view, "unlisted_total", output->page.catalogue->unlisted);
    output->show(view, &output->page);
    template_render(out, output->template, view);
}

static bool write_output(const struct site *site, const struct output *output, struct error *error)
{
    struct arena scratch = {0};
    struct buffer content = {.arena = &scratch};
    buffer_printf(&content, "%s\n", signature(&scratch, output->name));
    bool done = true;
    if (output->template)
        render_page(&content, output);
    else if (output->text)
        buffer_puts(&content, output->text);
    else if (output->bundled)
        done = bundle_text(&scratch, output->bundled->root, &content, error);
    else
        write_search_index(&content, output->page.catalogue);
    done = done && site_write(site, output->name, &content, error);
    arena_free(&scratch);
    return done;
}

bool catalogue_publish(const struct catalogue *catalogue, const char *folder, struct error *error)
{
    struct site site = {.arena = catalogue->arena, .folder = folder};
    output_list outputs = outputs_of(catalogue);
    FOR_EACH_AT (const struct output *output, outputs)
        if (!site_claim(&site, output->name, error))
            return false;
    if (!disk_make_folders(folder, error))
        return false;
    FOR_EACH_AT (const struct output *output, outputs)
        if (!write_output(&site, output, error))
            return false;
    return site_sweep(&site, error);
}
