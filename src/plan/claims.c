#include "plan/claims.h"

#include "analysis/events.h"
#include "base/text.h"
#include "workspace/series.h"

static bool has_tenants(const struct policy *policy)
{
    return policy->options->multitenant || policy->config->multitenant.count > 0;
}

static void add_once(struct arena *arena, string_list *names, const char *name)
{
    if (!string_list_has(names, name))
        PUSH(arena, names, arena_strdup(arena, name));
}

/* Adds the subjects of one of the document's types. `name` is NULL for a root that has none, such
 * as a union, which can only be registered under its topic. */
static void add_subjects(struct arena *arena, struct claim *claim, struct topic_source topic,
                         const char *name, const char *space)
{
    const struct policy *policy = claim->document->policy;
    enum subject_naming naming = name ? policy->config->subject_naming : SUBJECT_BY_TOPIC;
    if (naming == SUBJECT_BY_RECORD)
        add_once(arena, &claim->subjects, name);

    claim->is_guess = !topic.name && naming != SUBJECT_BY_RECORD;
    const char *topic_name = topic.name ? topic.name : space;
    if (claim->is_optional || !topic_name || !*topic_name)
        return;
    if (naming != SUBJECT_BY_RECORD) {
        const char *ending = naming == SUBJECT_BY_TOPIC_AND_RECORD ? name
                             : topic.is_key                        ? "key"
                                                                   : "value";
        const char *base =
            topic_tenancy(arena, policy->config, policy->options->multitenant, topic_name, space)
                .base;
        add_once(arena, &claim->subjects, arena_printf(arena, "%s-%s", topic_name, ending));
        if (has_tenants(policy))
            add_once(arena, &claim->bases, arena_printf(arena, "%s-%s", base, ending));
    }
    /* A serializer names its keys' subjects by a setting of their own, often left at the default.
     */
    if (topic.is_key)
        add_once(arena, &claim->subjects, arena_printf(arena, "%s-key", topic_name));
}

/* A set of types has no root, so each of its events may have a subject. */
static struct claim claim_of(struct arena *arena, struct version version,
                             const struct schema *schema)
{
    const struct document *document = version.document;
    struct topic_source topic = document_topic(arena, document, document->policy->options->topic);
    event_list events = events_of(arena, document->policy, version, schema);
    struct claim claim = {.document = document,
                          .is_optional = events.count == 0 && !topic.is_declared && !topic.is_key};
    if (!schema->is_type_set || events.count == 0)
        add_subjects(arena, &claim, topic, document->outline.root_name,
                     events.count > 0 ? events.items[0].type->name.space : NULL);
    for (size_t i = 0; schema->is_type_set && i < events.count; i++)
        add_subjects(arena, &claim, topic, events.items[i].type->name.full,
                     events.items[i].type->name.space);
    return claim;
}

/* Notes the claim's numbers in `highest`, and tells whether another's is higher. */
static bool is_outnumbered(struct arena *arena, struct table *highest, const struct claim *claim)
{
    numbering_list numberings = numberings_of(arena, claim->document->path);
    bool is_lower = false;
    for (size_t i = 0; claim->subjects.count > 0 && i < numberings.count; i++) {
        struct numbering own = numberings.items[i];
        void **slot = table_slot(
            arena, highest, arena_printf(arena, "%s %s", claim->subjects.items[0], own.series));
        if (!*slot || compare_numbers(own.number, *slot) > 0)
            *slot = (void *)own.number;
        is_lower |= compare_numbers(own.number, *slot) < 0;
    }
    return is_lower;
}

/* Of the versions of a series that share a subject, only the last is still to be registered. */
static void drop_earlier_versions(struct arena *arena, const claim_list *claims)
{
    struct table highest = {0};
    for (size_t i = 0; i < claims->count; i++)
        is_outnumbered(arena, &highest, &claims->items[i]);
    for (size_t i = 0; i < claims->count; i++)
        if (is_outnumbered(arena, &highest, &claims->items[i]))
            claims->items[i] =
                (struct claim){.document = claims->items[i].document, .is_optional = true};
}

/* The listed subjects of tenants' topics, by what they are called without the tenant. */
static struct table index_tenants(const struct registry *registry, const struct policy *policy,
                                  const string_list *listed)
{
    struct arena *arena = registry->arena;
    bool has_context = strstr(registry->base, "/contexts/") != NULL;
    struct table index = {0};
    for (size_t i = 0; i < listed->count; i++) {
        const char *subject = subject_without_context(listed->items[i]);
        const char *ending = strrchr(subject, '-');
        if (!ending || (subject != listed->items[i] && !has_context))
            continue;
        const char *topic = arena_copy(arena, subject, (size_t)(ending - subject));
        tenancy_list readings =
            topic_tenancies(arena, policy->config, policy->options->multitenant, topic);
        for (size_t j = 0; j < readings.count; j++) {
            const char *key = arena_printf(arena, "%s%s", readings.items[j].base, ending);
            string_list *subjects = TABLE_ENSURE(arena, &index, key, string_list);
            PUSH(arena, subjects, subject);
        }
    }
    return index;
}

struct tenant_finder {
    struct registry *registry;
    string_list listed;
    struct table indexes; /* by configuration: what index_tenants gives */
    struct table owned;   /* the subjects that are some schema's own */
    struct table sharers; /* by base: how many schemas have it, as a size_t */
};

/* Tenants without a schema of their own go to the schema that is named after the base, or else to
 * the only one that has this base. */
static void add_tenants_of(struct tenant_finder *finder, struct claim *claim, const char *base)
{
    struct arena *arena = finder->registry->arena;
    const struct policy *policy = claim->document->policy;
    const size_t *sharers = table_get(&finder->sharers, base);
    if (*sharers > 1 && !string_list_has(&claim->subjects, base))
        return;
    bool is_indexed = table_get_pair(&finder->indexes, policy->config, NULL) != NULL;
    struct table *index =
        TABLE_ENSURE_PAIR(arena, &finder->indexes, policy->config, NULL, struct table);
    if (!is_indexed)
        *index = index_tenants(finder->registry, policy, &finder->listed);
    const string_list *subjects = table_get(index, base);
    for (size_t i = 0; subjects && i < subjects->count; i++)
        if (!table_get(&finder->owned, subjects->items[i]))
            add_once(arena, &claim->subjects, subjects->items[i]);
}

static bool add_tenants(struct registry *registry, const claim_list *claims, struct error *error)
{
    struct tenant_finder finder = {.registry = registry};
    for (size_t i = 0; i < claims->count; i++) {
        const struct claim *claim = &claims->items[i];
        for (size_t j = 0; !claim->is_guess && j < claim->subjects.count; j++)
            table_add(registry->arena, &finder.owned, claim->subjects.items[j]);
        for (size_t j = 0; j < claim->bases.count; j++)
            ++*TABLE_ENSURE(registry->arena, &finder.sharers, claim->bases.items[j], size_t);
    }
    if (finder.sharers.count > 0 && !registry_list_subjects(registry, &finder.listed, error))
        return false;
    for (size_t i = 0; i < claims->count; i++)
        for (size_t j = 0; j < claims->items[i].bases.count; j++)
            add_tenants_of(&finder, &claims->items[i], claims->items[i].bases.items[j]);
    return true;
}

bool claims_find(struct registry *registry, const struct snapshot *snapshot, claim_list *claims,
                 struct error *error)
{
    *claims = (claim_list){0};
    for (size_t i = 0; i < snapshot->documents.count; i++) {
        struct version version = {snapshot, snapshot->documents.items[i]};
        if (version.document->is_library)
            continue;
        struct arena scratch = {0};
        const struct schema *schema = version_load(&scratch, version, error);
        bool is_loaded = schema != NULL;
        if (is_loaded)
            PUSH(registry->arena, claims, claim_of(registry->arena, version, schema));
        arena_free(&scratch);
        if (!is_loaded)
            return false;
    }
    drop_earlier_versions(registry->arena, claims);
    return add_tenants(registry, claims, error);
}
