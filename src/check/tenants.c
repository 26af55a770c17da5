#include "check/tenants.h"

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
    struct table indexes;     /* by configuration: what index_tenants gives */
    struct table owned;       /* the subjects that are certainly some schema's own */
    struct table neighboured; /* those whose topic some other schema has */
    struct table sharers;     /* by base: how many events or keys have it, as a size_t */
};

static const string_list *tenants_of(struct tenant_finder *finder, const struct policy *policy,
                                     const char *base)
{
    bool is_indexed = table_get_pair(&finder->indexes, policy->config, NULL) != NULL;
    struct table *index = TABLE_ENSURE_PAIR(finder->registry->arena, &finder->indexes,
                                            policy->config, NULL, struct table);
    if (!is_indexed)
        *index = index_tenants(finder->registry, policy, &finder->listed);
    return table_get(index, base);
}

/* Tenants without a schema of their own go to the schema that is named after the base, or else to
 * the only one that has this base. Two tenants' schemas exist because they differ, so neither can
 * stand for a third. */
static void add_tenants_of(struct tenant_finder *finder, struct claim *claim, struct lead own)
{
    struct arena *arena = finder->registry->arena;
    const size_t *sharers = table_get(&finder->sharers, own.base);
    bool is_heir = text_equal(own.subject, own.base) || !sharers ||
                   (*sharers == 1 && claim->role == CLAIM_PUBLISHED);
    const string_list *subjects = tenants_of(finder, claim->document->policy, own.base);
    for (size_t i = 0; subjects && i < subjects->count; i++) {
        const char *subject = subjects->items[i];
        if (table_get(&finder->owned, subject) || text_equal(subject, own.subject) ||
            (own.basis != LEAD_CERTAIN && table_get(&finder->neighboured, subject)))
            continue;
        if (is_heir)
            PUSH(arena, &claim->leads,
                 (struct lead){.subject = subject, .basis = own.basis, .event = own.event});
        else if (own.basis == LEAD_CERTAIN)
            PUSH(arena, &claim->strays, subject);
    }
}

/* Tells whether any of the claim's subjects may have tenants. */
static bool note_leads(struct tenant_finder *finder, const struct claim *claim)
{
    struct arena *arena = finder->registry->arena;
    bool has_base = false;
    for (size_t i = 0; i < claim->leads.count; i++) {
        struct lead lead = claim->leads.items[i];
        if (lead.basis != LEAD_FROM_TYPES)
            table_add(arena, lead.basis == LEAD_CERTAIN ? &finder->owned : &finder->neighboured,
                      lead.subject);
        if (lead.base && claim->role == CLAIM_PUBLISHED)
            ++*TABLE_ENSURE(arena, &finder->sharers, lead.base, size_t);
        has_base |= lead.base != NULL;
    }
    return has_base;
}

bool tenants_add_leads(struct registry *registry, const claim_list *claims, struct error *error)
{
    struct tenant_finder finder = {.registry = registry};
    bool has_bases = false;
    for (size_t i = 0; i < claims->count; i++)
        has_bases |= note_leads(&finder, &claims->items[i]);
    if (has_bases && !registry_list_subjects(registry, &finder.listed, error))
        return false;
    for (size_t i = 0; i < claims->count; i++) {
        struct claim *claim = &claims->items[i];
        for (size_t j = 0; j < claim->leads.count; j++)
            if (claim->leads.items[j].base)
                add_tenants_of(&finder, claim, claim->leads.items[j]);
    }
    return true;
}
