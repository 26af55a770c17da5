#include "rules/support/support.h"

static void check_is_enum(struct reporter *reporter, const struct envelope_slot *slot)
{
    if (!slot->field || !is_event_type(slot->wanted) ||
        envelope_allows(reporter->envelope, slot->wanted, slot->field->type))
        return;
    const struct type *only = only_non_null_branch(slot->field->type);
    report(reporter, about_slot(reporter, slot), "`%s` is %s, but must be an enum", slot->path,
           with_article(reporter, slot->field->type));
    if (only && type_is(only, TYPE_ENUM)) {
        add_note(reporter, "every event has a type, so it cannot be null");
        set_help(reporter, "take it out of the union: \"type\": %s", sketch(reporter, only));
    } else {
        add_note(reporter, "nothing stops a producer from sending a misspelled type");
        set_help(reporter,
                 "write \"type\": {\"type\": \"enum\", \"name\": \"EventType\", \"symbols\": "
                 "[\"UNKNOWN\", \"ADDED\", …], \"default\": \"UNKNOWN\"}");
    }
}

static void check_has_default(struct reporter *reporter, const struct envelope_slot *slot)
{
    const struct type *type =
        slot->field && is_event_type(slot->wanted) ? type_held(slot->field, TYPE_ENUM) : NULL;
    if (!type || type->definition->enum_default || null_branch(slot->field->type))
        return;
    report(reporter, about_slot(reporter, slot), "the enum of `%s` has no default", slot->path);
    add_note(reporter, "the next event type will break every consumer that has not upgraded");
    const char *fallback = fallback_symbol(type, type);
    if (!fallback || is_placeholder_symbol(fallback))
        set_help(reporter, "add \"default\": \"%s\" to the enum",
                 fallback ? clip(reporter, fallback) : "UNKNOWN");
    else
        set_help(reporter,
                 "if the schema is released, first add only \"default\": \"%s\" to the enum, and "
                 "make a new symbol UNKNOWN the default in the next release; "
                 "if it is not, add UNKNOWN as the default now",
                 clip(reporter, fallback));
}

const struct rule rule_event_type_not_enum = {
    .id = "event-type-not-enum",
    .group = GROUP_ENVELOPE,
    .severity = SEVERITY_ERROR,
    .summary = "eventType must be an enum.",
    .explanation = "A string invites typos, and tells consumers nothing about the types that "
                   "exist. An enum that may be null does not count: every event has a type.",
    .example = "{\"name\": \"eventType\", \"type\": \"string\"}",
    .remedy = "Make it an enum with an UNKNOWN default. In a released schema that is itself a "
              "break, for which `avrolint migrate` plans the releases.",
    .on_slot = check_is_enum,
};

const struct rule rule_event_type_no_default = {
    .id = "event-type-no-default",
    .group = GROUP_ENVELOPE,
    .severity = SEVERITY_NOTE,
    .summary = "The enum of eventType should have a default.",
    .explanation = "Without one, each new event type breaks the consumers that have not upgraded. "
                   "Add it from the start: later, the symbol UNKNOWN is itself a new symbol.",
    .example =
        "{\"type\": \"enum\", \"name\": \"EventType\", \"symbols\": [\"ADDED\", \"DELETED\"]}",
    .remedy = "Add the symbol \"UNKNOWN\" and \"default\": \"UNKNOWN\" before the first release. "
              "In a released schema that takes two releases, which `avrolint migrate` plans.",
    .on_slot = check_has_default,
};
