#include "config/platform.h"

/* Envelopes are shallow. The limit ends the search in one that is recursive. */
enum {
    DEEPEST_FIELD = 4
};

/* The named type that a field holds, with or without null; or NULL. */
static const struct type *named_type_of(const struct field *field)
{
    const struct type *only = only_non_null_branch(field->type);
    return only && type_is_named(only) ? type_resolve(only) : NULL;
}

/* Whether an event that used this type in place of the envelope's would break no rule. */
static bool conforms(const struct envelope *envelope, const struct type *wanted,
                     const struct type *type, unsigned depth)
{
    if (type->kind != wanted->kind || type->definition->size != wanted->definition->size)
        return false;
    for (size_t i = 0; depth < DEEPEST_FIELD && i < wanted->definition->fields.count; i++) {
        const struct field *inner_wanted = wanted->definition->fields.items[i];
        const struct field *field = record_field(type, inner_wanted->name);
        if (!field || !envelope_allows(envelope, inner_wanted, field->type))
            return false;
        const struct type *record = type_held(inner_wanted, TYPE_RECORD);
        const struct type *inner = type_held(field, TYPE_RECORD);
        if (record && inner && !conforms(envelope, record, inner, depth + 1))
            return false;
    }
    return true;
}

bool envelope_is_met(const struct envelope *envelope, const struct type *event)
{
    return conforms(envelope, envelope->record, event, 0);
}

static size_t *count_of(struct envelope_usage *usage, const struct field *wanted,
                        const struct type *type)
{
    return TABLE_ENSURE_PAIR(usage->arena, &usage->counts, wanted, type, size_t);
}

static void count_use(struct envelope_usage *usage, const struct field *wanted,
                      const struct type *type)
{
    const struct type *own = named_type_of(wanted);
    if (!own || envelope_takes_anything(wanted) || !conforms(usage->envelope, own, type, 0))
        return;
    size_t count = ++*count_of(usage, wanted, type);
    const struct type *favourite = envelope_usage_type(usage, wanted);
    if (!favourite || count > *count_of(usage, wanted, favourite))
        *table_slot_pair(usage->arena, &usage->favourites, wanted, NULL) = (void *)type;
}

static void count_fields(struct envelope_usage *usage, const struct type *wanted_record,
                         const struct type *record, unsigned depth)
{
    for (size_t i = 0; depth < DEEPEST_FIELD && i < wanted_record->definition->fields.count; i++) {
        const struct field *wanted = wanted_record->definition->fields.items[i];
        const struct field *field = record_field(record, wanted->name);
        const struct type *type = field ? named_type_of(field) : NULL;
        if (type && type->schema != record->schema)
            count_use(usage, wanted, type);
        else if (type && type->kind == TYPE_RECORD && type_held(wanted, TYPE_RECORD))
            count_fields(usage, type_held(wanted, TYPE_RECORD), type, depth + 1);
    }
}

void envelope_usage_add_event(struct envelope_usage *usage, const struct type *event)
{
    if (event->kind == TYPE_RECORD)
        count_fields(usage, usage->envelope->record, event, 0);
}

void envelope_usage_offer(struct envelope_usage *usage, const struct type *shared)
{
    const field_list *fields = &usage->envelope->record->definition->fields;
    for (size_t i = 0; shared->kind == TYPE_RECORD && i < fields->count; i++)
        count_use(usage, fields->items[i], shared);
}

const struct type *envelope_usage_type(const struct envelope_usage *usage,
                                       const struct field *wanted)
{
    return usage ? table_get_pair(&usage->favourites, wanted, NULL) : NULL;
}

const char *envelope_usage_json(struct arena *arena, const struct envelope_usage *usage,
                                const struct field *wanted)
{
    const struct type *type = envelope_usage_type(usage, wanted);
    const char *name = type ? json_quote(arena, type->name.full) : NULL;
    if (!name || !null_branch(wanted->type))
        return name;
    /* The order of the branches stays, since the field's default is of the first. */
    return branch_at(wanted->type, 0)->kind == TYPE_NULL
               ? arena_printf(arena, "[\"null\", %s]", name)
               : arena_printf(arena, "[%s, \"null\"]", name);
}
