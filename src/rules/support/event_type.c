#include "rules/support/support.h"

bool is_event_type(const struct field *field)
{
    return text_equal(field->name, EVENT_TYPE_FIELD) && !field->record->parent &&
           type_held(field, TYPE_ENUM);
}

const struct type *event_types_of(const struct type *event)
{
    const struct field *field =
        event->kind == TYPE_RECORD ? record_field(event, EVENT_TYPE_FIELD) : NULL;
    return field ? type_held(field, TYPE_ENUM) : NULL;
}

bool is_placeholder_symbol(const char *symbol)
{
    static const char *const words[] = {
        "unknown",    "unspecified", "undefined", "unrecognized", "unsupported", "unset",
        "other",      "none",        "default",   "invalid",      "desconocido", "desconocida",
        "indefinido", "ninguno",     "otro",      "otros",
    };
    for (const char *part = symbol; *part; part += strspn(part, "_")) {
        size_t length = strcspn(part, "_");
        for (size_t i = 0; i < COUNT_OF(words); i++)
            if (strlen(words[i]) == length && compare_caseless(part, words[i], length) == 0)
                return true;
        part += length;
    }
    return false;
}

/* The enum may be defined in another file, so it is recognised by the field that leads to it. */
const char *new_event_type_default(const struct change *change)
{
    const struct trail *trail =
        change->trails[change->directions & BREAKS_FORWARD ? FORWARD : BACKWARD];
    while (trail && !trail->field)
        trail = trail->parent;
    return trail && is_event_type(trail->field)
               ? node_string(change->new_type->definition->enum_default)
               : NULL;
}

bool makes_real_event_type_default(const struct change *change)
{
    const char *symbol = new_event_type_default(change);
    return symbol && enum_symbol(change->old_type, symbol) &&
           enum_symbol(change->new_type, symbol) && !is_placeholder_symbol(symbol);
}
