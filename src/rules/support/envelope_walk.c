#include "rules/support/envelope_walk.h"

struct walker {
    struct findings *findings;
    const struct event *event;
    slot_check *check;
    struct table entered; /* since a configured envelope may be recursive */
};

static void walk_fields(struct walker *walker, const struct type *wanted, const struct type *record,
                        const char *prefix)
{
    struct arena *arena = walker->findings->scratch;
    if (!table_add_pair(arena, &walker->entered, wanted, record))
        return;
    for (size_t i = 0; i < wanted->definition->fields.count; i++) {
        const struct field *field = wanted->definition->fields.items[i];
        struct envelope_slot slot = {walker->event, field,
                                     *prefix ? arena_printf(arena, "%s.%s", prefix, field->name)
                                             : field->name,
                                     record, record_field(record, field->name)};
        walker->check(walker->findings, &slot);
        const struct type *inner_wanted = type_held(field, TYPE_RECORD);
        const struct type *inner = slot.field ? type_held(slot.field, TYPE_RECORD) : NULL;
        if (inner_wanted && inner)
            walk_fields(walker, inner_wanted, inner, slot.path);
    }
}

void walk_envelope(struct findings *findings, const struct event *event, slot_check *check)
{
    struct walker walker = {.findings = findings, .event = event, .check = check};
    if (event->type->kind == TYPE_RECORD)
        walk_fields(&walker, findings->envelope->record, event->type, "");
}

void report_slot(struct findings *findings, const struct envelope_slot *slot, const char *format,
                 ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(findings->scratch, format, arguments);
    va_end(arguments);

    struct subject subject = slot->field ? about_field(findings, slot->field)
                                         : about_member(findings, slot->record, slot->wanted->name);
    subject.path = slot->path;
    report_event(findings, slot->event, subject, "%s", message);
}
