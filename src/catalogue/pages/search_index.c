/* All that search.js can find, as a list of [topic, environment, page, items]. An item is
 * [kind, name, anchor, doc]. */
#include "base/utf8.h"
#include "catalogue/pages/pages.h"
#include "catalogue/pages/section.h"

struct indexer {
    struct buffer *out;
    struct arena *scratch;
    struct table seen; /* the topic's items so far: environments mostly repeat one another */
};

static void put_texts(struct indexer *indexer, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_put_json_string(indexer->out,
                               bytes_of(utf8_repair(indexer->scratch, texts[i] ? texts[i] : "")));
        buffer_putc(indexer->out, ',');
    }
}

static void open_page(struct indexer *indexer, const char *topic, const char *environment,
                      const char *page)
{
    buffer_putc(indexer->out, '[');
    put_texts(indexer, (const char *[]){topic, environment, page}, 3);
    buffer_putc(indexer->out, '[');
}

static void close_page(struct indexer *indexer)
{
    buffer_puts(indexer->out, "]],\n");
}

static void put_item(struct indexer *indexer, const char *kind, const char *name,
                     const char *anchor, const char *doc)
{
    const char *key = arena_printf(indexer->scratch, "%s %s %s", kind, name, doc ? doc : "");
    if (!table_add(indexer->scratch, &indexer->seen, key))
        return;
    buffer_putc(indexer->out, '[');
    put_texts(indexer, (const char *[]){kind, name, anchor, doc}, 4);
    buffer_puts(indexer->out, "],");
}

static void put_type(struct indexer *indexer, const struct section *section,
                     const struct type *type)
{
    struct arena *arena = indexer->scratch;
    const struct definition *definition = type->definition;
    const char *anchor = type_anchor(arena, section, type);
    put_item(indexer, kind_name(type->kind), type->name.simple, anchor, type_doc(type));
    for (size_t i = 0; i < definition->symbols.count; i++)
        put_item(indexer, "symbol",
                 arena_printf(arena, "%s.%s", type->name.simple, definition->symbols.items[i]),
                 anchor, NULL);
    for (size_t i = 0; i < definition->fields.count; i++) {
        const struct field *field = definition->fields.items[i];
        put_item(indexer, "field", arena_printf(arena, "%s.%s", type->name.simple, field->name),
                 field_anchor(arena, section, field), node_get_string(field->json, "doc"));
    }
}

static void put_listing(struct indexer *indexer, const struct topic *topic,
                        const struct listing *listing)
{
    section_list sections = sections_of(indexer->scratch, listing);
    if (indexer->seen.count == 0)
        put_item(indexer, "topic", topic->name, NULL, type_doc(sections.items[0].root));
    for (size_t i = 0; i < listing->entries.count; i++)
        if (listing->entries.items[i]->tenant && entry_is_listed(listing->entries.items[i]))
            put_item(indexer, "tenant", listing->entries.items[i]->topic, NULL, NULL);
    for (size_t i = 0; i < sections.count; i++)
        for (size_t j = 0; j < sections.items[i].types.count; j++)
            put_type(indexer, &sections.items[i], sections.items[i].types.items[j]);
}

/* The last environment comes first, so that what they all have is found there. */
static void put_topic(struct buffer *out, const struct catalogue *catalogue,
                      const struct topic *topic)
{
    struct arena scratch = {0};
    struct indexer indexer = {.out = out, .scratch = &scratch};
    for (size_t at = catalogue->environments.count; at-- > 0;) {
        const struct listing *listing = &topic->listings[at];
        if (!listing->page)
            continue;
        open_page(&indexer, topic->name, catalogue->environments.items[at]->name, listing->page);
        put_listing(&indexer, topic, listing);
        close_page(&indexer);
    }
    arena_free(&scratch);
}

/* Whoever searches for a topic that is missing should learn why. */
static void put_unlisted(struct buffer *out, const struct environment *environment)
{
    for (size_t i = 0; i < environment->unlisted.count; i++) {
        const struct entry *entry = environment->unlisted.items[i];
        struct indexer indexer = {.out = out, .scratch = out->arena};
        open_page(&indexer, entry->file->name, environment->name, "unlisted.html");
        put_item(&indexer, "not listed", entry->topic ? entry->topic : entry->file->name,
                 entry->anchor, entry->reasons.items[0]->message);
        close_page(&indexer);
    }
}

void write_search_index(struct buffer *out, const struct catalogue *catalogue)
{
    buffer_puts(out, "window.catalogueIndex = [\n");
    for (size_t i = 0; i < catalogue->topics.count; i++)
        put_topic(out, catalogue, catalogue->topics.items[i]);
    for (size_t at = 0; at < catalogue->environments.count; at++)
        put_unlisted(out, catalogue->environments.items[at]);
    buffer_puts(out, "];\n");
}
