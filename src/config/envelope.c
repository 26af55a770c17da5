#include "config/platform.h"

#define LONG_AS(logical) "{\"type\": \"long\", \"logicalType\": \"" logical "\"}"
#define IN_ANY_UNIT(name)                                                                          \
    LONG_AS(name "-millis") "," LONG_AS(name "-micros") "," LONG_AS(name "-nanos")
#define ANY_TIMESTAMP IN_ANY_UNIT("timestamp") "," IN_ANY_UNIT("local-timestamp")

const char builtin_envelope[] =
    "{\"type\": \"record\", \"name\": \"Event\", \"fields\": ["
    " {\"name\": \"id\", \"type\": {\"type\": \"record\", \"name\": \"Identifiers\", \"fields\": ["
    "  {\"name\": \"eventId\", \"type\": \"string\"},"
    "  {\"name\": \"parentId\", \"type\": [\"null\", \"string\"], \"default\": null},"
    "  {\"name\": \"correlationId\", \"type\": [\"null\", \"string\"], \"default\": null,"
    "   \"alsoAccepts\": [\"string\"]},"
    "  {\"name\": \"parentCorrelationIds\","
    "   \"type\": [\"null\", {\"type\": \"array\", \"items\": \"string\"}], \"default\": null}]}},"
    " {\"name\": \"created\", \"type\": \"string\", \"alsoAccepts\": [" ANY_TIMESTAMP "]},"
    " {\"name\": \"eventType\", \"type\": {\"type\": \"enum\", \"name\": \"EventType\","
    "  \"symbols\": [\"UNKNOWN\", \"ADDED\"], \"default\": \"UNKNOWN\"}},"
    " {\"name\": \"payload\", \"type\": {\"type\": \"record\", \"name\": \"Payload\","
    "  \"fields\": []}}]}";

static bool parse_alternatives(const struct schema *schema, const struct field *field,
                               struct envelope *envelope, struct error *error)
{
    const struct node *list = node_get(field->json, ENVELOPE_ALTERNATIVES);
    if (!list)
        return true;
    if (list->kind != NODE_ARRAY)
        return FAIL_AT(schema->source, list->span, error,
                       "\"alsoAccepts\" must be an array of types");

    struct arena *arena = schema->source->arena;
    type_list *types = TABLE_ENSURE_PAIR(arena, &envelope->alternatives, field, NULL, type_list);
    FOR_EACH_CHILD (json, list)
        PUSH(arena, types, schema_parse_extra((struct schema *)schema, json));
    return true;
}

bool envelope_from_schema(const struct schema *schema, struct envelope *envelope,
                          struct error *error)
{
    *envelope = (struct envelope){.record = schema->root};
    FOR_EACH (const struct field *field, schema->fields)
        if (!parse_alternatives(schema, field, envelope, error))
            return false;

    const struct source *source = schema->source;
    const struct problem *problem =
        source_find_problem(source, source->is_invalid ? PROBLEM_JSON : PROBLEM_SCHEMA);
    if (problem)
        return source_fail_with(source, problem, error);
    FOR_EACH (const struct type *reference, schema->references)
        if (!reference->target)
            return FAIL_AT(source, reference->json->span, error,
                           "the envelope uses `%s`, which nothing defines", reference->name.full);
    return schema->root->kind == TYPE_RECORD ||
           FAIL_AT(source, source->root->span, error, "the envelope must be a record");
}

static bool fits(const struct type *wanted, const struct type *type);

/* A logical type that the envelope does not ask for does no harm. Names make no difference. */
static bool branch_fits(const struct type *wanted, const struct type *type)
{
    wanted = type_resolve(wanted);
    type = type_resolve(type);
    if (type_is_unknown(type))
        return true;
    if (wanted->kind != type->kind ||
        (wanted->logical.type && !logical_same_meaning(wanted->logical, type->logical)))
        return false;
    if (wanted->kind == TYPE_FIXED)
        return wanted->definition->size == type->definition->size;
    return !wanted->items || fits(wanted->items, type->items);
}

/* The same branches, in any order. */
static bool fits(const struct type *wanted, const struct type *type)
{
    if (type_is_unknown(type))
        return true;
    if (branch_count(wanted) != branch_count(type))
        return false;
    for (size_t i = 0; i < branch_count(wanted); i++) {
        size_t j = 0;
        while (j < branch_count(type) && !branch_fits(branch_at(wanted, i), branch_at(type, j)))
            j++;
        if (j == branch_count(type))
            return false;
    }
    return true;
}

size_t envelope_count_missing(const struct envelope *envelope, const struct type *event)
{
    size_t missing = 0;
    FOR_EACH (const struct field *wanted, envelope->record->definition->fields)
        missing += event->kind != TYPE_RECORD || !record_field(event, wanted->name);
    return missing;
}

bool envelope_takes_anything(const struct field *wanted)
{
    const struct type *type = type_resolve(wanted->type);
    return type->kind == TYPE_RECORD && type->definition->fields.count == 0;
}

const struct field *envelope_payload(const struct envelope *envelope)
{
    FOR_EACH (const struct field *field, envelope->record->definition->fields)
        if (envelope_takes_anything(field))
            return field;
    return NULL;
}

const char *envelope_payload_name(const struct envelope *envelope)
{
    const struct field *payload = envelope_payload(envelope);
    return payload ? payload->name : "payload";
}

bool envelope_allows(const struct envelope *envelope, const struct field *wanted,
                     const struct type *type)
{
    const type_list *others = table_get_pair(&envelope->alternatives, wanted, NULL);
    for (size_t i = 0; others && i < others->count; i++)
        if (fits(others->items[i], type))
            return true;
    return envelope_takes_anything(wanted) || fits(wanted->type, type);
}

static const char *describe_allowed(struct arena *arena, const struct type *type)
{
    if (type_is(type, TYPE_RECORD))
        return "a record";
    if (type_is(type, TYPE_ENUM))
        return "an enum";
    return type_describe(arena, type);
}

static bool is_timestamp(const struct type *type)
{
    return type->logical.type && type->logical.type->family >= LOGICAL_TIMESTAMP;
}

const char *envelope_describe(struct arena *arena, const struct envelope *envelope,
                              const struct field *wanted)
{
    const char *previous = "";
    struct buffer text = {.arena = arena};
    buffer_puts(&text, describe_allowed(arena, wanted->type));
    const type_list *others = table_get_pair(&envelope->alternatives, wanted, NULL);
    for (size_t i = 0; others && i < others->count; i++) {
        const char *words = describe_allowed(arena, others->items[i]);
        if (is_timestamp(others->items[i]) && others->count > 1)
            words = "a long with a timestamp logical type";
        if (!text_equal(words, previous))
            buffer_printf(&text, ", or %s", words);
        previous = words;
    }
    return buffer_text(&text);
}

const struct field *envelope_field_for(const struct envelope *envelope, const struct field *field)
{
    const struct type *record = envelope->record;
    if (field->record->parent) {
        const struct field *outer = envelope_field_for(envelope, field->record->parent);
        record = outer ? type_held(outer, TYPE_RECORD) : NULL;
    }
    return record ? record_field(record, field->name) : NULL;
}

/* ---- The shared types that events use in the envelope. */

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
