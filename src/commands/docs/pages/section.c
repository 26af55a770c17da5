#include "commands/docs/pages/pages.h"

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
    for (size_t i = 0; i < entry->events.count; i++) {
        struct section section = {
            .entry = entry,
            .root = type_resolve(entry->events.items[i]),
            .types = reachable_types(arena, entry->events.items[i]),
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
    for (size_t i = 0; i < sections->count; i++)
        if (shows(&sections->items[i], entry))
            return true;
    return false;
}

section_list sections_of(struct arena *arena, const struct listing *listing)
{
    section_list sections = {0};
    for (size_t i = 0; i < listing->entries.count; i++) {
        const struct entry *entry = listing->entries.items[i];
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
