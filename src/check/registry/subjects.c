/* What a registry calls the subject of each local schema. */
#include "check/registry/registry.h"

struct namer {
    struct registry *registry;
    struct arena *arena;
    struct table tenants; /* by configuration: a table of tenants' subjects, by their base's */
    struct table taken;   /* by subject: the strongest basis on which some member has it */
    struct error *error;
};

/* ---- The serializers' strategies. */

const char *member_namespace(struct arena *arena, const struct member *member)
{
    const struct outline *outline = &member->version.document->outline;
    const char *name =
        member->name || outline->needs.count == 0 ? member->name : outline->needs.items[0].name;
    const char *dot = name ? strrchr(name, '.') : NULL;
    return dot ? arena_copy(arena, name, (size_t)(dot - name)) : NULL;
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

static struct table index_tenants(const struct registry *registry, const struct policy *policy,
                                  const string_list *listed)
{
    struct arena *arena = registry->arena;
    struct table index = {0};
    for (size_t i = 0; i < listed->count; i++) {
        const char *subject = subject_as_asked(registry, listed->items[i]);
        const char *ending = strrchr(subject, '-');
        if (!ending || subject_has_context(subject))
            continue;
        const char *topic = arena_copy(arena, subject, (size_t)(ending - subject));
        tenancy_list readings =
            topic_tenancies(arena, policy->config, policy->options->multitenant, topic);
        FOR_EACH_AT (const struct tenancy *reading, readings) {
            const char *base = arena_printf(arena, "%s%s", reading->base, ending);
            string_list *subjects = TABLE_ENSURE(arena, &index, base, string_list);
            PUSH(arena, subjects, subject);
        }
    }
    return index;
}

/* The registry's subjects that have the candidate's base. */
static bool list_tenants(struct namer *namer, const struct member *member,
                         struct candidate candidate, string_list *subjects)
{
    const struct policy *policy = member->version.document->policy;
    *subjects = (string_list){0};
    if (!candidate.base)
        return true;
    struct table *index = table_get_pair(&namer->tenants, policy->config, NULL);
    if (!index) {
        string_list listed;
        if (!registry_list_subjects(namer->registry, &listed, namer->error))
            return false;
        index =
            TABLE_ENSURE_PAIR(namer->arena, &namer->tenants, policy->config, NULL, struct table);
        *index = index_tenants(namer->registry, policy, &listed);
    }
    const string_list *found = table_get(index, candidate.base);
    if (found)
        *subjects = *found;
    return true;
}

static enum basis basis_of(const struct namer *namer, const char *subject)
{
    const enum basis *basis = table_get(&namer->taken, subject);
    return basis ? *basis : BASIS_POSSIBLE;
}

/* A tenant without a schema of its own goes to the schema that is named after the base. If there is
 * none, any tenant's schema may be the one that it is deployed from. */
static bool add_tenants(struct namer *namer, struct local *local, struct candidate own)
{
    string_list subjects;
    if (!list_tenants(namer, local->member, own, &subjects))
        return false;
    if (own.base && !text_equal(own.subject, own.base) && basis_of(namer, own.base) == BASIS_OWN)
        return true;
    FOR_EACH (const char *subject, subjects) {
        enum basis taken = basis_of(namer, subject);
        if (taken != BASIS_POSSIBLE && taken >= own.basis)
            continue;
        struct candidate tenant = own;
        tenant.subject = subject;
        tenant.topic = arena_copy(namer->arena, tenant.subject,
                                  strlen(tenant.subject) - strlen(own.ending) - strlen("-"));
        PUSH(namer->arena, &local->candidates, tenant);
    }
    return true;
}

/* A shared type that resembles another schema's event is a copy, which may lag behind. So it does
 * not get that schema's subject. */
static bool share_out(struct namer *namer, const local_list *locals)
{
    FOR_EACH_AT (const struct local *local, *locals) {
        FOR_EACH (struct candidate candidate, local->candidates) {
            enum basis *basis =
                TABLE_ENSURE(namer->arena, &namer->taken, candidate.subject, enum basis);
            *basis = candidate.basis > *basis ? candidate.basis : *basis;
        }
    }
    FOR_EACH_AT (struct local *local, *locals) {
        candidate_list own = local->candidates;
        local->candidates = (candidate_list){0};
        FOR_EACH_AT (const struct candidate *candidate, own) {
            if (local->member->is_shared && basis_of(namer, candidate->subject) == BASIS_OWN)
                continue;
            PUSH(namer->arena, &local->candidates, *candidate);
            if (!add_tenants(namer, local, *candidate))
                return false;
        }
    }
    return true;
}

/* ---- Versions in paths. */

/* Asks for the subjects that the member would have if the ".v2" in its path were its topic's. */
static bool ask_versioned(struct namer *namer, const struct member *member,
                          const candidate_list *candidates, lookup_list *lookups)
{
    FOR_EACH_AT (const struct candidate *candidate, *candidates) {
        string_list tenants;
        if (!list_tenants(namer, member, *candidate, &tenants))
            return false;
        if (!candidate->topic)
            continue;
        const char *subject = tenants.count > 0 ? tenants.items[0] : candidate->subject;
        PUSH(namer->arena, lookups, lookup_new(namer->arena, subject, LATEST_VERSION));
        lookups->items[lookups->count - 1]->is_guess = true;
    }
    return true;
}

/* "orders.v2" is a topic of its own, and no version of "orders", if the registry has it. */
static bool prefer_versioned_topics(struct namer *namer, const local_list *locals)
{
    struct arena *arena = namer->arena;
    candidate_list *versioned = NEW_ARRAY(arena, candidate_list, locals->count);
    size_t *ends = NEW_ARRAY(arena, size_t, locals->count); /* of each one's lookups */
    lookup_list lookups = {0};
    for (size_t i = 0; i < locals->count; i++) {
        const struct member *member = locals->items[i].member;
        struct topic_source topic = locals->items[i].topic;
        if (topic.versioned_name && !text_equal(topic.versioned_name, topic.name)) {
            topic.name = topic.versioned_name;
            versioned[i] = candidates_of(arena, member, topic);
        }
        if (!ask_versioned(namer, member, &versioned[i], &lookups))
            return false;
        ends[i] = lookups.count;
    }
    if (!registry_look_up(namer->registry, &lookups, namer->error))
        return false;
    for (size_t i = 0, j = 0; i < locals->count; i++)
        for (; j < ends[i]; j++)
            if (lookups.items[j]->found || lookups.items[j]->is_withheld)
                locals->items[i].candidates = versioned[i];
    return true;
}

/* Of a subject's series, only the last version is still to be registered. The second pass finds
 * those that came before their last. */
static void drop_earlier_versions(struct arena *arena, const local_list *locals)
{
    struct table highest = {0};
    for (size_t i = 0; i < 2 * locals->count; i++) {
        struct local *local = &locals->items[i % locals->count];
        if (local->candidates.count == 0 || is_reader(local->member->version.document))
            continue;
        struct numbering own = numbering_of(arena, local->member->path);
        const char *subject = local->candidates.items[local->candidates.count - 1].subject;
        void **slot =
            table_slot(arena, &highest, arena_printf(arena, "%s %s", subject, own.series));
        if (!*slot || compare_numbers(own.number, *slot) > 0)
            *slot = (void *)own.number;
        if (*own.number && compare_numbers(own.number, *slot) < 0)
            *local = (struct local){local->member, local->topic, .is_superseded = true};
    }
}

bool name_subjects(struct registry *registry, member_list members, local_list *locals,
                   struct error *error)
{
    struct arena *arena = registry->arena;
    struct namer namer = {.registry = registry, .arena = arena, .error = error};
    *locals = (local_list){0};
    FOR_EACH (const struct member *member, members) {
        struct topic_source topic = spelled_topic(arena, member);
        PUSH(arena, locals,
             (struct local){member, topic, .candidates = candidates_of(arena, member, topic)});
    }
    if (!prefer_versioned_topics(&namer, locals))
        return false;
    drop_earlier_versions(arena, locals);
    return share_out(&namer, locals);
}

/* ---- Associations. */

static bool may_be_associated(struct candidate candidate)
{
    return candidate.basis != BASIS_POSSIBLE &&
           (text_equal(candidate.ending, "value") || text_equal(candidate.ending, "key"));
}

static void apply_associations(struct arena *arena, struct local *local)
{
    candidate_list named = local->candidates;
    local->candidates = (candidate_list){0};
    FOR_EACH (struct candidate candidate, named) {
        size_t count = candidate.association ? candidate.association->subjects.count : 0;
        if (count == 0)
            PUSH(arena, &local->candidates, candidate);
        for (size_t j = 0; j < count; j++) {
            candidate.subject = candidate.association->subjects.items[j];
            PUSH(arena, &local->candidates, candidate);
        }
    }
}

bool follow_associations(struct registry *registry, const local_list *locals, struct error *error)
{
    struct arena *arena = registry->arena;
    association_list associations = {0};
    FOR_EACH_AT (const struct local *local, *locals) {
        for (size_t j = 0; local->is_wanted && j < local->candidates.count; j++) {
            struct candidate *candidate = &local->candidates.items[j];
            if (!may_be_associated(*candidate))
                continue;
            candidate->association = NEW(arena, struct association);
            candidate->association->topic = candidate->topic;
            candidate->association->is_key = text_equal(candidate->ending, "key");
            PUSH(arena, &associations, candidate->association);
        }
    }
    if (!registry_read_associations(registry, &associations, error))
        return false;
    FOR_EACH_AT (struct local *local, *locals)
        apply_associations(arena, local);
    return true;
}
