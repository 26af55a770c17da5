/* All that search.js can find, as a list of [topic, environment, page, items]. An item is [kind,
 * name, anchor, doc, type, tenants, other names]. */
#include "commands/docs/pages.h"

/* Each field of a record is also found as HOLDER.FIELD, for the first few fields that hold it. */
enum {
    MOST_HOLDERS = 8
};

struct item {
    const char *kind, *name, *anchor, *doc;
    const char *type;        /* of a field */
    const char *other_names; /* with spaces between them */
    string_list tenants;     /* that have it */
};

struct indexer {
    struct buffer *out;
    struct arena *scratch;
    struct table seen; /* the topic's items so far: environments mostly repeat one another */

    /* Where the type at hand is shown: one of these two. */
    const struct glossary *glossary;
    const struct shared_type *shared;

    /* The items of the page at hand. Its sections repeat one another too. */
    VECTOR(struct item *) items;
    struct table by_essence;
    size_t tenant_count; /* of its topic; 0 if it has a single section */
};

static void put_texts(struct indexer *indexer, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_put_json_string(indexer->out,
                               bytes_of(utf8_repair(indexer->scratch, texts[i] ? texts[i] : "")));
        buffer_putc(indexer->out, ',');
    }
}

static const char *joined(struct arena *arena, const string_list *names)
{
    struct buffer text = {.arena = arena};
    for (size_t i = 0; i < names->count; i++)
        buffer_printf(&text, "%s%s", i > 0 ? " " : "", names->items[i]);
    return buffer_text(&text);
}

static const char *essence_of(struct arena *arena, const struct item *item)
{
    struct buffer key = {.arena = arena};
    const char *parts[] = {item->kind, item->name, item->doc, item->type, item->other_names};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        buffer_printf(&key, "%s\n", parts[i] ? parts[i] : "");
    return buffer_text(&key);
}

static void put_item(struct indexer *indexer, struct item wanted)
{
    struct arena *arena = indexer->scratch;
    const char *essence = essence_of(arena, &wanted);
    struct item *item = TABLE_ENSURE(arena, &indexer->by_essence, essence, struct item);
    if (!item->kind) {
        *item = wanted;
        PUSH(arena, &indexer->items, item);
    }
    const string_list *tenants = indexer->glossary ? &indexer->glossary->section->tenants : NULL;
    for (size_t i = 0; tenants && indexer->tenant_count > 0 && i < tenants->count; i++)
        if (!string_list_has(&item->tenants, tenants->items[i]))
            PUSH(arena, &item->tenants, tenants->items[i]);
}

/* Writes the items so far, but for those that a later environment has for the same tenants. */
static void put_page(struct indexer *indexer, const char *topic, const char *environment,
                     const char *page)
{
    struct arena *arena = indexer->scratch;
    buffer_putc(indexer->out, '[');
    put_texts(indexer, (const char *[]){topic, environment, page}, 3);
    buffer_putc(indexer->out, '[');
    FOR_EACH (struct item *item, indexer->items) {
        SORT(&item->tenants, compare_strings);
        const char *tenants = joined(arena, &item->tenants);
        const char *key = arena_printf(arena, "%s%s", essence_of(arena, item),
                                       item->tenants.count < indexer->tenant_count ? tenants : "");
        if (!table_add(arena, &indexer->seen, key))
            continue;
        const char *texts[] = {item->kind, item->name, item->anchor,     item->doc,
                               item->type, tenants,    item->other_names};
        buffer_putc(indexer->out, '[');
        put_texts(indexer, texts, COUNT_OF(texts));
        buffer_puts(indexer->out, "],");
    }
    buffer_puts(indexer->out, "]],\n");
    indexer->items.count = 0;
    indexer->by_essence = (struct table){0};
}

static void put_field(struct indexer *indexer, const struct field *field)
{
    struct arena *arena = indexer->scratch;
    const struct glossary *glossary = indexer->glossary;
    struct buffer names = {.arena = arena};
    FOR_EACH (const char *alias, field->aliases)
        buffer_printf(&names, "%s ", alias);
    const field_list *holders = glossary ? glossary_holders(glossary, field->record) : NULL;
    for (size_t i = 0; holders && i < holders->count && i < MOST_HOLDERS; i++)
        buffer_printf(&names, "%s.%s ", holders->items[i]->name, field->name);
    put_item(
        indexer,
        (struct item){.kind = "field",
                      .name = arena_printf(arena, "%s.%s", field->record->name.simple, field->name),
                      .anchor = glossary ? field_anchor(arena, glossary->section, field)
                                         : shared_anchor(arena, indexer->shared, field),
                      .doc = node_get_string(field->json, "doc"),
                      .type = type_describe(arena, field->type),
                      .other_names = buffer_text(&names)});
}

static void put_type(struct indexer *indexer, const struct type *type)
{
    struct arena *arena = indexer->scratch;
    const struct definition *definition = type->definition;
    const char *anchor = indexer->glossary ? type_anchor(arena, indexer->glossary->section, type)
                                           : shared_anchor(arena, indexer->shared, NULL);
    struct buffer names = {.arena = arena};
    buffer_puts(&names, type->name.full);
    FOR_EACH_AT (const struct name *alias, definition->aliases)
        buffer_printf(&names, " %s", alias->full);
    put_item(indexer, (struct item){.kind = kind_name(type->kind),
                                    .name = type->name.simple,
                                    .anchor = anchor,
                                    .doc = type_doc(type),
                                    .other_names = buffer_text(&names)});
    FOR_EACH (const char *symbol, definition->symbols)
        put_item(indexer,
                 (struct item){.kind = "symbol",
                               .name = arena_printf(arena, "%s.%s", type->name.simple, symbol),
                               .anchor = anchor});
    FOR_EACH (const struct field *field, definition->fields)
        put_field(indexer, field);
}

static void put_listing(struct indexer *indexer, const struct topic *topic,
                        const struct listing *listing)
{
    section_list sections = sections_of(indexer->scratch, listing);
    indexer->tenant_count =
        sections.count > 1 ? listing_tenants(indexer->scratch, listing).count : 0;
    if (indexer->seen.count == 0)
        put_item(indexer, (struct item){.kind = topic->goes_by_name ? "schema" : "topic",
                                        .name = topic->name,
                                        .doc = type_doc(sections.items[0].root)});
    FOR_EACH (struct entry *entry, listing->entries)
        if (entry->tenant && entry_is_listed(entry))
            put_item(indexer, (struct item){.kind = "tenant", .name = entry->topic});
    FOR_EACH_AT (const struct section *section, sections) {
        struct glossary glossary = glossary_of(indexer->scratch, NULL, section);
        indexer->glossary = &glossary;
        FOR_EACH (const struct type *type, section->types)
            put_type(indexer, type);
    }
    indexer->glossary = NULL;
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
        put_listing(&indexer, topic, listing);
        put_page(&indexer, topic->name, catalogue->environments.items[at]->name, listing->page);
    }
    arena_free(&scratch);
}

/* Whoever searches for a topic that is missing should learn why. */
static void put_unlisted(struct buffer *out, const struct environment *environment)
{
    FOR_EACH (const struct entry *entry, environment->unlisted) {
        struct indexer indexer = {.out = out, .scratch = out->arena};
        struct buffer names = {.arena = out->arena};
        buffer_puts(&names, entry->file->name);
        if (entry->space)
            buffer_printf(&names, " %s", entry->space);
        for (size_t j = 0; entry->document && j < entry->document->outline.defines.count; j++) {
            const char *name = entry->document->outline.defines.items[j];
            int length = (int)(text_after_last(name, '.') - name);
            buffer_printf(&names, " %s %.*s", name, length > 0 ? length - 1 : 0, name);
        }
        put_item(&indexer, (struct item){.kind = "not listed",
                                         .name = entry->topic ? entry->topic : entry->file->name,
                                         .anchor = entry->anchor,
                                         .doc = entry->reasons.items[0]->message,
                                         .other_names = buffer_text(&names)});
        put_page(&indexer, entry->file->name, environment->name, "unlisted.html");
    }
}

static void put_shared_types(struct buffer *out, const struct catalogue *catalogue)
{
    struct arena scratch = {0};
    struct indexer indexer = {.out = out, .scratch = &scratch};
    for (size_t at = catalogue->environments.count; at-- > 0;) {
        const struct environment *environment = catalogue->environments.items[at];
        if (!environment->types_page)
            continue;
        FOR_EACH (struct shared_type *shared_type, environment->shared) {
            indexer.shared = shared_type;
            put_type(&indexer, indexer.shared->type);
        }
        put_page(&indexer, "Shared types", environment->name, environment->types_page);
    }
    arena_free(&scratch);
}

/* Of hits that are equally good, the earlier comes first. */
void write_search_index(struct buffer *out, const struct catalogue *catalogue)
{
    buffer_puts(out, "window.catalogueIndex = [\n");
    put_shared_types(out, catalogue);
    FOR_EACH (struct topic *topic, catalogue->topics)
        put_topic(out, catalogue, topic);
    FOR_EACH (struct environment *environment, catalogue->environments)
        put_unlisted(out, environment);
    buffer_puts(out, "];\n");
}
