#include "rules/support/support.h"

static const struct field *near_miss(const struct envelope_slot *slot)
{
    const field_list *fields = &slot->record->definition->fields;
    struct suggestion suggestion = {.word = slot->wanted->name};
    for (size_t i = 0; i < fields->count && i < MOST_NAMES_SEARCHED; i++)
        if (!record_field(slot->wanted->record, fields->items[i]->name))
            suggestion_offer(&suggestion, fields->items[i]->name);
    return suggestion.best ? record_field(slot->record, suggestion.best) : NULL;
}

/* Only the author knows the event's types, so a shared enum of them may not be the right one. */
static const char *shared_type_json(const void *context, const struct field *wanted)
{
    const struct envelope_usage *usage = context;
    return !usage || is_event_type(wanted) ? NULL
                                           : envelope_usage_json(usage->arena, usage, wanted);
}

/* The field as JSON, with the shared types that other events use. All events get the same. */
static const char *wanted_json(struct reporter *reporter, const struct envelope_slot *slot)
{
    const struct field *wanted = slot->wanted;
    void **known = table_slot_pair(reporter->arena, &reporter->envelope_texts, wanted, slot->usage);
    struct buffer text = {.arena = reporter->arena};
    if (!*known && fields_write_copies(&text, &(field_list){.items = &wanted, .count = 1},
                                       shared_type_json, slot->usage))
        *known = buffer_text(&text);
    return *known;
}

/* A type that the field defines gets the event's name in front where its own could be taken. */
static const char *definition_of(struct reporter *reporter, const struct envelope_slot *slot)
{
    struct arena *arena = reporter->scratch;
    const char *text = wanted_json(reporter, slot);
    const struct type *type = type_resolve(slot->wanted->type);
    const struct schema *schema = slot->record->schema;
    const char *name = type->name.simple;
    if (!text || !type->definition)
        return text;
    if (branch_count(schema->root) == 1 &&
        !table_get(&schema->by_name, name_qualify(arena, name, slot->record->name.space).full))
        return text;
    return text_replace(
        arena, text, phrase(reporter, "\"name\": \"%s\"", name),
        phrase(reporter, "\"name\": \"%s%s\"", reporter->event->type->name.simple, name));
}

/* After the envelope's previous field, so that the fields end up in the envelope's order. */
static void insert(struct reporter *reporter, const struct envelope_slot *slot,
                   const char *definition)
{
    const struct node *previous = NULL;
    for (size_t i = 0; i < slot->wanted->position; i++) {
        const struct field *earlier =
            record_field(slot->record, slot->wanted->record->definition->fields.items[i]->name);
        previous = earlier ? earlier->json : previous;
    }
    const struct node *field = json_value_of(reporter->scratch, definition);
    const struct source *source = slot->record->schema->source;
    const struct node *fields = node_get(slot->record->json, "fields");
    if (field)
        edit_add_child(start_fix(reporter, source), fields, previous, NULL,
                       layout_as_item(source, fields, field));
}

static void suggest_field(struct reporter *reporter, const struct envelope_slot *slot)
{
    const char *definition = definition_of(reporter, slot);
    /* Only the author knows the event's data and its types. */
    if (envelope_takes_anything(slot->wanted) || !definition) {
        set_help(reporter, "add {\"name\": \"%s\", \"type\": …}, with the event's own data",
                 slot->wanted->name);
        return;
    }
    set_help(reporter, "add %s", definition);
    if (!reporter->event->is_new && !slot->wanted->default_json)
        add_note(reporter, "in a schema that is already in use, it also needs a default");
    if (reporter->event->is_new && !is_event_type(slot->wanted) &&
        !text_equal(slot->wanted->name, "payload") &&
        slot->record->schema == reporter->event->type->schema)
        insert(reporter, slot, definition);
}

static void check_slot(struct reporter *reporter, const struct envelope_slot *slot)
{
    if (slot->field || slot->record->definition->is_damaged)
        return;
    report(reporter, about_slot(reporter, slot), "the envelope field `%s` is missing", slot->path);
    if (reporter->is_unread)
        return;
    const struct field *similar = near_miss(slot);
    if (!similar) {
        suggest_field(reporter, slot);
        return;
    }
    add_related_field(reporter, similar, "this is nearly it");
    set_help(reporter, "rename `%s` to `%s`: names must match exactly, case too",
             clip(reporter, similar->name), slot->wanted->name);
}

const struct rule rule_envelope_field_missing = {
    .id = "envelope-field-missing",
    .group = GROUP_ENVELOPE,
    .severity = SEVERITY_ERROR,
    .summary = "An event must have every field of the envelope.",
    .explanation = "Consumers and tools rely on the same fields in every event. Unless the "
                   "configuration names another envelope, they are id (with eventId, parentId, "
                   "correlationId and parentCorrelationIds), created, eventType and payload. Their "
                   "order, extra fields and the names of their types make no difference.",
    .example = "{\"type\": \"record\", \"name\": \"Cuenta\", \"fields\": [{\"name\": \"payload\", "
               "\"type\": \"string\"}]}",
    .remedy = "Add the field. In a schema with no old version, --fix adds all but payload and "
              "eventType. List a file that is no event under \"shared\".",
    .on_slot = check_slot,
};
