/* The environments, and the topics across them. */
#include "commands/docs/pages/pages.h"

static void show_environment(struct view *view, const struct environment *environment)
{
    view_set(view, "name", environment->name);
    view_set(view, "slug", environment->slug);
    if (!text_equal(environment->origin, environment->name))
        view_set(view, "origin", environment->origin);
    view_set(view, "topics", census_text(view->arena, environment->listed));
    view_set_number(view, "unlisted", environment->unlisted.count);
    view_set_count(view, "shared", environment->shared.count, "shared type");
    view_set(view, "types_page", environment->types_page);
    view_set(view, "promotion_page", environment->promotion_page);
    show_verdict(view, environment);
}

static string_list tenants_of(struct arena *arena, const struct page *page)
{
    string_list tenants = {0};
    struct table seen = {0};
    for (size_t at = 0; at < page->catalogue->environments.count; at++) {
        const entry_list *entries = &page->topic->listings[at].entries;
        for (size_t i = 0; i < entries->count; i++) {
            const struct entry *entry = entries->items[i];
            if (entry->tenant && entry_is_listed(entry) && table_add(arena, &seen, entry->tenant))
                PUSH(arena, &tenants, entry->tenant);
        }
    }
    SORT(&tenants, compare_strings);
    return tenants;
}

static void show_cell(struct view *view, const struct page *page)
{
    const struct listing *listing = &page->topic->listings[page->at];
    show_listing(view, page);
    if (page->at + 1 == page->catalogue->environments.count)
        return;
    struct view *step = view_add(view, "step");
    if (listing->effect != EFFECT_NONE)
        view_set(step, "link", promotion_link(view->arena, page));
    if (listing->effect != EFFECT_NONE || listing->entries.count > 0)
        show_effect(step, listing->effect);
}

static bool differs(const struct page *page)
{
    for (size_t at = 0; at < page->catalogue->environments.count; at++)
        if (page->topic->listings[at].effect != EFFECT_NONE)
            return true;
    return false;
}

/* A topic is presented as it is in the last environment that lists it: the one most people use. */
static void show_row(struct view *view, const struct page *page)
{
    const struct listing *listing = &page->topic->listings[page->at];
    view_set(view, "name", page->topic->name);
    view_set(view, "page", listing->page);
    view_set(view, "doc", type_doc(sections_of(view->arena, listing).items[0].root));
    string_list tenants = tenants_of(view->arena, page);
    show_names(view, "tenants", &tenants);

    for (size_t at = 0; at < page->catalogue->environments.count; at++)
        show_cell(view_add(view, "cells"), &(struct page){page->catalogue, at, page->topic});
    view_set_flag(view, "differs", differs(page));
}

void show_index(struct view *view, const struct page *page)
{
    const struct catalogue *catalogue = page->catalogue;
    view_set_flag(view, "has_promotions", catalogue->environments.count > 1);
    bool goes_by_names = catalogue->listed.schemas > catalogue->listed.topics;
    view_set(view, "heading", goes_by_names ? "Schemas" : "Topics");
    view_set(view, "noun", goes_by_names ? "schemas" : "topics");
    if (catalogue->listed.topics + catalogue->listed.schemas > 0)
        view_set(view, "topics", census_text(view->arena, catalogue->listed));
    for (size_t at = 0; at < catalogue->environments.count; at++)
        show_environment(view_add(view, "environments"), catalogue->environments.items[at]);

    size_t differing = 0;
    for (size_t i = 0; i < catalogue->topics.count; i++) {
        const struct topic *topic = catalogue->topics.items[i];
        size_t end = catalogue->environments.count;
        while (end > 0 && !topic->listings[end - 1].page)
            end--;
        if (end == 0)
            continue;
        struct page row = {catalogue, end - 1, topic};
        show_row(view_add(view, "rows"), &row);
        differing += differs(&row);
    }
    view_set(view, "differing", arena_printf(view->arena, "%zu", differing));
}
