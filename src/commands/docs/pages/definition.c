#include "commands/docs/pages/pages.h"

/* A type that every topic uses would otherwise put every topic on every page. */
enum {
    MOST_OTHER_TOPICS = 6
};

static void note_holder(struct arena *arena, struct table *holders, const struct field *field,
                        const struct type *type)
{
    type = type_resolve(type);
    for (size_t i = 0; i < type->branches.count; i++)
        note_holder(arena, holders, field, type->branches.items[i]);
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
    for (size_t i = 0; i < section->types.count; i++) {
        const field_list *fields = &section->types.items[i]->definition->fields;
        for (size_t j = 0; j < fields->count; j++)
            note_holder(arena, &glossary.holders, fields->items[j], fields->items[j]->type);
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

void show_type(struct view *view, const struct glossary *glossary, const struct type *type)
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

static void show_field(struct view *view, const struct glossary *glossary,
                       const struct field *field)
{
    view_set(view, "name", field->name);
    view_set(view, "anchor", anchor_of_field(view->arena, glossary, field));
    view_set(view, "doc", node_get_string(field->json, "doc"));
    show_names(view, "aliases", &field->aliases);
    show_type(view, glossary, field->type);
    if (field->default_json) {
        struct buffer text = {.arena = view->arena};
        node_write(&text, field->default_json);
        view_set(view, "default", buffer_text(&text));
    }
}

void show_symbols(struct view *view, const struct type *type)
{
    const struct definition *definition = type->definition;
    view_set_flag(view, "has_symbols", definition->symbols.count > 0);
    for (size_t i = 0; i < definition->symbols.count; i++) {
        const char *name = definition->symbols.items[i];
        struct view *symbol = view_add(view, "symbols");
        view_set(symbol, "name", name);
        view_set_flag(symbol, "is_default",
                      text_equal(name, node_string(definition->enum_default)));
    }
}

static void show_holders(struct view *view, const struct glossary *glossary,
                         const struct type *type)
{
    const field_list *fields = glossary_holders(glossary, type);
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
        shown--;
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
}

void show_definition(struct view *view, const struct glossary *glossary, const struct type *type)
{
    const struct definition *definition = type->definition;
    view_set(view, "kind", kind_name(type->kind));
    view_set(view, "name", type->name.simple);
    view_set(view, "namespace", type->name.space);
    view_set(view, "anchor", anchor_of_type(view->arena, glossary, type));
    view_set(view, "doc", type_doc(type));
    view_set_count(view, "size", (size_t)definition->size, "byte");
    for (size_t i = 0; i < definition->aliases.count; i++)
        view_set(view_add(view, "aliases"), "name", definition->aliases.items[i].full);
    view_set_flag(view, "has_fields", definition->fields.count > 0);
    for (size_t i = 0; i < definition->fields.count; i++)
        show_field(view_add(view, "fields"), glossary, definition->fields.items[i]);
    show_symbols(view, type);
    show_holders(view, glossary, type);
    show_sharing(view, glossary, type);
}
