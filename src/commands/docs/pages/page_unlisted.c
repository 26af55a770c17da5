/* The schemas that are not listed, each with the reason. */
#include "commands/docs/pages/pages.h"

static void show_entry(struct view *view, const struct entry *entry)
{
    view_set(view, "file", entry->file->name);
    view_set(view, "topic", entry->topic);
    view_set(view, "anchor", entry->anchor);
    show_findings(view, &entry->reasons);
}

void show_unlisted(struct view *view, const struct page *page)
{
    view_set(view, "title", "Not listed");
    for (size_t at = 0; at < page->catalogue->environments.count; at++) {
        const struct environment *environment = page->catalogue->environments.items[at];
        struct view *item = view_add(view, "environments");
        view_set(item, "name", environment->name);
        view_set(item, "slug", environment->slug);
        view_set_count(item, "count", environment->unlisted.count, "schema");
        view_set(item, "types_page", environment->types_page);
        for (size_t i = 0; i < environment->unlisted.count; i++)
            show_entry(view_add(item, "entries"), environment->unlisted.items[i]);
    }
}
