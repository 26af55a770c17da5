/* The pages that show schemas: a topic's, and the shared types'. */
#include "commands/docs/pages.h"

#include "rules/support/support.h"
#include "syntax/json/json.h"

enum {
    MOST_OTHER_TOPICS = 6, /* else a type that all use would put every topic on every page */
    LONGEST_COLOURED =
        256 << 10 /* beyond it, colours cost a browser more than they save a reader */
};

/* ---- Sections and their anchors. */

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

static struct section section_of(struct arena *arena, const struct entry *entry,
                                 const struct type *event, size_t number)
{
    struct section section = {.environment = entry->environment,
                              .prefix = number > 1 ? arena_printf(arena, "%zu-", number) : "",
                              .entry = entry,
                              .root = type_resolve(event),
                              .types = reachable_types(arena, event)};
    struct table names = {0};
    for (size_t i = 0; i < section.types.count; i++) {
        const struct type *type = section.types.items[i];
        const char *label = type_label(arena, &names, type, i);
        *table_slot_pair(arena, &section.labels, type, NULL) = (void *)label;
        FOR_EACH (const struct field *field, type->definition->fields)
            note_holder(arena, &section.holders, field, field->type);
    }
    return section;
}

section_list sections_of(struct arena *arena, const struct listing *listing)
{
    section_list sections = {0};
    FOR_EACH (const struct entry *entry, listing->shown)
        FOR_EACH (const struct type *event, entry->events)
            PUSH(arena, &sections, section_of(arena, entry, event, sections.count + 1));
    return sections;
}

static const char *label_of(struct arena *arena, const struct section *section,
                            const struct type *type)
{
    if (section->entry)
        return table_get_pair(&section->labels, type, NULL);
    const struct shared_type *shared = shared_type_find(arena, section->environment, type);
    return shared ? shared->label : NULL;
}

const char *type_anchor(struct arena *arena, const struct section *section, const struct type *type)
{
    const char *label = label_of(arena, section, type);
    return label ? arena_printf(arena, "%stype-%s", section->prefix, label) : NULL;
}

const char *field_anchor(struct arena *arena, const struct section *section,
                         const struct field *field)
{
    return arena_printf(arena, "%sfield-%s.%s", section->prefix,
                        label_of(arena, section, field->record), field->name);
}

field_list holders_of(const struct section *section, const struct type *type)
{
    const field_list *fields = table_get_pair(&section->holders, type, NULL);
    return fields ? *fields : (field_list){0};
}

/* ---- Types, linked to one another. */

static struct view *add_word(struct view *view, const char *key, const char *text)
{
    struct view *word = view_add(view, "words");
    view_set(word, key, text);
    return word;
}

static void show_type(struct view *view, const struct section *section, const struct type *type)
{
    type = type_resolve(type);
    if (type->kind == TYPE_UNION) {
        for (size_t i = 0; i < type->branches.count; i++) {
            add_word(view, "glue", i > 0 ? " or " : "");
            show_type(view, section, type->branches.items[i]);
        }
    } else if (type->items) {
        bool is_ambiguous = branch_count(type->items) > 1;
        add_word(view, "glue", kind_name(type->kind));
        add_word(view, "glue", is_ambiguous ? " of (" : " of ");
        show_type(view, section, type->items);
        add_word(view, "glue", is_ambiguous ? ")" : "");
    } else if (type->definition) {
        view_set(add_word(view, "name", type->name.simple), "anchor",
                 type_anchor(view->arena, section, type));
    } else {
        add_word(view, "name", type_key(type));
    }
    if (type->logical.type)
        add_word(view, "logical", logical_describe(view->arena, type->logical));
}

/* The known consumers of a section's event, or of one of its fields, under any tenant. */
static void show_consumers(struct view *view, const struct section *section,
                           const struct field *field)
{
    const struct table *audiences = &section->environment->audiences;
    if (!section->entry || audiences->count == 0)
        return;
    string_list consumers = {0};
    FOR_EACH (const struct entry *entry, section->entry->listing->entries) {
        string_list own = audience_of(view->arena, audiences, entry->file->path,
                                      field ? field->record : section->root, field);
        if (entries_equal(entry, section->entry))
            APPEND(view->arena, &consumers, own);
    }
    sort_without_repeats(&consumers);
    view_add_names(view, "consumers", &consumers);
}

static void show_field(struct view *view, const struct section *section, const struct field *field)
{
    view_set(view, "name", field->name);
    view_set(view, "anchor", field_anchor(view->arena, section, field));
    view_set(view, "doc", doc_in(field->json));
    view_add_names(view, "aliases", &field->aliases);
    show_type(view, section, field->type);
    show_consumers(view, section, field);
    if (field->default_json) {
        struct buffer text = {.arena = view->arena};
        node_write(&text, field->default_json);
        view_set(view, "default", buffer_text(&text));
    }
}

static void show_symbols(struct view *view, const struct definition *definition)
{
    FOR_EACH (const char *name, definition->symbols) {
        struct view *symbol = view_add(view, "symbols");
        view_set(symbol, "name", name);
        view_set_flag(symbol, "is_default",
                      text_equal(name, node_string(definition->enum_default)));
    }
}

static void show_user(struct view *view, struct user user)
{
    const struct listing *listing = user.entry->listing;
    view_set(view, "name", listing ? listing->topic->name : user.entry->file->name);
    view_set(view, "page", listing ? listing->page : NULL);
    view_set(view, "unlisted", user.entry->anchor);
    if (listing && user.tenants.count < listing->tenants.count)
        view_add_names(view, "tenants", &user.tenants);
}

/* On a topic's page, its first few other users; on the page of shared types, all of them. */
static void show_sharing(struct view *view, const struct section *section,
                         const struct shared_type *shared)
{
    const struct listing *own = section->entry ? section->entry->listing : NULL;
    view_set(view, "file", shared->type->schema->source->name);
    view_set(view, "page", section->environment->types_page);
    view_set(view, "label", shared->label);
    view_set_count(view, "copies", shared->copies, "other file");
    view_set(view, "dormant_topic", shared->dormant_topic);
    size_t others = shared->users.count - (own && shared->users.count > 0);
    size_t shown = own && others > MOST_OTHER_TOPICS ? MOST_OTHER_TOPICS : others;
    view_set_number(view, "more", others - shown);
    for (const struct user *user = shared->users.items; shown > 0; user++) {
        if (own && user->entry->listing == own)
            continue;
        show_user(view_add(view, "users"), *user);
        shown--;
    }
    const char *name = shared->type->name.full;
    FOR_EACH_AT (const struct environment *other, section->environment->catalogue->environments) {
        if (own || other == section->environment || !table_get(&other->shared_names, name))
            continue;
        struct view *link = view_add(view, "elsewhere");
        view_set(link, "environment", other->name);
        view_set(link, "page", other->types_page);
        view_set(link, "label", name);
    }
}

static void show_definition(struct view *view, const struct section *section,
                            const struct type *type)
{
    const struct definition *definition = type->definition;
    view_set(view, "kind", kind_name(type->kind));
    view_set(view, "name", type->name.simple);
    view_set(view, "namespace", type->name.space);
    view_set(view, "anchor", type_anchor(view->arena, section, type));
    view_set(view, "doc", doc_in(type->json));
    view_set_count(view, "size", (size_t)definition->size, "byte");
    FOR_EACH (struct name alias, definition->aliases)
        view_set(view_add(view, "aliases"), "name", alias.full);
    FOR_EACH (const struct field *field, definition->fields)
        show_field(view_add(view, "fields"), section, field);
    show_symbols(view, definition);

    field_list holders = holders_of(section, type);
    FOR_EACH (const struct field *field, holders) {
        struct view *holder = view_add(view, "holders");
        view_set(holder, "record", field->record->name.simple);
        view_set(holder, "field", field->name);
        view_set(holder, "anchor", field_anchor(view->arena, section, field));
    }
    const struct shared_type *shared = shared_type_find(view->arena, section->environment, type);
    if (shared)
        show_sharing(view_add(view, section->entry ? "sharing" : "origin"), section, shared);
}

/* ---- JSON in colours. It may have comments. */

/* Steps past a token, and returns its class in the style sheet. */
static const char *take_token(const char **at)
{
    if (**at != '"') {
        const char *end = scan_word(*at);
        *at = end > *at ? end : *at + (**at != '\0');
        return "literal";
    }
    bool has_escapes;
    const char *end = scan_string(*at, &has_escapes);
    *at = end + (*end == '"');
    return *skip_blanks(*at) == ':' ? "key" : "string";
}

static void show_code(struct view *view, struct bytes text)
{
    const char *at = text.data;
    while (*at && text.length <= LONGEST_COLOURED) {
        struct view *token = view_add(view, "tokens");
        const char *start = skip_blanks(at);
        while (is_one_of(*start, "{}[],:"))
            start = skip_blanks(start + 1);
        view_set_bytes(token, "gap", (struct bytes){at, (size_t)(start - at)});
        at = start;
        view_set(token, "kind", take_token(&at));
        view_set_bytes(token, "text", (struct bytes){start, (size_t)(at - start)});
    }
    view_set_bytes(view, "rest", (struct bytes){at, text.length - (size_t)(at - text.data)});
}

/* ---- One topic in one environment. */

/* Each type is shown once: with the payload if that can hold it, else with the envelope. A key and
 * an event without an envelope are all payload. */
static void show_payload(struct view *view, const struct section *section)
{
    const struct envelope *envelope = section->environment->side.workspace->policy->envelope;
    const struct field *field = section->root->kind == TYPE_RECORD && !section->entry->is_key
                                    ? record_field(section->root, envelope_payload_name(envelope))
                                    : NULL;
    const struct type *payload = field ? field->type : section->root;
    if (field) {
        view_set(view, "lead", doc_in(section->root->json));
        view_set(view, "payload_doc", doc_in(field->json));
    }
    if (!type_is_named(payload))
        show_type(view_add(view, "payload_type"), section, payload);

    struct table shown = {0};
    type_list carried = reachable_types(view->arena, payload);
    FOR_EACH (const struct type *type, carried) {
        table_add_pair(view->arena, &shown, type, NULL);
        show_definition(view_add(view, "payload"), section, type);
    }
    FOR_EACH (const struct type *type, section->types)
        if (!table_get_pair(&shown, type, NULL))
            show_definition(view_add(view, "envelope"), section, type);
}

static void show_section(struct view *view, const struct section *section)
{
    const struct type *root = section->root;
    view_set(view, "prefix", section->prefix);
    view_set(view, "name", root->definition ? root->name.simple : kind_name(root->kind));
    view_set(view, "file", section->entry->schema->source->name);
    view_set_flag(view, "is_key", section->entry->is_key);
    view_add_names(view, "tenants", &section->entry->tenants);
    show_consumers(view, section, NULL);
    show_payload(view, section);

    const struct type *type = event_types_of(root);
    if (!type)
        return;
    const char *doc = doc_in(type->json);
    view_set_flag(view, "has_event_types", true);
    view_set(view, "symbols_doc", doc ? doc : doc_in(record_field(root, EVENT_TYPE_FIELD)->json));
    show_symbols(view, type->definition);
}

/* Returns the root as a reader of the bundle has it, with one type for each name. */
static const struct type *show_texts(struct view *view, const struct entry *entry)
{
    struct buffer text = {.arena = view->arena};
    struct error obstacle = {0};
    struct source *source = NULL;
    show_code(view_add(view, "source"), source_written_text(entry->schema->source));
    if (bundle_text(view->arena, entry->root, NULL, &text, &obstacle)) {
        view_set(view, "bundle", entry->bundle);
        source = source_parse(view->arena, "", "", buffer_bytes(&text), &obstacle);
    }
    if (!source) {
        view_set(view, "why_no_bundle", arena_strdup(view->arena, obstacle.message));
        return type_resolve(entry->root);
    }
    show_code(view_add(view, "bundled"), buffer_bytes(&text));
    return schema_parse(source)->root;
}

/* Where the topic carries a union, Avro's JSON encoding wraps an event in its branch's name. */
static void show_example(struct view *view, const struct type *root, const struct type *event)
{
    struct type only_event = *root;
    FOR_EACH_AT (const struct type **branch, root->branches)
        if (type_is_named(event) && text_equal(type_resolve(*branch)->name.full, event->name.full))
            only_event.branches = (type_list){.items = branch, .count = 1};
    const char *example =
        value_for_show(view->arena, root->kind == TYPE_UNION ? &only_event : root);
    if (example)
        show_code(view_add(view, "example"), bytes_of(example));
}

static void show_sections(struct view *view, const struct listing *listing)
{
    section_list sections = sections_of(view->arena, listing);
    for (size_t at = 0; at < sections.count;) {
        const struct entry *entry = sections.items[at].entry;
        /* A file's texts come once, after the last of its events. */
        struct view *first = view_add(view, "sections");
        struct view *last = first;
        for (size_t i = 1; i < entry->events.count; i++)
            last = view_add(view, "sections");
        const struct type *root = show_texts(last, entry);
        for (struct view *item = first; item; item = item->next, at++) {
            view_set_flag(item, "has_company", sections.count > 1);
            show_section(item, &sections.items[at]);
            show_example(item, root, sections.items[at].root);
        }
    }
}

void write_topic_page(struct buffer *out, const void *subject)
{
    const struct listing *listing = subject;
    const struct topic *topic = listing->topic;
    const struct environment *environment = listing->environment;
    struct view *view = &(struct view){.arena = out->arena};
    view_set(view, "title", arena_printf(view->arena, "%s in %s", topic->name, environment->name));
    view_set(view, "topic", topic->name);
    view_set(view, "environment", environment->name);
    view_set_flag(view, "goes_by_name", topic->goes_by_name);
    FOR_EACH_AT (const struct listing *other, topic->listings) {
        struct view *tab = view_add(view, "tabs");
        show_listing(tab, other);
        view_set_flag(tab, "is_current", other == listing);
        if (other->effect == EFFECT_NONE || (other != listing && other + 1 != listing))
            continue;
        struct view *promotion = view_add(view, "promotions");
        view_set(promotion, "from", other->environment->name);
        view_set(promotion, "to", other->environment->next->name);
        show_step(promotion, other);
    }
    struct table seen = {0};
    FOR_EACH (const struct entry *entry, listing->entries) {
        if (!entry_is_listed(entry)) {
            struct view *item = view_add(view, "left_out");
            view_set(item, "file", entry->file->name);
            view_set(item, "anchor", entry->anchor);
        } else if (entry->tenant && table_add(view->arena, &seen, entry->topic)) {
            view_set(view_add(view, "tenant_topics"), "name", entry->topic);
        }
    }
    show_sections(view, listing);
    page_render(out, "topic", view, environment->catalogue);
}

/* ---- One environment's shared types. */

void write_types_page(struct buffer *out, const void *subject)
{
    const struct environment *environment = subject;
    struct view *view = &(struct view){.arena = out->arena};
    view_set(view, "title", arena_printf(view->arena, "Shared types in %s", environment->name));
    FOR_EACH_AT (const struct environment *other, environment->catalogue->environments) {
        struct view *tab = view_add(view, "tabs");
        view_set(tab, "environment", other->name);
        view_set(tab, "page", other->types_page);
        view_set_flag(tab, "absent", !other->types_page);
        view_set_flag(tab, "is_current", other == environment);
    }
    struct section section = {.environment = environment, .prefix = ""};
    FOR_EACH (const struct shared_type *shared, environment->shared)
        show_definition(view_add(view, "types"), &section, shared->type);
    page_render(out, "types", view, environment->catalogue);
}
