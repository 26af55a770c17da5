#include "commands/init/init.h"

#include "rules/support/support.h"

static const char UNKNOWN[] = "UNKNOWN";

/* Event types that differ only in case or underscores would get one field and one record. */
static const char *folded(struct arena *arena, const char *name)
{
    return text_replace(arena, casing_apply(arena, name, CASING_SNAKE), "_", "");
}

bool event_types_parse(struct arena *arena, const char *list, string_list *event_types,
                       struct error *error)
{
    string_list names = text_split(arena, text_replace(arena, list, ", ", ","), ',');
    struct table seen = {0};
    FOR_EACH (const char *name, names) {
        const char *flaw = name_flaw(arena, bytes_of(name));
        if (!flaw && name_flaw(arena, bytes_of(folded(arena, name))))
            flaw = "needs a letter before any digit";
        if (flaw) {
            error_set(error, "--events: an event type %s: `%s`", flaw, text_clip(arena, name));
            return FAIL_HELP(error, "use letters, digits and `_`, as in --events ADDED,UPDATED");
        }
        void **earlier = table_slot(arena, &seen, folded(arena, name));
        if (*earlier)
            return FAIL(error, "--events: `%s` and `%s` would be the same event type",
                        text_clip(arena, *earlier), text_clip(arena, name));
        *earlier = (void *)name;
        if (!text_equal(name, UNKNOWN))
            PUSH(arena, event_types, name);
    }
    return event_types->count > 0 ||
           FAIL(error, "--events needs an event type besides UNKNOWN, which is always there");
}

/* The parts of the schema that are not the envelope's. */
struct parts {
    struct arena *arena;
    const struct event_request *request;
    struct table taken; /* the names of types, folded: file systems may ignore case */
    const char *name, *event_type_json, *payload_json;
};

static const char *claim_name(struct parts *parts, const char *name)
{
    struct arena *arena = parts->arena;
    while (!table_add(arena, &parts->taken, folded(arena, name)))
        name = arena_printf(arena, "%sEvent", name);
    return name;
}

static const char *enum_json(struct parts *parts)
{
    return arena_printf(
        parts->arena,
        "{\"type\": \"enum\", \"name\": \"%s\", \"doc\": \"A consumer reads a type that it does "
        "not know yet as UNKNOWN.\", \"symbols\": [\"%s\", \"%s\"], \"default\": \"%s\"}",
        claim_name(parts, "EventType"), UNKNOWN,
        text_join(parts->arena, &parts->request->event_types, "\", \""), UNKNOWN);
}

static const char *payload_json(struct parts *parts)
{
    static const char filler[] = "{\"name\": \"note\", \"doc\": \"Replace this with the event's "
                                 "data.\", \"type\": [\"null\", \"string\"], \"default\": null}";
    struct arena *arena = parts->arena;
    const string_list *event_types = &parts->request->event_types;
    struct buffer json = {.arena = arena};
    buffer_printf(&json,
                  "{\"type\": \"record\", \"name\": \"%s\", \"doc\": \"One optional field for each "
                  "event type. Only the event's own is set.\", \"fields\": [",
                  claim_name(parts, "Payload"));
    FOR_EACH (const char *symbol, *event_types) {
        const char *record =
            claim_name(parts, arena_printf(arena, "%s%s", parts->name,
                                           casing_apply(arena, symbol, CASING_PASCAL)));
        buffer_printf(&json,
                      "%s{\"name\": \"%s%s\", \"doc\": \"Set if the event type is %s.\", \"type\": "
                      "[\"null\", {\"type\": \"record\", \"name\": \"%s\", \"fields\": [%s]}], "
                      "\"default\": null}",
                      symbol == event_types->items[0] ? "" : ", ",
                      casing_apply(arena, symbol, CASING_CAMEL),
                      parts->request->suffixes_fields ? "Event" : "", symbol, record,
                      parts->request->fills_records ? filler : "");
    }
    buffer_puts(&json, "]}");
    return buffer_text(&json);
}

/* A shared enum serves only if it already has the event types, and a default for later ones. */
static bool covers_event_types(const struct type *shared, const string_list *event_types)
{
    for (size_t i = 0; shared && i < event_types->count; i++)
        if (!enum_symbol(shared, event_types->items[i]))
            return false;
    return shared && shared->definition->enum_default;
}

static const char *substitute(const void *context, const struct field *wanted)
{
    const struct parts *parts = context;
    const struct event_request *request = parts->request;
    if (wanted == envelope_payload(request->usage->envelope))
        return parts->payload_json;
    if (is_event_type(wanted) &&
        !covers_event_types(envelope_usage_type(request->usage, wanted), &request->event_types))
        return parts->event_type_json;
    return envelope_usage_json(parts->arena, request->usage, wanted);
}

/* An envelope may leave out the event type or the payload, since an event may have more fields. */
static void write_if_missing(struct buffer *fields, const struct envelope *envelope,
                             const char *name, const char *type)
{
    if (!record_field(envelope->record, name))
        buffer_printf(fields, "%s{\"name\": \"%s\", \"type\": %s}", fields->length > 0 ? ", " : "",
                      name, type);
}

/* The last part of the namespace that is no version, as "v2" is. */
static const char *entity_of(struct arena *arena, const char *space)
{
    string_list parts = text_split(arena, space, '.');
    const char *last = parts.items[parts.count - 1];
    bool is_version =
        is_one_of(*last, "vV") && last[1] && !last[1 + strspn(last + 1, "0123456789")];
    return is_version && parts.count > 1 ? parts.items[parts.count - 2] : last;
}

const struct source *event_template(struct arena *arena, const struct event_request *request,
                                    struct error *error)
{
    const struct envelope *envelope = request->usage->envelope;
    struct parts parts = {.arena = arena, .request = request};
    /* The envelope's types are copied with their names, but for the two that are replaced. */
    FOR_EACH (const struct type *type, envelope->record->schema->named)
        if (type->parent && type->parent != envelope_payload(envelope) &&
            !is_event_type(type->parent))
            table_add(arena, &parts.taken, folded(arena, type->name.simple));
    const char *entity = casing_apply(arena, entity_of(arena, request->space), CASING_PASCAL);
    parts.name = claim_name(&parts, name_repair(arena, entity));
    parts.event_type_json = enum_json(&parts);
    parts.payload_json = payload_json(&parts);

    struct buffer fields = {.arena = arena};
    if (!fields_write_copies(&fields, &envelope->record->definition->fields, substitute, &parts)) {
        error_set(error, "the envelope cannot be copied: one of its types cannot be read");
        return NULL;
    }
    write_if_missing(&fields, envelope, EVENT_TYPE_FIELD, parts.event_type_json);
    write_if_missing(&fields, envelope, envelope_payload_name(envelope), parts.payload_json);
    const char *json =
        arena_printf(arena,
                     "{\"type\": \"record\", \"name\": \"%s\", \"namespace\": \"%s\", "
                     "\"doc\": \"The events of one %s.\", \"fields\": [%s]}",
                     parts.name, request->space, parts.name, buffer_text(&fields));
    return source_parse(arena, "the new schema", "", bytes_of(json), error);
}
