#include "rules/support/support.h"

struct walker {
    struct reporter *reporter;
    const struct event *event;
    slot_check *check;
    struct table entered; /* since a configured envelope may be recursive */
};

static void walk_fields(struct walker *walker, const struct type *wanted, const struct type *record,
                        const char *prefix)
{
    struct arena *arena = walker->reporter->scratch;
    if (!table_add_pair(arena, &walker->entered, wanted, record))
        return;
    FOR_EACH (const struct field *field, wanted->definition->fields) {
        struct envelope_slot slot = {walker->event, field,
                                     *prefix ? arena_printf(arena, "%s.%s", prefix, field->name)
                                             : field->name,
                                     record, record_field(record, field->name)};
        walker->check(walker->reporter, &slot);
        const struct type *inner_wanted = type_held(field, TYPE_RECORD);
        const struct type *inner = slot.field ? type_held(slot.field, TYPE_RECORD) : NULL;
        if (inner_wanted && inner)
            walk_fields(walker, inner_wanted, inner, slot.path);
    }
}

void walk_envelope(struct reporter *reporter, const struct event *event, slot_check *check)
{
    struct walker walker = {.reporter = reporter, .event = event, .check = check};
    if (event->type->kind == TYPE_RECORD)
        walk_fields(&walker, reporter->envelope->record, event->type, "");
}

void report_slot(struct reporter *reporter, const struct envelope_slot *slot, const char *format,
                 ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(reporter->scratch, format, arguments);
    va_end(arguments);

    struct focus focus = slot->field ? about_field(reporter, slot->field)
                                     : about_member(reporter, slot->record, slot->wanted->name);
    focus.path = slot->path;
    report_event(reporter, slot->event, focus, "%s", message);
}
