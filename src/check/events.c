/* Finds a file's events, and runs the rules on them. */
#include "check/examiner.h"

/* No entity has this many event types, so the search for sibling topics stops here. */
enum {
    LARGEST_FAMILY = 256
};

static struct event event_on_topic(struct arena *arena, const struct policy *policy,
                                   struct topic_source topic)
{
    struct event event = {.topic = topic.name, .topic_named_by = topic.named_by};
    if (!topic.name)
        return event;
    tenancy_list readings =
        topic_tenancies(arena, policy->config, policy->options->multitenant, topic.name);
    event.is_multitenant = readings.count > 0;
    FOR_EACH (struct tenancy reading, readings)
        PUSH(arena, &event.bases, reading.base);
    if (!event.is_multitenant)
        PUSH(arena, &event.bases, topic.name);
    return event;
}

bool is_generated_from_idl(const struct snapshot *snapshot, const struct document *document)
{
    return !document->outline.is_idl && document->outline.root_name &&
           idl_defines(snapshot, document->outline.root_name);
}

/* A set of types is not shared as a whole: it may hold an event beside types that others use. */
static bool is_shared(const struct config *config, struct version version, const struct type *root)
{
    return root->kind == TYPE_ENUM || root->kind == TYPE_FIXED ||
           globs_cover(&config->shared, version.document->path) ||
           is_generated_from_idl(version.snapshot, version.document) ||
           (version.snapshot->documents.count > 1 && !version.document->outline.is_type_set &&
            snapshot_is_used(version.snapshot, version.document));
}

event_list events_of(struct arena *arena, const struct policy *policy, struct version version,
                     const struct schema *schema)
{
    const struct type *root = schema->root;
    struct document governed = *version.document;
    governed.policy = policy;
    struct topic_source topic = document_topic(arena, &governed, policy->options->topic);
    event_list events = {0};
    if (topic.is_key || is_reader(&governed) || root->kind == TYPE_INVALID ||
        root->kind == TYPE_REFERENCE || text_equal(governed.path, policy->config->envelope) ||
        (!topic.is_declared && is_shared(policy->config, version, root)))
        return events;

    struct event event = event_on_topic(arena, policy, topic);
    type_list types = root->kind == TYPE_UNION ? unused_records(arena, schema)
                                               : (type_list){.items = &root, .count = 1};
    FOR_EACH (const struct type *type, types) {
        /* The roots of one file can each have a topic of their own, by their namespaces. */
        if (!topic.name && policy->config->topic_from_namespace) {
            governed.outline.root_name = type->name.full;
            event = event_on_topic(arena, policy, document_topic(arena, &governed, NULL));
        }
        event.type = type;
        event.name = event.type->name.simple;
        if (topic.is_declared || !schema->is_type_set ||
            !snapshot_has_users(version.snapshot, event.type->name.full))
            PUSH(arena, &events, event);
    }
    return events;
}

static const char *family_of(struct arena *arena, const char *base)
{
    return arena_copy(arena, base, (size_t)(text_after_last(base, '.') - base));
}

static struct table *topic_families(struct arena *arena, const struct snapshot *snapshot)
{
    struct table *families = NEW(arena, struct table);
    FOR_EACH (const struct document *document, snapshot->documents) {
        struct arena scratch = {0};
        struct topic_source topic =
            document_topic(&scratch, document, document->policy->options->topic);
        if (topic.name && !topic.is_key && is_writer(document)) {
            const char *base = event_on_topic(&scratch, document->policy, topic).bases.items[0];
            string_list *family =
                TABLE_ENSURE(arena, families, family_of(arena, base), string_list);
            if (family->count < LARGEST_FAMILY)
                PUSH(arena, family, arena_strdup(arena, base));
        }
        arena_free(&scratch);
    }
    return families;
}

/* The first call works out the topic of every document. */
static const string_list *siblings_of(struct examiner *examiner, const struct event *event)
{
    if (!examiner->families)
        examiner->families = topic_families(examiner->arena, examiner->plan->snapshot);
    return table_get(examiner->families,
                     family_of(examiner->reporter.scratch, event->bases.items[0]));
}

/* ---- The shared types that events use in their envelope. */

/* So many documents show a habit, and the cost stays the same however large the repository is. */
enum {
    MOST_DOCUMENTS = 500
};

static void count_events(struct envelope_usage *usage, const struct snapshot *snapshot,
                         const struct policy *policy)
{
    size_t seen = 0;
    for (size_t i = 0; i < snapshot->documents.count && seen < MOST_DOCUMENTS; i++) {
        struct version version = {snapshot, snapshot->documents.items[i]};
        const struct document *document = version.document;
        if (document->policy->config != policy->config || document->is_library ||
            document->outline.needs.count == 0 || snapshot_is_used(snapshot, document))
            continue;
        seen++;
        struct arena scratch = {0};
        event_list events = events_of(&scratch, policy, version, version_load(&scratch, version));
        FOR_EACH_AT (const struct event *event, events)
            envelope_usage_add_event(usage, event->type);
        arena_free(&scratch);
    }
}

static void offer_shared_types(struct envelope_usage *usage, const struct snapshot *snapshot,
                               const struct policy *policy)
{
    size_t seen = 0;
    for (size_t i = 0; i < snapshot->documents.count && seen < MOST_DOCUMENTS; i++) {
        const struct document *document = snapshot->documents.items[i];
        if (document->policy->config != policy->config ||
            (!document->is_library && !globs_cover(&policy->config->shared, document->path)))
            continue;
        seen++;
        const struct schema *schema =
            version_load(usage->arena, (struct version){snapshot, document});
        FOR_EACH (const struct type *type, BRANCHES_OF(schema->root))
            envelope_usage_offer(usage, type);
    }
}

const struct envelope_usage *envelope_usage_in(struct arena *arena, const struct snapshot *snapshot,
                                               const struct policy *policy)
{
    struct envelope_usage *usage = NEW(arena, struct envelope_usage);
    *usage = (struct envelope_usage){.arena = arena, .envelope = policy->envelope};
    count_events(usage, snapshot, policy);
    if (usage->favourites.count == 0)
        offer_shared_types(usage, snapshot, policy);
    return usage;
}

/* ---- The rules on events. */

/* The shared types that the other events use; NULL while nobody needs advice on them. */
static const struct envelope_usage *envelope_usage_for(struct examiner *examiner)
{
    const struct policy *policy = examiner->reporter.policy;
    if (examiner->reporter.is_unread)
        return NULL;
    void **slot =
        table_slot_pair(examiner->arena, &examiner->envelope_usages, policy->config, NULL);
    if (!*slot && is_reported(examiner, "envelope-field-missing"))
        *slot = (void *)envelope_usage_in(examiner->arena, examiner->plan->snapshot, policy);
    return *slot;
}

/* Sets each field of a record of the envelope beside the event's. A configured envelope may be
 * recursive, so `entered` has the pairs that are done. */
static void examine_slots(struct examiner *examiner, struct table *entered,
                          const struct type *wanted, const struct type *record, const char *prefix)
{
    struct arena *scratch = examiner->reporter.scratch;
    if (!table_add_pair(scratch, entered, wanted, record))
        return;
    FOR_EACH (const struct field *field, wanted->definition->fields) {
        const char *path =
            *prefix ? arena_printf(scratch, "%s.%s", prefix, field->name) : field->name;
        struct envelope_slot slot = {field, path, record,
                                     .field = record_field(record, field->name)};
        slot.usage = slot.field ? NULL : envelope_usage_for(examiner);
        RUN_RULES(examiner, on_slot, &slot);
        const struct type *inner_wanted = type_held(field, TYPE_RECORD);
        const struct type *inner = slot.field ? type_held(slot.field, TYPE_RECORD) : NULL;
        if (inner_wanted && inner)
            examine_slots(examiner, entered, inner_wanted, inner, path);
    }
}

/* Such a record is more likely a new shared type that nothing uses yet than an event. */
static bool may_be_no_event(const struct examiner *examiner, const struct event *event)
{
    const struct envelope *envelope = examiner->reporter.envelope;
    return envelope_count_missing(envelope, event->type) ==
               envelope->record->definition->fields.count &&
           (!event->topic || examiner->topic.is_by_namespace);
}

static void examine_envelope(struct examiner *examiner, const struct event *event)
{
    size_t start = finding_count(examiner);
    examine_slots(examiner, &(struct table){0}, examiner->reporter.envelope->record, event->type,
                  "");
    finding_list found = findings_since(examiner, start);
    if (found.count == 0 || !may_be_no_event(examiner, event))
        return;
    FOR_EACH (struct finding *finding, found) {
        finding->may_be_no_event = true;
        finding->fix.count = 0;
    }
}

void examine_events(struct examiner *examiner, event_list events, bool is_new)
{
    FOR_EACH (struct event event, events) {
        event.is_new = is_new;
        event.siblings = is_named_after_event_type(&event) ? siblings_of(examiner, &event) : NULL;
        examiner->reporter.event = &event;
        RUN_RULES(examiner, on_event, &event);
        if (event.type->kind == TYPE_RECORD)
            examine_envelope(examiner, &event);
        examiner->reporter.event = NULL;
    }
}
