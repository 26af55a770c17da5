#include "check/check.h"

/* No entity has this many event types, so the search for sibling topics stops here. */
enum {
    LARGEST_FAMILY = 256
};

static struct event event_on_topic(struct arena *arena, const struct policy *policy,
                                   struct topic_source topic)
{
    const struct config *config = policy->config;
    struct event event = {.topic = topic.name,
                          .topic_named_by = topic.named_by,
                          .hyphen_as_underscore = config->hyphen_as_underscore};
    if (!topic.name)
        return event;
    tenancy_list readings =
        topic_tenancies(arena, config, policy->options->multitenant, topic.name);
    event.is_multitenant = readings.count > 0;
    FOR_EACH_AT (const struct tenancy *reading, readings)
        PUSH(arena, &event.bases, reading->base);
    if (!event.is_multitenant)
        PUSH(arena, &event.bases, topic.name);
    return event;
}

static const char *unmet_pattern(const struct topic_pattern *pattern, const struct event *event)
{
    if (!pattern || !event->topic || topic_pattern_matches(pattern, event->topic))
        return NULL;
    for (size_t i = 0; event->is_multitenant && i < event->bases.count; i++)
        if (topic_pattern_matches(pattern, event->bases.items[i]))
            return NULL;
    return pattern->text;
}

/* A set of types is not shared as a whole: it may hold an event beside the types that others use.
 */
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
    event.unmet_pattern = unmet_pattern(policy->config->topic_pattern, &event);
    type_list types = root->kind == TYPE_UNION ? unused_records(arena, schema)
                                               : (type_list){.items = &root, .count = 1};
    FOR_EACH (const struct type *type, types) {
        /* The roots of one file can each have a topic of their own, by their namespaces. */
        if (!topic.name && policy->config->topic_from_namespace) {
            governed.outline.root_name = type->name.full;
            event = event_on_topic(arena, policy, document_topic(arena, &governed, NULL));
            event.unmet_pattern = unmet_pattern(policy->config->topic_pattern, &event);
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

static void join_family(struct arena *arena, struct table *families, const char *base)
{
    const char *family = family_of(arena, base);
    string_list *members = TABLE_ENSURE(arena, families, family, string_list);
    if (members->count < LARGEST_FAMILY)
        PUSH(arena, members, arena_strdup(arena, base));
}

struct table topic_families(struct arena *arena, const struct snapshot *snapshot)
{
    struct table families = {0};
    FOR_EACH (const struct document *document, snapshot->documents) {
        struct arena scratch = {0};
        struct topic_source topic =
            document_topic(&scratch, document, document->policy->options->topic);
        if (topic.name && !topic.is_key && !document->is_library && !is_reader(document))
            join_family(arena, &families,
                        event_on_topic(&scratch, document->policy, topic).bases.items[0]);
        arena_free(&scratch);
    }
    return families;
}

string_list topic_siblings(struct arena *arena, const struct table *families, const char *base)
{
    const string_list *members = table_get(families, family_of(arena, base));
    return members ? *members : (string_list){0};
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
        struct error unused; /* The document's own job reports it, if it has one. */
        const struct schema *schema = version_load(&scratch, version, &unused);
        event_list events = schema ? events_of(&scratch, policy, version, schema) : (event_list){0};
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
        struct error unused;
        const struct schema *schema =
            version_load(usage->arena, (struct version){snapshot, document}, &unused);
        for (size_t j = 0; schema && j < branch_count(schema->root); j++)
            envelope_usage_offer(usage, branch_at(schema->root, j));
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
