/* The pages that show schemas: a topic's, and the shared types'. */
#include "commands/docs/pages.h"

#include "rules/support/support.h"
#include "syntax/json/json.h"

/* ---- Sections and their anchors. */

static void label_types(struct arena *arena, struct section *section)
{
    struct table names = {0};
    for (size_t i = 0; i < section->types.count; i++) {
        const struct type *type = section->types.items[i];
        *table_slot_pair(arena, &section->labels, type, NULL) =
            table_add(arena, &names, type->name.full)
                ? arena_strdup(arena, type->name.full)
                : arena_printf(arena, "%s-%zu", type->name.full, i);
    }
}

static void add_sections(struct arena *arena, section_list *sections, const struct entry *entry)
{
    FOR_EACH (const struct type *event, entry->events) {
        struct section section = {
            .entry = entry,
            .root = type_resolve(event),
            .types = reachable_types(arena, event),
            .prefix = sections->count > 0 ? arena_printf(arena, "%zu-", sections->count + 1) : "",
        };
        label_types(arena, &section);
        PUSH(arena, sections, section);
    }
}

static bool shows(const struct section *section, const struct entry *entry)
{
    return section->entry->digest == entry->digest && section->entry->is_key == entry->is_key;
}

static bool any_shows(const section_list *sections, const struct entry *entry)
{
    FOR_EACH_AT (const struct section *section, *sections)
        if (shows(section, entry))
            return true;
    return false;
}

section_list sections_of(struct arena *arena, const struct listing *listing)
{
    section_list sections = {0};
    FOR_EACH (const struct entry *entry, listing->entries) {
        if (!entry_is_listed(entry))
            continue;
        if (!any_shows(&sections, entry))
            add_sections(arena, &sections, entry);
        for (size_t j = 0; entry->tenant && j < sections.count; j++) {
            struct section *section = &sections.items[j];
            if (shows(section, entry) && !string_list_has(&section->tenants, entry->tenant))
                PUSH(arena, &section->tenants, entry->tenant);
        }
    }
    return sections;
}

static const char *label_of(const struct section *section, const struct type *type)
{
    return table_get_pair(&section->labels, type, NULL);
}

const char *type_anchor(struct arena *arena, const struct section *section, const struct type *type)
{
    return arena_printf(arena, "%stype-%s", section->prefix, label_of(section, type));
}

const char *field_anchor(struct arena *arena, const struct section *section,
                         const struct field *field)
{
    return arena_printf(arena, "%sfield-%s.%s", section->prefix, label_of(section, field->record),
                        field->name);
}

const char *shared_anchor(struct arena *arena, const struct shared_type *shared,
                          const struct field *field)
{
    return field ? arena_printf(arena, "field-%s.%s", shared->label, field->name)
                 : arena_printf(arena, "type-%s", shared->label);
}

const char *type_doc(const struct type *type)
{
    return node_get_string(type->json, "doc");
}

/* ---- Types, linked to one another. */

/* A type that every topic uses would otherwise put every topic on every page. */
enum {
    MOST_OTHER_TOPICS = 6
};

static void note_holder(struct arena *arena, struct table *holders, const struct field *field,
                        const struct type *type)
{
    type = type_resolve(type);
    FOR_EACH (const struct type *branch, type->branches)
        note_holder(arena, holders, field, branch);
    if (type->items)
        note_holder(arena, holders, field, type->items);
    if (!type->definition)
        return;
    field_list *fields = TABLE_ENSURE_PAIR(arena, holders, type, NULL, field_list);
    if (fields->count == 0 || fields->items[fields->count - 1] != field)
        PUSH(arena, fields, field);
}

struct glossary glossary_of(struct arena *arena, const struct page *page,
                            const struct section *section)
{
    struct glossary glossary = {.page = page, .section = section};
    FOR_EACH (const struct type *type, section->types) {
        const field_list *fields = &type->definition->fields;
        FOR_EACH (const struct field *field, *fields)
            note_holder(arena, &glossary.holders, field, field->type);
    }
    return glossary;
}

const field_list *glossary_holders(const struct glossary *glossary, const struct type *type)
{
    return table_get_pair(&glossary->holders, type, NULL);
}

static const struct shared_type *as_shared(struct arena *arena, const struct page *page,
                                           const struct type *type)
{
    return shared_type_find(arena, page->catalogue->environments.items[page->at], type);
}

/* NULL if the page does not define the type. */
static const char *anchor_of_type(struct arena *arena, const struct glossary *glossary,
                                  const struct type *type)
{
    if (glossary->section)
        return type_anchor(arena, glossary->section, type);
    const struct shared_type *shared = as_shared(arena, glossary->page, type);
    return shared ? shared_anchor(arena, shared, NULL) : NULL;
}

static const char *anchor_of_field(struct arena *arena, const struct glossary *glossary,
                                   const struct field *field)
{
    if (glossary->section)
        return field_anchor(arena, glossary->section, field);
    return shared_anchor(arena, as_shared(arena, glossary->page, field->record), field);
}

static void show_type(struct view *view, const struct glossary *glossary, const struct type *type);

static struct view *add_word(struct view *view, const char *key, const char *text)
{
    struct view *word = view_add(view, "words");
    view_set(word, key, text);
    return word;
}

static void show_collection(struct view *view, const struct glossary *glossary,
                            const struct type *type)
{
    bool is_ambiguous = branch_count(type->items) > 1;
    add_word(view, "glue", type->kind == TYPE_MAP ? "map of " : "array of ");
    if (is_ambiguous)
        add_word(view, "glue", "(");
    show_type(view, glossary, type->items);
    if (is_ambiguous)
        add_word(view, "glue", ")");
}

static void show_type(struct view *view, const struct glossary *glossary, const struct type *type)
{
    type = type_resolve(type);
    if (type->kind == TYPE_UNION) {
        for (size_t i = 0; i < type->branches.count; i++) {
            if (i > 0)
                add_word(view, "glue", " or ");
            show_type(view, glossary, type->branches.items[i]);
        }
    } else if (type->items) {
        show_collection(view, glossary, type);
    } else if (type->definition) {
        view_set(add_word(view, "name", type->name.simple), "anchor",
                 anchor_of_type(view->arena, glossary, type));
    } else if (type->kind == TYPE_REFERENCE) {
        add_word(view, "name", type->name.full);
    } else {
        add_word(view, "primitive", kind_name(type->kind));
    }
    if (type->logical.type)
        add_word(view, "logical", logical_describe(view->arena, type->logical));
}

/* The known consumers of a section's event, or of one of its fields, under any tenant. */
static void show_consumers(struct view *view, const struct page *page,
                           const struct section *section, const struct field *field)
{
    const struct audiences *audiences = &page->catalogue->environments.items[page->at]->audiences;
    const entry_list *entries = &page->topic->listings[page->at].entries;
    string_list consumers = {0};
    for (size_t i = 0; audiences->by_writer.count > 0 && i < entries->count; i++)
        if (shows(section, entries->items[i]))
            add_audience(view->arena, audiences, entries->items[i]->document,
                         field ? field->record : section->root, field, &consumers);
    sort_without_repeats(&consumers);
    view_set_flag(view, "has_consumers", consumers.count > 0);
    show_names(view, "consumers", &consumers);
}

static void show_field(struct view *view, const struct glossary *glossary,
                       const struct field *field)
{
    view_set(view, "name", field->name);
    view_set(view, "anchor", anchor_of_field(view->arena, glossary, field));
    view_set(view, "doc", node_get_string(field->json, "doc"));
    show_names(view, "aliases", &field->aliases);
    show_type(view, glossary, field->type);
    if (glossary->section)
        show_consumers(view, glossary->page, glossary->section, field);
    if (field->default_json) {
        struct buffer text = {.arena = view->arena};
        node_write(&text, field->default_json);
        view_set(view, "default", buffer_text(&text));
    }
}

static void show_symbols(struct view *view, const struct type *type)
{
    const struct definition *definition = type->definition;
    view_set_flag(view, "has_symbols", definition->symbols.count > 0);
    FOR_EACH (const char *name, definition->symbols) {
        struct view *symbol = view_add(view, "symbols");
        view_set(symbol, "name", name);
        view_set_flag(symbol, "is_default",
                      text_equal(name, node_string(definition->enum_default)));
    }
}

static void show_holders(struct view *view, const struct glossary *glossary,
                         const struct type *type)
{
    const field_list *fields = glossary->section ? glossary_holders(glossary, type) : NULL;
    view_set_flag(view, "has_holders", fields != NULL);
    for (size_t i = 0; fields && i < fields->count; i++) {
        struct view *holder = view_add(view, "holders");
        view_set(holder, "record", fields->items[i]->record->name.simple);
        view_set(holder, "field", fields->items[i]->name);
        view_set(holder, "anchor", field_anchor(view->arena, glossary->section, fields->items[i]));
    }
}

static void show_other_topics(struct view *view, const struct shared_type *shared,
                              const struct topic *own)
{
    size_t others = shared->users.count - (own && shared->users.count > 0);
    size_t shown = own && others > MOST_OTHER_TOPICS ? MOST_OTHER_TOPICS : others;
    view_set_flag(view, "has_others", others > 0);
    view_set_number(view, "more", others - shown);
    for (size_t i = 0; shown > 0; i++) {
        struct user user = shared->users.items[i];
        if (own && user.name == own->name)
            continue;
        struct view *item = view_add(view, "topics");
        view_set(item, "name", user.name);
        view_set(item, "link", user.link);
        view_set_flag(item, "is_listed", user.is_listed);
        if (user.tenants.count > 0 && user.tenants.count < user.tenant_count)
            show_names(view_add(item, "only"), "tenants", &user.tenants);
        shown--;
    }
}

/* The type of that name in each other environment that shares one. */
static void show_elsewhere(struct view *view, const struct page *page, const struct type *type)
{
    for (size_t at = 0; at < page->catalogue->environments.count; at++) {
        const struct environment *environment = page->catalogue->environments.items[at];
        const struct shared_type *shared = table_get(&environment->shared_by_name, type->name.full);
        if (!shared || at == page->at)
            continue;
        struct view *link = view_add(view, "elsewhere");
        view_set(link, "environment", environment->name);
        view_set(link, "page", environment->types_page);
        view_set(link, "anchor", shared_anchor(view->arena, shared, NULL));
        view_set_flag(view, "is_elsewhere", true);
    }
}

static void show_sharing(struct view *view, const struct glossary *glossary,
                         const struct type *type)
{
    const struct page *page = glossary->page;
    const struct shared_type *shared = as_shared(view->arena, page, type);
    if (!shared)
        return;
    struct view *sharing = view_add(view, glossary->section ? "sharing" : "origin");
    view_set(sharing, "file", shared->type->schema->source->name);
    view_set(sharing, "page", page->catalogue->environments.items[page->at]->types_page);
    view_set(sharing, "anchor", shared_anchor(view->arena, shared, NULL));
    view_set_count(sharing, "copies", shared->copies, "other file");
    view_set(sharing, "dormant_topic", shared->dormant_topic);
    show_other_topics(sharing, shared, page->topic);
    if (!glossary->section)
        show_elsewhere(sharing, page, type);
}

static void show_definition(struct view *view, const struct glossary *glossary,
                            const struct type *type)
{
    const struct definition *definition = type->definition;
    view_set(view, "kind", kind_name(type->kind));
    view_set(view, "name", type->name.simple);
    view_set(view, "namespace", type->name.space);
    view_set(view, "anchor", anchor_of_type(view->arena, glossary, type));
    view_set(view, "doc", type_doc(type));
    view_set_count(view, "size", (size_t)definition->size, "byte");
    FOR_EACH_AT (const struct name *alias, definition->aliases)
        view_set(view_add(view, "aliases"), "name", alias->full);
    view_set_flag(view, "has_fields", definition->fields.count > 0);
    FOR_EACH (const struct field *field, definition->fields)
        show_field(view_add(view, "fields"), glossary, field);
    show_symbols(view, type);
    show_holders(view, glossary, type);
    show_sharing(view, glossary, type);
}

/* ---- JSON in colours. It may have comments. */

/* Past this, colours would cost a browser more time than they save a reader. */
enum {
    LONGEST_COLOURED = 256 << 10
};

/* Steps past a string, and tells a key from a value. */
static const char *take_string(const char **at)
{
    bool has_escapes;
    const char *end = scan_string(*at, &has_escapes);
    *at = end + (*end == '"');
    return *skip_blanks(*at) == ':' ? "key" : "string";
}

static const char *take_token(const char **at)
{
    if (**at == '"')
        return take_string(at);
    const char *end = scan_word(*at);
    *at = end > *at ? end : *at + (**at != '\0');
    return "literal";
}

static const char *skip_punctuation(const char *at)
{
    for (at = skip_blanks(at); is_one_of(*at, "{}[],:");)
        at = skip_blanks(at + 1);
    return at;
}

static void show_code(struct view *view, struct bytes text)
{
    const char *at = text.data;
    const char *end = text.data + text.length;
    while (*at && text.length <= LONGEST_COLOURED) {
        struct view *token = view_add(view, "tokens");
        const char *start = skip_punctuation(at);
        view_set_bytes(token, "gap", (struct bytes){at, (size_t)(start - at)});
        at = start;
        view_set(token, "kind", take_token(&at));
        view_set_bytes(token, "text", (struct bytes){start, (size_t)(at - start)});
    }
    view_set_bytes(view, "rest", (struct bytes){at, (size_t)(end - at)});
}

/* ---- One topic in one environment. */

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
    FOR_EACH (const struct type *type, carried) {
        table_add_pair(view->arena, &shown, type, NULL);
        show_definition(view_add(view, "payload"), glossary, type);
    }
    view_set_flag(view, "has_envelope", carried.count < all->count);
    FOR_EACH (const struct type *type, *all)
        if (!table_get_pair(&shown, type, NULL))
            show_definition(view_add(view, "envelope"), glossary, type);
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

struct bundle {
    struct bytes text;
    const char *obstacle;    /* why there is no text; else NULL */
    const struct type *root; /* as a reader of the text has it, with one type for each name */
};

static struct bundle bundle_of(struct arena *arena, const struct entry *entry)
{
    struct buffer text = {.arena = arena};
    struct error obstacle = {0};
    struct source *source = bundle_text(arena, entry->root, &text, &obstacle)
                                ? source_parse(arena, "", "", buffer_bytes(&text), &obstacle)
                                : NULL;
    if (!source)
        return (struct bundle){.obstacle = arena_strdup(arena, obstacle.message),
                               .root = type_resolve(entry->root)};
    return (struct bundle){.text = buffer_bytes(&text), .root = schema_parse(source)->root};
}

/* Where the topic carries a union, Avro's JSON encoding wraps an event in its branch's name. */
static void show_example(struct view *view, const struct type *root, const struct type *event)
{
    struct type only_event = *root;
    for (size_t i = 0; type_is_named(event) && i < root->branches.count; i++)
        if (text_equal(type_resolve(root->branches.items[i])->name.full, event->name.full))
            only_event.branches = (type_list){.items = &root->branches.items[i], .count = 1};
    struct value example;
    if (value_for_show(view->arena, root->kind == TYPE_UNION ? &only_event : root, &example))
        show_code(view_add(view, "example"), bytes_of(example.json));
}

static void show_texts(struct view *view, const struct section *section, struct bundle bundle)
{
    const struct source *source = section->entry->schema->source;
    view_set(view, "prefix", section->prefix);
    view_set(view, "file", source->name);
    view_set(view, "bundle", section->entry->bundle);
    view_set(view, "why_no_bundle", bundle.obstacle);
    if (bundle.text.data)
        show_code(view_add(view, "bundled"), bundle.text);
    show_code(view_add(view, "source"), source_written_text(source));
}

static void show_section(struct view *view, const struct page *page, const struct section *section)
{
    view_set(view, "prefix", section->prefix);
    view_set(view, "name",
             section->root->definition ? section->root->name.simple
                                       : kind_name(section->root->kind));
    view_set(view, "file", section->entry->schema->source->name);
    view_set_flag(view, "is_key", section->entry->is_key);
    show_names(view, "tenants", &section->tenants);
    show_consumers(view, page, section, NULL);

    show_event_types(view, section);

    struct glossary glossary = glossary_of(view->arena, page, section);
    show_payload(view, &glossary);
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
    FOR_EACH (const struct entry *entry, *entries) {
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
    struct bundle bundle;
    for (size_t i = 0; i < sections.count; i++) {
        const struct section *section = &sections.items[i];
        if (i == 0 || section[-1].entry != section->entry)
            bundle = bundle_of(view->arena, section->entry);
        struct view *item = view_add(view, "sections");
        view_set_flag(item, "has_company", sections.count > 1);
        show_section(item, page, section);
        show_example(item, bundle.root, section->root);
        /* A file's texts come once, after the last of its events. */
        if (i + 1 == sections.count || section[1].entry != section->entry)
            show_texts(view_add(item, "texts"), section, bundle);
    }
}

/* ---- One environment's shared types. */

void show_types(struct view *view, const struct page *page)
{
    const struct environment *environment = page->catalogue->environments.items[page->at];
    view_set(view, "title", arena_printf(view->arena, "Shared types in %s", environment->name));
    for (size_t at = 0; at < page->catalogue->environments.count; at++) {
        const struct environment *other = page->catalogue->environments.items[at];
        struct view *tab = view_add(view, "tabs");
        view_set(tab, "environment", other->name);
        view_set(tab, "page", other->types_page);
        view_set_flag(tab, "absent", !other->types_page);
        view_set_flag(tab, "is_current", at == page->at);
    }
    struct glossary glossary = {.page = page};
    FOR_EACH (struct shared_type *shared_type, environment->shared)
        show_definition(view_add(view, "types"), &glossary, shared_type->type);
}
