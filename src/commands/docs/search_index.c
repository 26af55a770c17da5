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
    const char *essence;     /* all but its anchor and its tenants */
};

/* It serves one topic, or the shared types, or one schema that is not listed. */
struct indexer {
    struct buffer *out;
    struct arena scratch;
    struct table seen; /* the items so far: environments mostly repeat one another */

    /* The page at hand. Its sections repeat one another too. */
    VECTOR(struct item *) items;
    struct table by_essence;
    size_t tenant_count; /* of its topic; 0 if it has a single section */
    string_list tenants; /* of the section at hand, unless that is 0 */
};

static void add_item(struct indexer *indexer, struct item wanted)
{
    struct arena *arena = &indexer->scratch;
    wanted.essence = arena_printf(arena, "%s\n%s\n%s\n%s\n%s\n", wanted.kind, wanted.name,
                                  wanted.doc ? wanted.doc : "", wanted.type ? wanted.type : "",
                                  wanted.other_names ? wanted.other_names : "");
    struct item *item = TABLE_ENSURE(arena, &indexer->by_essence, wanted.essence, struct item);
    if (!item->kind) {
        *item = wanted;
        PUSH(arena, &indexer->items, item);
    }
    APPEND(arena, &item->tenants, indexer->tenants);
}

static void add_field(struct indexer *indexer, const struct section *section,
                      const struct field *field)
{
    struct arena *arena = &indexer->scratch;
    struct buffer names = {.arena = arena};
    FOR_EACH (const char *alias, field->aliases)
        buffer_printf(&names, "%s ", alias);
    field_list holders = holders_of(section, field->record);
    for (size_t i = 0; i < holders.count && i < MOST_HOLDERS; i++)
        buffer_printf(&names, "%s.%s ", holders.items[i]->name, field->name);
    const char *name = arena_printf(arena, "%s.%s", field->record->name.simple, field->name);
    add_item(indexer, (struct item){.kind = "field",
                                    .name = name,
                                    .anchor = field_anchor(arena, section, field),
                                    .doc = doc_in(field->json),
                                    .type = type_describe(arena, field->type),
                                    .other_names = buffer_text(&names)});
}

static void add_type(struct indexer *indexer, const struct section *section,
                     const struct type *type)
{
    struct arena *arena = &indexer->scratch;
    const char *anchor = type_anchor(arena, section, type);
    struct buffer names = {.arena = arena};
    buffer_puts(&names, type->name.full);
    FOR_EACH (struct name alias, type->definition->aliases)
        buffer_printf(&names, " %s", alias.full);
    add_item(indexer, (struct item){.kind = kind_name(type->kind),
                                    .name = type->name.simple,
                                    .anchor = anchor,
                                    .doc = doc_in(type->json),
                                    .other_names = buffer_text(&names)});
    FOR_EACH (const char *symbol, type->definition->symbols)
        add_item(indexer,
                 (struct item){.kind = "symbol",
                               .name = arena_printf(arena, "%s.%s", type->name.simple, symbol),
                               .anchor = anchor});
    FOR_EACH (const struct field *field, type->definition->fields)
        add_field(indexer, section, field);
}

/* Opens an array, which starts with these texts. */
static void open_array(struct indexer *indexer, const char *const *texts, size_t count)
{
    buffer_putc(indexer->out, '[');
    for (size_t i = 0; i < count; i++) {
        buffer_put_json_string(indexer->out,
                               bytes_of(utf8_repair(&indexer->scratch, texts[i] ? texts[i] : "")));
        buffer_putc(indexer->out, ',');
    }
}

/* Writes the items so far, but for those that a later environment has for the same tenants. */
static void write_page(struct indexer *indexer, const char *topic, const char *environment,
                       const char *page)
{
    struct arena *arena = &indexer->scratch;
    open_array(indexer, (const char *[]){topic, environment, page}, 3);
    buffer_putc(indexer->out, '[');
    FOR_EACH (struct item *item, indexer->items) {
        sort_without_repeats(&item->tenants);
        const char *tenants = text_join(arena, &item->tenants, " ");
        const char *key = arena_printf(arena, "%s%s", item->essence,
                                       item->tenants.count < indexer->tenant_count ? tenants : "");
        if (!table_add(arena, &indexer->seen, key))
            continue;
        const char *texts[] = {item->kind, item->name, item->anchor,     item->doc,
                               item->type, tenants,    item->other_names};
        open_array(indexer, texts, COUNT_OF(texts));
        buffer_puts(indexer->out, "],");
    }
    buffer_puts(indexer->out, "]],\n");
    *indexer = (struct indexer){indexer->out, indexer->scratch, .seen = indexer->seen};
}

static void write_listing(struct indexer *indexer, const struct listing *listing)
{
    const struct topic *topic = listing->topic;
    if (listing == topic->latest)
        add_item(indexer, (struct item){.kind = topic->goes_by_name ? "schema" : "topic",
                                        .name = topic->name,
                                        .doc = listing_doc(listing)});
    FOR_EACH (const struct entry *entry, listing->entries)
        if (entry->tenant && entry_is_listed(entry))
            add_item(indexer, (struct item){.kind = "tenant", .name = entry->topic});
    section_list sections = sections_of(&indexer->scratch, listing);
    FOR_EACH_AT (const struct section *section, sections) {
        if (sections.count > 1) {
            indexer->tenant_count = listing->tenants.count;
            indexer->tenants = section->entry->tenants;
        }
        FOR_EACH (const struct type *type, section->types)
            add_type(indexer, section, type);
    }
    write_page(indexer, topic->name, listing->environment->name, listing->page);
}

static void write_shared_types(struct indexer *indexer, const struct environment *environment)
{
    struct section section = {.environment = environment, .prefix = ""};
    FOR_EACH (const struct shared_type *shared, environment->shared)
        add_type(indexer, &section, shared->type);
    write_page(indexer, "Shared types", environment->name, environment->types_page);
}

/* Whoever searches for a topic that is missing should learn why. */
static void write_unlisted(struct indexer *indexer, const struct entry *entry)
{
    struct buffer names = {.arena = &indexer->scratch};
    buffer_puts(&names, entry->file->name);
    if (entry->space)
        buffer_printf(&names, " %s", entry->space);
    for (size_t i = 0; entry->document && i < entry->document->outline.defines.count; i++) {
        const char *name = entry->document->outline.defines.items[i];
        int length = (int)(text_after_last(name, '.') - name);
        buffer_printf(&names, " %s %.*s", name, length > 0 ? length - 1 : 0, name);
    }
    add_item(indexer, (struct item){.kind = "not listed",
                                    .name = entry->topic ? entry->topic : entry->file->name,
                                    .anchor = entry->anchor,
                                    .doc = entry->reasons.items[0]->message,
                                    .other_names = buffer_text(&names)});
    write_page(indexer, entry->file->name, entry->environment->name, "unlisted.html");
}

static void start_afresh(struct indexer *indexer)
{
    arena_free(&indexer->scratch);
    indexer->seen = (struct table){0};
}

/* Of hits that are equally good, the earlier comes first. So does the last environment, so that
 * what they all have is found there. */
void write_search_index(struct buffer *out, const void *subject)
{
    const struct catalogue *catalogue = subject;
    struct indexer indexer = {.out = out};
    buffer_puts(out, "window.catalogueIndex = [\n");
    for (size_t at = catalogue->environments.count; at-- > 0;)
        if (catalogue->environments.items[at].types_page)
            write_shared_types(&indexer, &catalogue->environments.items[at]);
    start_afresh(&indexer);
    FOR_EACH (const struct topic *topic, catalogue->topics) {
        for (size_t at = topic->listings.count; at-- > 0;)
            if (topic->listings.items[at].page)
                write_listing(&indexer, &topic->listings.items[at]);
        start_afresh(&indexer);
    }
    FOR_EACH_AT (const struct environment *environment, catalogue->environments) {
        FOR_EACH (const struct entry *entry, environment->unlisted) {
            write_unlisted(&indexer, entry);
            start_afresh(&indexer);
        }
    }
    buffer_puts(out, "];\n");
}
