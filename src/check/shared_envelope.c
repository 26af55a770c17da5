#include "check/check.h"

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
        for (size_t j = 0; j < events.count; j++)
            envelope_usage_add_event(usage, events.items[j].type);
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
