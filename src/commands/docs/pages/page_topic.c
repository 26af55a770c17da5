/* One topic in one environment. */
#include "commands/docs/pages/pages.h"
#include "rules/support/support.h"

/* NULL for a key, and for an event without an envelope. */
static const struct field *payload_field(const struct glossary *glossary)
{
    const struct section *section = glossary->section;
    if (section->root->kind != TYPE_RECORD || section->entry->is_key)
        return NULL;
    return record_field(section->root, glossary->page->catalogue->payload_name);
}

/* Each type is shown once: with the payload if that can hold it, else with the envelope. */
static void show_definitions(struct view *view, const struct glossary *glossary,
                             const struct type *payload)
{
    const type_list *all = &glossary->section->types;
    struct table shown = {0};
    type_list carried = reachable_types(view->arena, payload);
    for (size_t i = 0; i < carried.count; i++) {
        table_add_pair(view->arena, &shown, carried.items[i], NULL);
        show_definition(view_add(view, "payload"), glossary, carried.items[i]);
    }
    view_set_flag(view, "has_envelope", carried.count < all->count);
    for (size_t i = 0; i < all->count; i++)
        if (!table_get_pair(&shown, all->items[i], NULL))
            show_definition(view_add(view, "envelope"), glossary, all->items[i]);
}

static void show_payload(struct view *view, const struct glossary *glossary)
{
    const struct field *field = payload_field(glossary);
    const struct type *payload = field ? field->type : glossary->section->root;
    if (field) {
        view_set(view, "lead", type_doc(glossary->section->root));
        view_set(view, "payload_doc", node_get_string(field->json, "doc"));
    }
    if (!type_is_named(payload))
        show_type(view_add(view, "payload_type"), glossary, payload);
    show_definitions(view, glossary, payload);
}

static void show_event_types(struct view *view, const struct section *section)
{
    const struct type *type = event_types_of(section->root);
    if (!type)
        return;
    const struct field *field = record_field(section->root, EVENT_TYPE_FIELD);
    struct view *item = view_add(view, "event_types");
    view_set(item, "prefix", section->prefix);
    view_set(item, "doc", type_doc(type) ? type_doc(type) : node_get_string(field->json, "doc"));
    show_symbols(item, type);
}

static void show_section(struct view *view, const struct page *page, const struct section *section)
{
    const struct source *source = section->entry->schema->source;
    view_set(view, "prefix", section->prefix);
    view_set(view, "name",
             section->root->definition ? section->root->name.simple
                                       : kind_name(section->root->kind));
    view_set(view, "file", source->name);
    view_set_flag(view, "is_key", section->entry->is_key);
    show_names(view, "tenants", &section->tenants);

    show_event_types(view, section);

    struct glossary glossary = glossary_of(view->arena, page, section);
    show_payload(view, &glossary);

    struct value example;
    if (value_for_show(view->arena, section->root, &example))
        show_code(view_add(view, "example"), bytes_of(example.json));
    view_set(view, "bundle", section->entry->bundle);
    view_set(view, "why_no_bundle", section->entry->why_no_bundle);
    show_code(view_add(view, "source"), source_written_text(source));
}

/* The promotion from the environment at that index, if it would change the topic. */
static void show_neighbour(struct view *view, const struct page *page, size_t at)
{
    const struct catalogue *catalogue = page->catalogue;
    if (page->topic->listings[at].effect == EFFECT_NONE)
        return;
    struct view *item = view_add(view, "promotions");
    view_set(item, "from", catalogue->environments.items[at]->name);
    view_set(item, "to", catalogue->environments.items[at + 1]->name);
    view_set(item, "link", promotion_link(view->arena, &(struct page){catalogue, at, page->topic}));
    show_effect(item, page->topic->listings[at].effect);
}

static void show_environments(struct view *view, const struct page *page)
{
    for (size_t at = 0; at < page->catalogue->environments.count; at++) {
        struct view *tab = view_add(view, "tabs");
        show_listing(tab, &(struct page){page->catalogue, at, page->topic});
        view_set_flag(tab, "is_current", at == page->at);
    }
    if (page->at > 0)
        show_neighbour(view, page, page->at - 1);
    show_neighbour(view, page, page->at);
}

static void show_entries(struct view *view, const entry_list *entries)
{
    struct table seen = {0};
    for (size_t i = 0; i < entries->count; i++) {
        const struct entry *entry = entries->items[i];
        if (!entry_is_listed(entry)) {
            struct view *item = view_add(view, "left_out");
            view_set(item, "file", entry->file->name);
            view_set(item, "anchor", entry->anchor);
        } else if (entry->tenant && table_add(view->arena, &seen, entry->topic)) {
            view_set(view_add(view, "tenant_topics"), "name", entry->topic);
        }
    }
    view_set_flag(view, "is_multitenant", seen.count > 0);
}

void show_topic(struct view *view, const struct page *page)
{
    const struct environment *environment = page->catalogue->environments.items[page->at];
    const struct listing *listing = &page->topic->listings[page->at];
    view_set(view, "title",
             arena_printf(view->arena, "%s in %s", page->topic->name, environment->name));
    view_set(view, "topic", page->topic->name);
    view_set(view, "environment", environment->name);
    view_set_flag(view, "goes_by_name", page->topic->goes_by_name);
    show_environments(view, page);
    show_entries(view, &listing->entries);

    section_list sections = sections_of(view->arena, listing);
    for (size_t i = 0; i < sections.count; i++) {
        struct view *section = view_add(view, "sections");
        show_section(section, page, &sections.items[i]);
        view_set_flag(section, "has_company", sections.count > 1);
    }
}
