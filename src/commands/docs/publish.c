/* Turns the catalogue into files. */
#include "commands/docs/catalogue.h"
#include "commands/docs/pages/pages.h"
#include "commands/docs/site.h"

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
    for (size_t i = 0; i < entries->count; i++)
        if (entries->items[i]->bundle)
            PUSH(arena, outputs,
                 (struct output){.name = entries->items[i]->bundle, .bundled = entries->items[i]});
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
        for (size_t i = 0; i < catalogue->topics.count; i++) {
            const struct topic *topic = catalogue->topics.items[i];
            add_page(&outputs, topic->listings[at].page, "topic", show_topic,
                     (struct page){catalogue, at, topic});
        }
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
    struct buffer content = site_start_file(&scratch, output->name);
    bool done = true;
    if (output->template)
        render_page(&content, output);
    else if (output->text)
        buffer_puts(&content, output->text);
    else if (output->bundled)
        done = bundle_write(&content, output->bundled, error);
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
    for (size_t i = 0; i < outputs.count; i++)
        if (!site_claim(&site, outputs.items[i].name, error))
            return false;
    if (!disk_make_folders(folder, error))
        return false;
    for (size_t i = 0; i < outputs.count; i++)
        if (!write_output(&site, &outputs.items[i], error))
            return false;
    return site_sweep(&site, error);
}
