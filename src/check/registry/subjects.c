/* What a registry calls the subject of each local schema. */
#include "check/registry/registry.h"

struct namer {
    struct registry *registry;
    struct arena *arena;
    local_list locals;
    struct table tenants; /* by configuration: a table of tenants' subjects, by their base's */
    struct table taken;   /* by subject: the strongest basis on which some member has it */
};

/* ---- The serializers' strategies. */

const char *member_namespace(struct arena *arena, const struct member *member)
{
    const struct outline *outline = &member->version.document->outline;
    const char *name =
        member->name || outline->needs.count == 0 ? member->name : outline->needs.items[0].name;
    return text_before_last(arena, name, '.');
}

/* The topic as the path spells it, where the member's own leaves out version numbers. A shared type
 * has none, but may lie where a topic's event does, and be that event. */
static struct topic_source spelled_topic(struct arena *arena, const struct member *member)
{
    const struct document *document = member->version.document;
    const struct policy *policy = document->policy;
    struct topic_source topic = topic_find(
        arena, policy->config,
        (struct topic_clues){policy->options->topic, NULL, document->path, member->name});
    return member->is_shared && topic.is_by_namespace ? (struct topic_source){0} : topic;
}

static struct candidate of_topic(struct arena *arena, const struct member *member,
                                 const char *topic, const char *ending)
{
    const struct policy *policy = member->version.document->policy;
    const char *space = member_namespace(arena, member);
    struct candidate candidate = {.topic = topic ? topic : space, .ending = ending};
    candidate.basis = member->topic.name            ? BASIS_OWN
                      : topic || !member->is_shared ? BASIS_LIKELY
                                                    : BASIS_POSSIBLE;
    candidate.subject = arena_printf(arena, "%s-%s", candidate.topic, ending);
    const char *pattern = policy->options->multitenant;
    if (pattern || policy->config->multitenant.count > 0)
        candidate.base = arena_printf(
            arena, "%s-%s",
            topic_tenancy(arena, policy->config, pattern, candidate.topic, space).base, ending);
    return candidate;
}

/* The likeliest comes first. Where nothing names the topic, the namespace is tried for it. */
static candidate_list candidates_of(struct arena *arena, const struct member *member,
                                    struct topic_source topic)
{
    const struct config *config = member->version.document->policy->config;
    enum subject_naming naming = member->name ? config->subject_naming : SUBJECT_BY_TOPIC;
    bool has_topic = topic.name || member_namespace(arena, member);
    candidate_list candidates = {0};
    /* Under any strategy, a type that others refer to is usually registered by its full name. */
    bool is_own = naming == SUBJECT_BY_RECORD && !member->is_shared;
    if (is_own || (member->name && !member->topic.name))
        PUSH(arena, &candidates,
             (struct candidate){.subject = member->name,
                                .basis = is_own ? BASIS_OWN : BASIS_POSSIBLE});
    if (has_topic && naming == SUBJECT_BY_TOPIC_AND_RECORD)
        PUSH(arena, &candidates, of_topic(arena, member, topic.name, member->name));
    /* A serializer has a setting of its own for keys, which is often left at the default. */
    if (has_topic && (naming == SUBJECT_BY_TOPIC || topic.is_key))
        PUSH(arena, &candidates,
             of_topic(arena, member, topic.name, topic.is_key ? "key" : "value"));
    return candidates;
}

/* ---- Tenants. */

static struct table *index_tenants(struct registry *registry, const struct policy *policy)
{
    struct arena *arena = registry->arena;
    struct table *index = NEW(arena, struct table);
    string_list listed = registry_list_subjects(registry);
    FOR_EACH (const char *name, listed) {
        const char *subject = subject_as_asked(registry, name);
        const char *topic = text_before_last(arena, subject, '-');
        if (!topic || subject_has_context(subject))
            continue;
        tenancy_list readings =
            topic_tenancies(arena, policy->config, policy->options->multitenant, topic);
        FOR_EACH (struct tenancy reading, readings)
            TABLE_PUSH(arena, index,
                       arena_printf(arena, "%s%s", reading.base, subject + strlen(topic)),
                       string_list, subject);
    }
    return index;
}

/* The registry's subjects that have that base, which may be NULL. */
static string_list list_tenants(struct namer *namer, const struct local *local, const char *base)
{
    const struct policy *policy = local->member->version.document->policy;
    if (!base)
        return (string_list){0};
    void **index = table_slot_pair(namer->arena, &namer->tenants, policy->config, NULL);
    if (!*index)
        *index = index_tenants(namer->registry, policy);
    return *TABLE_ENSURE(namer->arena, *index, base, string_list);
}

static enum basis *basis_of(struct namer *namer, const char *subject)
{
    return TABLE_ENSURE(namer->arena, &namer->taken, subject, enum basis);
}

/* A tenant without a schema of its own goes to the schema that is named after the base. If there is
 * none, any tenant's schema may be the one that it is deployed from. */
static void add_tenants(struct namer *namer, struct local *local, struct candidate own)
{
    string_list subjects = list_tenants(namer, local, own.base);
    if (own.base && !text_equal(own.subject, own.base) && *basis_of(namer, own.base) == BASIS_OWN)
        return;
    FOR_EACH (const char *subject, subjects) {
        enum basis taken = *basis_of(namer, subject);
        if (taken != BASIS_POSSIBLE && taken >= own.basis)
            continue;
        struct candidate tenant = own;
        tenant.subject = subject;
        tenant.topic =
            arena_copy(namer->arena, subject, strlen(subject) - strlen(own.ending) - strlen("-"));
        PUSH(namer->arena, &local->candidates, tenant);
    }
}

/* A shared type that resembles another schema's event is a copy, which may lag behind. So it does
 * not get that schema's subject. */
static void share_out(struct namer *namer)
{
    FOR_EACH_AT (const struct local *local, namer->locals)
        FOR_EACH (struct candidate candidate, local->candidates)
            if (candidate.basis > *basis_of(namer, candidate.subject))
                *basis_of(namer, candidate.subject) = candidate.basis;
    FOR_EACH_AT (struct local *local, namer->locals) {
        candidate_list own = local->candidates;
        local->candidates = (candidate_list){0};
        FOR_EACH (struct candidate candidate, own) {
            if (local->member->is_shared && *basis_of(namer, candidate.subject) == BASIS_OWN)
                continue;
            PUSH(namer->arena, &local->candidates, candidate);
            add_tenants(namer, local, candidate);
        }
    }
}

/* ---- Versions in paths. */

/* Whether the registry has the subjects that a member would have if the ".v2" in its path were its
 * topic's. */
struct guess {
    struct local *local;
    candidate_list candidates;
    struct lookup *lookup;
};

/* "orders.v2" is a topic of its own, and no version of "orders", if the registry has it. */
static void prefer_versioned_topics(struct namer *namer)
{
    struct arena *arena = namer->arena;
    VECTOR(struct guess) guesses = {0};
    lookup_list lookups = {0};
    FOR_EACH_AT (struct local *local, namer->locals) {
        struct topic_source topic = local->topic;
        if (!topic.versioned_name || text_equal(topic.versioned_name, topic.name))
            continue;
        topic.name = topic.versioned_name;
        candidate_list candidates = candidates_of(arena, local->member, topic);
        FOR_EACH (struct candidate candidate, candidates) {
            if (!candidate.topic)
                continue;
            string_list tenants = list_tenants(namer, local, candidate.base);
            const char *subject = tenants.count > 0 ? tenants.items[0] : candidate.subject;
            struct lookup *lookup = lookup_new(arena, subject, LATEST_VERSION);
            lookup->is_guess = true;
            PUSH(arena, &lookups, lookup);
            PUSH(arena, &guesses, (struct guess){local, candidates, lookup});
        }
    }
    registry_look_up(namer->registry, lookups);
    FOR_EACH (struct guess guess, guesses)
        if (guess.lookup->found || guess.lookup->is_withheld)
            guess.local->candidates = guess.candidates;
}

/* Of a subject's series, only the last version is still to be registered. The second pass finds
 * those that came before their last. */
static void drop_earlier_versions(struct arena *arena, local_list locals)
{
    struct table highest = {0};
    for (size_t i = 0; i < 2 * locals.count; i++) {
        struct local *local = &locals.items[i % locals.count];
        if (local->candidates.count == 0 || is_reader(local->member->version.document))
            continue;
        struct numbering own = numbering_of(arena, local->member->path);
        const char *subject = local->candidates.items[local->candidates.count - 1].subject;
        void **slot =
            table_slot(arena, &highest, arena_printf(arena, "%s %s", subject, own.series));
        if (!*slot || compare_numbers(own.number, *slot) > 0)
            *slot = (void *)own.number;
        local->is_superseded = *own.number && compare_numbers(own.number, *slot) < 0;
        if (local->is_superseded)
            local->candidates.count = 0;
    }
}

/* ---- What the registry has under those names. */

/* Replaces the wanted members' candidates by the subjects that are associated with their topics. */
static void follow_associations(struct registry *registry, local_list locals)
{
    association_list associations = {0};
    FOR_EACH_AT (const struct local *local, locals) {
        FOR_EACH_AT (struct candidate *candidate, local->candidates) {
            if (!local->is_wanted || candidate->basis == BASIS_POSSIBLE ||
                !(text_equal(candidate->ending, "value") || text_equal(candidate->ending, "key")))
                continue;
            candidate->association =
                (struct association){.topic = candidate->topic, .type = candidate->ending};
            PUSH(registry->arena, &associations, &candidate->association);
        }
    }
    registry_read_associations(registry, associations);
    FOR_EACH_AT (struct local *local, locals) {
        candidate_list named = local->candidates;
        local->candidates = (candidate_list){0};
        FOR_EACH (struct candidate candidate, named) {
            if (candidate.association.subjects.count == 0)
                PUSH(registry->arena, &local->candidates, candidate);
            FOR_EACH (const char *subject, candidate.association.subjects) {
                candidate.subject = subject;
                PUSH(registry->arena, &local->candidates, candidate);
            }
        }
    }
}

/* The candidates for one subject share its lookup, so those of unwanted members see answers too. */
static void read_latest(struct registry *registry, local_list locals)
{
    struct arena *arena = registry->arena;
    struct table asked = {0};
    lookup_list lookups = {0};
    bool has_own = false;
    FOR_EACH_AT (const struct local *local, locals) {
        FOR_EACH_AT (struct candidate *candidate, local->candidates) {
            struct lookup *lookup = TABLE_ENSURE(arena, &asked, candidate->subject, struct lookup);
            candidate->lookup = lookup;
            if (!local->is_wanted)
                continue;
            if (!lookup->subject) {
                *lookup = (struct lookup){candidate->subject, LATEST_VERSION, .is_guess = true};
                PUSH(arena, &lookups, lookup);
            }
            lookup->is_guess &= candidate->basis != BASIS_OWN;
            has_own |= candidate->basis == BASIS_OWN;
        }
    }
    /* With nothing that must be read, a wrong address or account must still not pass. */
    if (!has_own)
        registry_probe(registry);
    registry_look_up(registry, lookups);
}

static bool mentions(const struct outline *outline, const char *name)
{
    FOR_EACH (struct need need, outline->needs)
        if (text_equal(need.name, name))
            return true;
    return name && string_list_has(&outline->defines, name);
}

/* Whether both are one named type, or both are unions with a type in common. */
static bool is_same_kind(const struct member *member, const struct outline *registered)
{
    const struct outline *own = &member->version.document->outline;
    if (registered->root_name)
        return text_equal(registered->root_name, member->name);
    if (own->root_name || own->is_type_set || member->is_shared)
        return false;
    FOR_EACH (struct need need, own->needs)
        if (mentions(registered, need.name))
            return true;
    return mentions(registered, member->name);
}

void find_subjects(struct registry *registry, local_list locals)
{
    struct arena *arena = registry->arena;
    struct namer namer = {.registry = registry, .arena = arena, .locals = locals};
    FOR_EACH_AT (struct local *local, locals) {
        local->topic = spelled_topic(arena, local->member);
        local->candidates = candidates_of(arena, local->member, local->topic);
    }
    prefer_versioned_topics(&namer);
    drop_earlier_versions(arena, locals);
    share_out(&namer);
    follow_associations(registry, locals);
    read_latest(registry, locals);
    FOR_EACH_AT (const struct local *local, locals) {
        FOR_EACH_AT (struct candidate *candidate, local->candidates) {
            const struct registered *latest = candidate->lookup->found;
            candidate->holds = latest && latest->document &&
                               (candidate->basis == BASIS_OWN ||
                                is_same_kind(local->member, &latest->document->outline));
        }
    }
}
