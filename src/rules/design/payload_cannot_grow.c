#include "rules/rule.h"

/* The first branch of a union that holds a record for each event type; NULL for any other type. One
 * record beside null is no such union: it is an optional record, which grows by its fields. */
static const struct type *first_of_records(const struct type *type)
{
    const struct type *first = NULL;
    size_t count = 0;
    FOR_EACH (const struct type *branch, type->branches)
        if (type_is(branch, TYPE_RECORD) && count++ == 0)
            first = type_resolve(branch);
    return count > 1 || type->branches.count == 1 ? first : NULL;
}

static void check_payload(struct reporter *reporter, const struct field *payload,
                          const struct type *branch)
{
    report(reporter, about_field(reporter, payload),
           "`%s` is a union of records, so each later event type will be a break",
           label(reporter, payload));
    add_note(reporter, "consumers that have not upgraded fail on a new branch, or take it for "
                       "another event");
    const char *name = short_name(reporter, branch);
    set_help(reporter,
             "before the first release, make it a record with an optional field for each event "
             "type, such as {\"name\": \"%s\", \"type\": [\"null\", \"%s\"], \"default\": null}",
             casing_apply(reporter->scratch, name, CASING_CAMEL), name);
}

static void check(struct reporter *reporter, struct design *design)
{
    const char *name = envelope_payload_name(reporter->envelope);
    for (size_t i = 0; (reporter->mode & BREAKS_FORWARD) && i < design->events.count; i++) {
        const struct type *event = design->events.items[i].type;
        const struct field *payload = event->kind == TYPE_RECORD ? record_field(event, name) : NULL;
        const struct type *branch = payload ? first_of_records(payload->type) : NULL;
        if (branch && is_new_type(design, event))
            check_payload(reporter, payload, branch);
    }
}

const struct rule rule_payload_cannot_grow = {
    .id = "payload-cannot-grow",
    .group = GROUP_DESIGN,
    .severity = SEVERITY_WARNING,
    .summary = "A new event's payload should not be a union of records.",
    .explanation = "A union cannot gain a branch without breaking the consumers that have not "
                   "upgraded, so every later event type needs a release in a fixed order. A record "
                   "can always gain an optional field. This is reported only when check or diff "
                   "sees the event added, and only if the forward direction is protected.",
    .example = "{\"name\": \"payload\", \"type\": [\"Alta\", \"Baja\"]}",
    .remedy = "Make the payload a record with one optional field for each event type, as "
              "`avrolint new` does.",
    .on_design = check,
};
