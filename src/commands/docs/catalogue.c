/* Builds the catalogue: sorts the environments' entries into topics, and names their files. */
#include "commands/docs/catalogue.h"

/* ---- Topics. A multitenant one goes under its base name. */

struct gatherer {
    struct catalogue *catalogue;
    struct table topics;    /* by base name */
    struct table tenancies; /* by a topic's whole name, so that all its files read it alike */
};

static struct tenancy read_tenancy(struct arena *arena, const struct entry *entry)
{
    if (entry->goes_by_name)
        return (struct tenancy){.base = entry->topic};
    const char *space = entry->events.count > 0 ? entry->events.items[0]->name.space : NULL;
    return topic_tenancy(arena, entry->policy->config, entry->policy->options->multitenant,
                         entry->topic, space);
}

static const struct tenancy *tenancy_of(struct gatherer *gatherer, const struct entry *entry)
{
    struct arena *arena = gatherer->catalogue->arena;
    void **slot = table_slot(arena, &gatherer->tenancies, entry->topic);
    if (!*slot) {
        struct tenancy *tenancy = NEW(arena, struct tenancy);
        *tenancy = read_tenancy(arena, entry);
        *slot = tenancy;
    }
    return *slot;
}

static struct topic *topic_named(struct gatherer *gatherer, const char *name, bool goes_by_name)
{
    struct catalogue *catalogue = gatherer->catalogue;
    struct arena *arena = catalogue->arena;
    void **slot = table_slot(arena, &gatherer->topics, name);
    if (!*slot) {
        struct topic *topic = NEW(arena, struct topic);
        *topic = (struct topic){name, site_slug(arena, name, true),
                                NEW_ARRAY(arena, struct listing, catalogue->environments.count),
                                goes_by_name};
        PUSH(arena, &catalogue->topics, topic);
        *slot = topic;
    }
    return *slot;
}

static bool earns_page(const struct entry *entry)
{
    return entry_is_listed(entry) && !entry->is_key;
}

static void count_in(struct census *census, const struct topic *topic)
{
    census->topics += !topic->goes_by_name;
    census->schemas += topic->goes_by_name;
}

static void place(struct gatherer *gatherer, size_t at, struct entry *entry)
{
    struct arena *arena = gatherer->catalogue->arena;
    struct environment *environment = gatherer->catalogue->environments.items[at];
    const struct tenancy *tenancy = tenancy_of(gatherer, entry);
    struct topic *topic = topic_named(gatherer, tenancy->base, entry->goes_by_name);
    struct listing *listing = &topic->listings[at];
    entry->tenant = tenancy->tenant;
    entry->numbering = numbering_of(arena, entry->file->name);
    PUSH(arena, &listing->entries, entry);
    if (listing->page)
        return;
    if (earns_page(entry)) {
        listing->page = arena_printf(arena, "topic.%s.%s.html", environment->slug, topic->slug);
        count_in(&environment->listed, topic);
    } else if (entry_is_listed(entry)) {
        PUSH(arena, &entry->reasons,
             reason_new(arena, SEVERITY_NOTE, "this is the key of a topic that is not listed",
                        "add or mend the schema of the topic's events"));
    }
}

static void place_all(struct gatherer *gatherer, bool earning_pages)
{
    for (size_t at = 0; at < gatherer->catalogue->environments.count; at++) {
        const entry_list *entries = &gatherer->catalogue->environments.items[at]->entries;
        FOR_EACH (struct entry *entry, *entries)
            if (entry->topic && earns_page(entry) == earning_pages)
                place(gatherer, at, entry);
    }
}

/* By name, but the highest of a series first, and keys last. */
static int compare_entries(const void *left, const void *right)
{
    const struct entry *one = *(struct entry *const *)left;
    const struct entry *other = *(struct entry *const *)right;
    if (one->is_key != other->is_key)
        return one->is_key - other->is_key;
    int order = strcmp(one->numbering.series, other->numbering.series);
    if (order == 0)
        order = compare_numbers(other->numbering.number, one->numbering.number);
    return order != 0 ? order : strcmp(one->file->name, other->file->name);
}

static int compare_topics(const void *left, const void *right)
{
    const char *one = (*(struct topic *const *)left)->name;
    const char *other = (*(struct topic *const *)right)->name;
    int order = compare_caseless(one, other, SIZE_MAX);
    return order != 0 ? order : strcmp(one, other);
}

const char *census_text(struct arena *arena, struct census census)
{
    const char *topics = arena_printf(arena, "%zu topic%s", census.topics, plural(census.topics));
    if (census.schemas == 0)
        return topics;
    const char *schemas =
        arena_printf(arena, "%zu schema%s", census.schemas, plural(census.schemas));
    return census.topics == 0 ? schemas : arena_printf(arena, "%s and %s", topics, schemas);
}

string_list listing_tenants(struct arena *arena, const struct listing *listing)
{
    string_list tenants = {0};
    struct table seen = {0};
    FOR_EACH (const struct entry *entry, listing->entries)
        if (entry->tenant && entry_is_listed(entry) && table_add(arena, &seen, entry->tenant))
            PUSH(arena, &tenants, entry->tenant);
    SORT(&tenants, compare_strings);
    return tenants;
}

static void topics_gather(struct catalogue *catalogue)
{
    /* Listed events go first: they settle how a name is read, and whether a key has a page. */
    struct gatherer gatherer = {.catalogue = catalogue};
    place_all(&gatherer, true);
    FOR_EACH (struct topic *topic, catalogue->topics)
        count_in(&catalogue->listed, topic);
    place_all(&gatherer, false);

    SORT(&catalogue->topics, compare_topics);
    FOR_EACH (struct topic *topic, catalogue->topics)
        for (size_t at = 0; at < catalogue->environments.count; at++)
            SORT(&topic->listings[at].entries, compare_entries);
}

/* ---- Bundles. Shared types get none: a chain of them would cost its square. */

static void name_bundle(struct entry *entry, const char *name)
{
    struct arena scratch = {0};
    struct error obstacle = {0};
    if (bundle_text(&scratch, entry->root, &(struct buffer){.arena = &scratch}, &obstacle))
        entry->bundle = name;
    arena_free(&scratch);
}

/* The first of a topic's equal schemas gets one. The texts are not kept: together they are huge. */
static void bundles_name(struct catalogue *catalogue, size_t at)
{
    struct arena *arena = catalogue->arena;
    const char *environment = catalogue->environments.items[at]->slug;
    FOR_EACH (const struct topic *topic, catalogue->topics) {
        const entry_list *entries = &topic->listings[at].entries;
        struct table seen = {0};
        FOR_EACH (struct entry *entry, *entries) {
            const char *key =
                arena_printf(arena, "%d%s", entry->is_key, fingerprint_text(arena, entry->digest));
            if (!entry_is_listed(entry) || !table_add(arena, &seen, key))
                continue;
            const char *number = seen.count > 1 ? arena_printf(arena, "%u", seen.count) : "";
            name_bundle(entry, arena_printf(arena, "schema%s.%s.%s.json", number, environment,
                                            topic->slug));
        }
    }
}

/* ---- The whole. */

static bool read_environments(struct workspace *workspace, const request_list *requests,
                              struct catalogue *catalogue, struct error *error)
{
    size_t schemas = 0;
    FOR_EACH_AT (const struct environment_request *request, *requests) {
        struct environment *environment = environment_read(workspace, *request, error);
        if (!environment || !survey_entries(workspace, environment, error))
            return false;
        PUSH(catalogue->arena, &catalogue->environments, environment);
        schemas += environment->entries.count;
    }
    if (schemas > 0)
        return true;
    /* More likely a mistyped source than a wish to empty the published site. */
    error_set(error, "there is no schema in `%s`%s", requests->items[0].source,
              requests->count > 1 ? ", or in any other source" : "");
    return FAIL_HELP(
        error, "a source holds *.avsc, *.avdl or *.avpr files, or a registry's replies as *.json");
}

static void collect_unlisted(struct catalogue *catalogue, struct environment *environment)
{
    struct arena *arena = catalogue->arena;
    FOR_EACH (struct entry *entry, environment->entries) {
        if (entry_is_listed(entry))
            continue;
        entry->anchor =
            arena_printf(arena, "file-%s-%zu", environment->slug, environment->unlisted.count + 1);
        PUSH(arena, &environment->unlisted, entry);
    }
    catalogue->unlisted += environment->unlisted.count;
}

static void name_pages(struct catalogue *catalogue, size_t at)
{
    struct arena *arena = catalogue->arena;
    struct environment *environment = catalogue->environments.items[at];
    if (environment->shared.count > 0)
        environment->types_page = arena_printf(arena, "types.%s.html", environment->slug);
    if (at + 1 < catalogue->environments.count)
        environment->promotion_page = arena_printf(arena, "promotion.%s.%s.html", environment->slug,
                                                   catalogue->environments.items[at + 1]->slug);
}

bool catalogue_build(struct workspace *workspace, const request_list *requests,
                     struct catalogue *catalogue, struct error *error)
{
    *catalogue =
        (struct catalogue){.arena = workspace->run->arena,
                           .payload_name = envelope_payload_name(workspace->policy->envelope)};
    if (!libraries_check(workspace, workspace->policy, error) ||
        !read_environments(workspace, requests, catalogue, error))
        return false;
    topics_gather(catalogue);
    for (size_t at = 0; at < requests->count; at++) {
        collect_unlisted(catalogue, catalogue->environments.items[at]);
        shared_types_collect(catalogue, at);
        bundles_name(catalogue, at);
        name_pages(catalogue, at);
    }
    for (size_t at = 0; at + 1 < requests->count; at++)
        if (!promotion_judge(workspace, catalogue, at, error))
            return false;
    return true;
}
