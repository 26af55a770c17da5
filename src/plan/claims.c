#include "plan/claims.h"

#include "analysis/events.h"
#include "base/text.h"
#include "workspace/series.h"

static bool has_tenants(const struct policy *policy)
{
    return policy->options->multitenant || policy->config->multitenant.count > 0;
}

static tenancy_list tenancies_of(struct arena *arena, const struct policy *policy,
                                 const char *topic)
{
    return topic_tenancies(arena, policy->config, policy->options->multitenant, topic);
}

/* A file may be named after the base name or after one tenant's topic. The namespace tells which.
 */
static const char *base_name(struct arena *arena, const struct policy *policy, const char *topic,
                             const char *space)
{
    tenancy_list readings = tenancies_of(arena, policy, topic);
    PUSH(arena, &readings, (struct tenancy){.base = topic});
    for (size_t i = 0; i < readings.count; i++)
        if (text_equal(space, text_replace(arena, readings.items[i].base, "-", "_")))
            return readings.items[i].base;
    return readings.items[0].base;
}

/* `space` is the namespace of the first event, or NULL. */
static void name_subjects(struct arena *arena, struct claim *claim, struct topic_source topic,
                          const char *space)
{
    const struct policy *policy = claim->document->policy;
    const char *name = claim->document->outline.root_name;
    /* A root without a name, such as a union, can only be registered under its topic. */
    enum subject_naming naming = name ? policy->config->subject_naming : SUBJECT_BY_TOPIC;
    if (naming == SUBJECT_BY_RECORD)
        PUSH(arena, &claim->subjects, name);

    claim->is_guess = !topic.name && naming != SUBJECT_BY_RECORD;
    const char *topic_name = topic.name ? topic.name : space;
    if (claim->is_optional || !topic_name || !*topic_name)
        return;
    if (naming != SUBJECT_BY_RECORD) {
        const char *ending = naming == SUBJECT_BY_TOPIC_AND_RECORD ? name
                             : topic.is_key                        ? "key"
                                                                   : "value";
        PUSH(arena, &claim->subjects, arena_printf(arena, "%s-%s", topic_name, ending));
        if (has_tenants(policy))
            claim->tenants_key =
                arena_printf(arena, "%s-%s", base_name(arena, policy, topic_name, space), ending);
    }
    /* A serializer names the subjects of keys by a setting of its own, often left at the default.
     */
    if (topic.is_key && naming != SUBJECT_BY_TOPIC)
        PUSH(arena, &claim->subjects, arena_printf(arena, "%s-key", topic_name));
}

static bool make_claim(struct arena *arena, struct version version, struct claim *claim,
                       struct error *error)
{
    const struct document *document = version.document;
    struct topic_source topic = document_topic(arena, document, document->policy->options->topic);
    struct arena scratch = {0};
    const struct schema *schema = version_load(&scratch, version, error);
    bool is_loaded = schema != NULL;
    if (is_loaded) {
        event_list events = events_of(&scratch, document->policy, version, schema);
        *claim = (struct claim){.document = document};
        claim->is_optional = events.count == 0 && !topic.is_declared && !topic.is_key;
        name_subjects(arena, claim, topic,
                      events.count > 0 ? arena_strdup(arena, events.items[0].type->name.space)
                                       : NULL);
    }
    arena_free(&scratch);
    return is_loaded;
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
        tenancy_list readings = tenancies_of(arena, policy, topic);
        for (size_t j = 0; j < readings.count; j++) {
            const char *key = arena_printf(arena, "%s%s", readings.items[j].base, ending);
            string_list *subjects = TABLE_ENSURE(arena, &index, key, string_list);
            PUSH(arena, subjects, subject);
        }
    }
    return index;
}

/* A tenant whose subject is some schema's own is left to that schema. */
static bool add_tenants(struct registry *registry, const claim_list *claims, struct error *error)
{
    struct arena *arena = registry->arena;
    struct table owned = {0};
    bool needs_list = false;
    for (size_t i = 0; i < claims->count; i++) {
        if (claims->items[i].subjects.count > 0)
            table_add(arena, &owned, claims->items[i].subjects.items[0]);
        needs_list |= claims->items[i].tenants_key != NULL;
    }
    string_list listed = {0};
    if (needs_list && !registry_list_subjects(registry, &listed, error))
        return false;

    struct table indexes = {0}; /* by configuration */
    for (size_t i = 0; i < claims->count; i++) {
        struct claim *claim = &claims->items[i];
        const struct policy *policy = claim->document->policy;
        if (!claim->tenants_key)
            continue;
        bool is_indexed = table_get_pair(&indexes, policy->config, NULL) != NULL;
        struct table *index =
            TABLE_ENSURE_PAIR(arena, &indexes, policy->config, NULL, struct table);
        if (!is_indexed)
            *index = index_tenants(registry, policy, &listed);
        const string_list *subjects = table_get(index, claim->tenants_key);
        for (size_t j = 0; subjects && j < subjects->count; j++)
            if (!table_get(&owned, subjects->items[j]))
                PUSH(arena, &claim->subjects, subjects->items[j]);
    }
    return true;
}

bool claims_find(struct registry *registry, const struct snapshot *snapshot, claim_list *claims,
                 struct error *error)
{
    *claims = (claim_list){0};
    for (size_t i = 0; i < snapshot->documents.count; i++) {
        struct version version = {snapshot, snapshot->documents.items[i]};
        struct claim claim;
        if (version.document->is_library)
            continue;
        if (!make_claim(registry->arena, version, &claim, error))
            return false;
        PUSH(registry->arena, claims, claim);
    }
    drop_earlier_versions(registry->arena, claims);
    return add_tenants(registry, claims, error);
}
