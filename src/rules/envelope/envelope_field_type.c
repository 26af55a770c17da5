#include "rules/support/support.h"

/* Prefers an allowed type of the kind that the field has now, which breaks no reader. */
static const struct type *closest_allowed(const struct envelope *envelope,
                                          const struct envelope_slot *slot)
{
    const type_list *others = table_get_pair(&envelope->alternatives, slot->wanted, NULL);
    for (size_t i = 0; others && i < others->count; i++)
        if (type_is(slot->field->type, type_resolve(others->items[i])->kind))
            return type_resolve(others->items[i]);
    return type_resolve(slot->wanted->type);
}

static void check_slot(struct reporter *reporter, const struct envelope_slot *slot)
{
    if (!slot->field || is_event_type(slot->wanted) ||
        envelope_allows(reporter->envelope, slot->wanted, slot->field->type))
        return;
    report(reporter, about_slot(reporter, slot), "the envelope field `%s` is %s, but must be %s",
           slot->path, describe(reporter, slot->field->type),
           envelope_describe(reporter->scratch, reporter->envelope, slot->wanted));
    set_help(reporter, "write \"type\": %s",
             sketch(reporter, closest_allowed(reporter->envelope, slot)));
}

static void check(struct reporter *reporter, const struct event *event)
{
    if (event->type->kind == TYPE_RECORD)
        return;
    report(reporter, about_use(reporter, event->type), "an event must be a record, not %s",
           with_article(reporter, event->type));
    set_help(reporter, "wrap it in the envelope; or, if it is a key, name the file TOPIC-key.avsc");
}

const struct rule rule_envelope_field_type = {
    .id = "envelope-field-type",
    .group = GROUP_ENVELOPE,
    .severity = SEVERITY_ERROR,
    .summary = "An envelope field must have the envelope's type.",
    .explanation =
        "In the built-in envelope, id is a record; eventId a string; parentId null or a string; "
        "correlationId a string, with or without null; parentCorrelationIds null or an array of "
        "strings; created a string or a timestamp; and payload anything.",
    .example = "{\"name\": \"id\", \"type\": \"string\"}",
    .remedy = "Give the field the type that the help names.",
    .on_event = check,
    .on_slot = check_slot,
};
