
#include "check/check.h"
#include "check/tenants.h"

/* What is needed to make one document's claim. */
struct claimant {
    struct arena *arena, *scratch;
    struct version version;
    const struct schema *schema;
    struct topic_source topic;
    struct claim claim;
    struct table subjects; /* of its leads */
    size_t event;          /* that leads are being added for */
};

static void add_lead(struct claimant *claimant, struct lead lead)
{
    if (!table_add(claimant->scratch, &claimant->subjects, lead.subject))
        return;
    lead.event = claimant->event;
    lead.subject = arena_strdup(claimant->arena, lead.subject);
    lead.base = arena_strdup(claimant->arena, lead.base);
    PUSH(claimant->arena, &claimant->claim.leads, lead);
}

/* Adds TOPIC-ending. If nothing names the topic, the namespace is tried. */
static void add_topic_lead(struct claimant *claimant, const char *space, const char *ending,
                           enum lead_basis basis)
{
    struct arena *scratch = claimant->scratch;
    const struct policy *policy = claimant->version.document->policy;
    const char *topic = claimant->topic.name ? claimant->topic.name : space;
    if (!topic || !*topic)
        return;
    struct lead lead = {.subject = arena_printf(scratch, "%s-%s", topic, ending),
                        .basis = claimant->topic.name ? basis : LEAD_FROM_TYPES};
    const char *pattern = policy->options->multitenant;
    if (pattern || policy->config->multitenant.count > 0)
        lead.base = arena_printf(scratch, "%s-%s",
                                 topic_tenancy(scratch, policy->config, pattern, topic, space).base,
                                 ending);
    add_lead(claimant, lead);
}

/* The subjects of one of the document's types. A root without a name, such as a union, can only be
 * registered under its topic. */
static void add_leads_of(struct claimant *claimant, struct name name, enum lead_basis basis)
{
    const struct config *config = claimant->version.document->policy->config;
    enum subject_naming naming = name.full ? config->subject_naming : SUBJECT_BY_TOPIC;
    bool is_key = claimant->topic.is_key;
    claimant->event = basis == LEAD_CERTAIN ? ++claimant->claim.event_count : 0;
    if (naming == SUBJECT_BY_RECORD)
        add_lead(claimant, (struct lead){.subject = name.full, .basis = basis});
    if (naming == SUBJECT_BY_TOPIC_AND_RECORD)
        add_topic_lead(claimant, name.space, name.full, basis);
    /* A serializer names its keys' subjects by a setting of their own, often left at the default.
     */
    if (naming == SUBJECT_BY_TOPIC || is_key)
        add_topic_lead(claimant, name.space, is_key ? "key" : "value", basis);
    /* Under any strategy, a type that others refer to is usually registered by its full name. */
    if (name.full && (basis != LEAD_CERTAIN || !claimant->topic.name))
        add_lead(claimant, (struct lead){.subject = name.full, .basis = LEAD_FROM_TYPES});
}

/* A union goes by the namespace of its first named branch. */
static struct name name_of_root(const struct type *root)
{
    if (root->definition)
        return root->name;
    for (size_t i = 0; i < branch_count(root); i++)
        if (branch_at(root, i)->name.full)
            return (struct name){.space = branch_at(root, i)->name.space};
    return (struct name){0};
}

/* A file such as ["a.Added", "a.Deleted"] holds no event itself, but is what its topic is read by.
 */
static bool only_names_events(const struct claimant *claimant)
{
    const struct document *document = claimant->version.document;
    const struct config *config = document->policy->config;
    return document->outline.defines.count == 0 && document->outline.needs.count > 0 &&
           !claimant->schema->is_type_set && config->subject_naming == SUBJECT_BY_TOPIC &&
           !globs_cover(&config->shared, document->path);
}

static enum claim_role role_of(const struct claimant *claimant, const event_list *events)
{
    const struct snapshot *snapshot = claimant->version.snapshot;
    const struct document *document = claimant->version.document;
    struct topic_source topic = claimant->topic;
    if (events->count > 0 || topic.is_declared || only_names_events(claimant) ||
        (topic.is_key && !(topic.is_by_folder && snapshot_is_used(snapshot, document))))
        return CLAIM_PUBLISHED;
    if (document->outline.defines.count == 0 || is_generated_from_idl(snapshot, document) ||
        text_equal(document->path, document->policy->config->envelope))
        return CLAIM_INCIDENTAL;
    return CLAIM_SHARED;
}

/* A set has no root, so any of its types may have a subject. */
static void add_leads_of_set(struct claimant *claimant, const event_list *events)
{
    const struct schema *schema = claimant->schema;
    bool is_published = claimant->claim.role == CLAIM_PUBLISHED;
    struct table added = {0};
    for (size_t i = 0; i < events->count; i++) {
        add_leads_of(claimant, events->items[i].type->name, LEAD_CERTAIN);
        table_add_pair(claimant->scratch, &added, events->items[i].type, NULL);
    }
    if (is_published && events->count == 0) {
        const struct type *root = sole_root(claimant->scratch, schema);
        add_leads_of(claimant, root ? type_resolve(root)->name : (struct name){0}, LEAD_CERTAIN);
    }
    for (size_t i = 0; !(is_published && claimant->topic.is_key) && i < schema->named.count; i++)
        if (!table_get_pair(&added, schema->named.items[i], NULL))
            add_leads_of(claimant, schema->named.items[i]->name, LEAD_NEIGHBOUR);
}

static void add_root(struct claimant *claimant, const char *name)
{
    if (name)
        table_add(claimant->arena, &claimant->claim.roots, arena_strdup(claimant->arena, name));
}

static struct claim claim_of(struct claimant claimant)
{
    const struct schema *schema = claimant.schema;
    const struct document *document = claimant.version.document;
    event_list events = events_of(claimant.scratch, document->policy, claimant.version, schema);
    claimant.claim =
        (struct claim){.document = document,
                       .role = role_of(&claimant, &events),
                       .is_union = !schema->is_type_set && schema->root->kind == TYPE_UNION};
    if (schema->is_type_set) {
        for (size_t i = 0; i < schema->named.count; i++)
            add_root(&claimant, schema->named.items[i]->name.full);
        add_leads_of_set(&claimant, &events);
        return claimant.claim;
    }
    for (size_t i = 0; i < branch_count(schema->root); i++)
        add_root(&claimant, branch_at(schema->root, i)->name.full);
    add_leads_of(&claimant, name_of_root(schema->root),
                 claimant.claim.role == CLAIM_PUBLISHED ? LEAD_CERTAIN : LEAD_NEIGHBOUR);
    return claimant.claim;
}

bool claim_shares_root(const struct claim *claim, const struct schema *registered)
{
    const struct type *root = registered->root;
    for (size_t i = 0; (root->kind == TYPE_UNION) == claim->is_union && i < branch_count(root);
         i++) {
        const char *name = branch_at(root, i)->name.full;
        if (name && table_get(&claim->roots, name))
            return true;
    }
    return false;
}

/* Appends the document's claim. If its topic's name may have a version in it, `versioned` gets the
 * claim that it would then have; and else one without a document, so that the lists go together. */
static bool add_claim(struct arena *arena, struct version version, claim_list *claims,
                      claim_list *versioned, struct error *error)
{
    struct arena scratch = {0};
    const struct document *document = version.document;
    struct claimant claimant = {
        .arena = arena,
        .scratch = &scratch,
        .version = version,
        .schema = version_load(&scratch, version, error),
        .topic = document_topic(&scratch, document, document->policy->options->topic)};
    bool is_loaded = claimant.schema != NULL;
    if (is_loaded) {
        PUSH(arena, claims, claim_of(claimant));
        const char *other = claimant.topic.versioned_name;
        bool is_open = other && !text_equal(other, claimant.topic.name);
        claimant.topic.name = other;
        PUSH(arena, versioned, is_open ? claim_of(claimant) : (struct claim){0});
    }
    arena_free(&scratch);
    return is_loaded;
}

/* "orders.v2" is a topic of its own, and no version of "orders", if the registry has a subject for
 * it. */
static bool prefer_versioned_topics(struct registry *registry, const claim_list *claims,
                                    const claim_list *versioned, struct error *error)
{
    struct arena *arena = registry->arena;
    claim_list trials = {0};
    for (size_t i = 0; i < versioned->count; i++)
        PUSH(arena, &trials, versioned->items[i]);
    if (!tenants_add_leads(registry, &trials, error))
        return false;
    lookup_list subjects = {0};
    VECTOR(size_t) askers = {0};
    for (size_t i = 0; i < trials.count; i++) {
        for (size_t j = 0; j < trials.items[i].leads.count; j++) {
            /* A subject that is a type's full name says nothing about a topic. */
            const char *name = trials.items[i].leads.items[j].subject;
            if (!strchr(name, '-'))
                continue;
            struct lookup *subject = lookup_new(arena, name, LATEST_VERSION);
            subject->is_guess = true;
            PUSH(arena, &subjects, subject);
            PUSH(arena, &askers, i);
        }
    }
    if (!registry_look_up(registry, &subjects, error))
        return false;
    for (size_t i = 0; i < subjects.count; i++)
        if (subjects.items[i]->found)
            claims->items[askers.items[i]] = versioned->items[askers.items[i]];
    return true;
}

static bool is_outnumbered(struct arena *arena, struct table *highest, const char *subject,
                           struct numbering own)
{
    void **slot = table_slot(arena, highest, arena_printf(arena, "%s %s", subject, own.series));
    if (!*slot || compare_numbers(own.number, *slot) > 0)
        *slot = (void *)own.number;
    return *own.number && compare_numbers(own.number, *slot) < 0;
}

static void drop_outnumbered(struct arena *arena, struct table *highest, struct claim *claim)
{
    struct numbering numbering = numbering_of(arena, claim->document->path);
    size_t kept = 0;
    for (size_t i = 0; i < claim->leads.count; i++)
        if (!is_outnumbered(arena, highest, claim->leads.items[i].subject, numbering))
            claim->leads.items[kept++] = claim->leads.items[i];
    if (kept < claim->leads.count && claim->role != CLAIM_INCIDENTAL)
        claim->role = CLAIM_EARLIER;
    claim->leads.count = kept;
}

/* Of the versions of a series that share a subject, only the last is still to be registered. The
 * second pass finds those that came before their last. */
static void drop_earlier_versions(struct arena *arena, const claim_list *claims)
{
    struct table highest = {0};
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < claims->count; i++)
            drop_outnumbered(arena, &highest, &claims->items[i]);
}

bool claims_find(struct registry *registry, const struct snapshot *snapshot, claim_list *claims,
                 struct error *error)
{
    *claims = (claim_list){0};
    claim_list versioned = {0};
    for (size_t i = 0; i < snapshot->documents.count; i++) {
        struct version version = {snapshot, snapshot->documents.items[i]};
        if (!version.document->is_library &&
            !add_claim(registry->arena, version, claims, &versioned, error))
            return false;
    }
    if (!prefer_versioned_topics(registry, claims, &versioned, error))
        return false;
    drop_earlier_versions(registry->arena, claims);
    return tenants_add_leads(registry, claims, error);
}
