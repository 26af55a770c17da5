/* Builds the catalogue: sorts the environments' entries into topics, and names their files. */
#include "commands/docs/catalogue.h"

/* ---- Topics. A multitenant one goes under its base name. */

static struct tenancy read_tenancy(struct arena *arena, const struct entry *entry)
{
    if (entry->goes_by_name)
        return (struct tenancy){.base = entry->topic};
    const char *space = entry->events.count > 0 ? entry->events.items[0]->name.space : NULL;
    return topic_tenancy(arena, entry->policy->config, entry->policy->options->multitenant,
                         entry->topic, space);
}

static void place(struct catalogue *catalogue, struct entry *entry)
{
    struct arena *arena = catalogue->arena;
    struct tenancy *tenancy =
        TABLE_ENSURE(arena, &catalogue->tenancies, entry->topic, struct tenancy);
    if (!tenancy->base)
        *tenancy = read_tenancy(arena, entry);
    const char *name = tenancy->base;
    struct topic *topic = TABLE_ENSURE(arena, &catalogue->topics_by_name, name, struct topic);
    if (!topic->name) {
        *topic = (struct topic){.name = name,
                                .slug = site_slug(arena, name, true),
                                .goes_by_name = entry->goes_by_name};
        FOR_EACH_AT (struct environment *environment, catalogue->environments)
            PUSH(arena, &topic->listings,
                 (struct listing){.topic = topic, .environment = environment});
        PUSH(arena, &catalogue->topics, topic);
    }
    entry->listing = listing_in(topic, entry->environment);
    entry->tenant = tenancy->tenant;
    entry->numbering = numbering_of(arena, entry->file->name);
    PUSH(arena, &entry->listing->entries, entry);
}

/* Either the listed events, or all the other entries. */
static void place_all(struct catalogue *catalogue, bool takes_events)
{
    FOR_EACH_AT (const struct environment *environment, catalogue->environments)
        FOR_EACH (struct entry *entry, environment->entries)
            if (entry->topic && (entry_is_listed(entry) && !entry->is_key) == takes_events)
                place(catalogue, entry);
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

/* The first of the listing's schemas that equals this one. Only those get a bundle: one for each
 * shared type would cost the square of a chain of them. */
static struct entry *shown_for(struct arena *arena, struct listing *listing, struct entry *entry)
{
    FOR_EACH (struct entry *shown, listing->shown)
        if (entries_equal(shown, entry))
            return shown;
    PUSH(arena, &listing->shown, entry);
    size_t count = listing->shown.count;
    entry->bundle = arena_printf(arena, "schema%s.%s.%s.json",
                                 count > 1 ? arena_printf(arena, "%zu", count) : "",
                                 listing->environment->slug, listing->topic->slug);
    return entry;
}

static void choose_shown(struct arena *arena, struct listing *listing)
{
    SORT(&listing->entries, compare_entries);
    FOR_EACH (struct entry *entry, listing->entries) {
        if (entry_is_listed(entry) && entry->is_key && listing->shown.count == 0)
            add_reason(arena, &entry->reasons, SEVERITY_NOTE,
                       "this is the key of a topic that is not listed",
                       "add or mend the schema of the topic's events");
        if (!entry_is_listed(entry))
            continue;
        struct entry *shown = shown_for(arena, listing, entry);
        if (entry->tenant && !string_list_has(&shown->tenants, entry->tenant)) {
            PUSH(arena, &shown->tenants, entry->tenant);
            PUSH(arena, &listing->tenants, entry->tenant);
        }
    }
    sort_without_repeats(&listing->tenants);
}

static void count_in(struct census *census, const struct topic *topic)
{
    census->topics += !topic->goes_by_name;
    census->schemas += topic->goes_by_name;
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

static void gather_topics(struct catalogue *catalogue)
{
    struct arena *arena = catalogue->arena;
    /* Listed events go first: they settle how a name is read. */
    place_all(catalogue, true);
    place_all(catalogue, false);
    SORT(&catalogue->topics, compare_topics);
    FOR_EACH (struct topic *topic, catalogue->topics) {
        FOR_EACH_AT (struct listing *listing, topic->listings) {
            struct environment *environment = listing->environment;
            PUSH(arena, &environment->listings, listing);
            choose_shown(arena, listing);
            if (listing->shown.count == 0)
                continue;
            listing->page = arena_printf(arena, "topic.%s.%s.html", environment->slug, topic->slug);
            topic->latest = listing;
            count_in(&environment->listed, topic);
        }
        if (topic->latest)
            count_in(&catalogue->listed, topic);
    }
}

/* ---- The whole. */

static bool read_environments(struct catalogue *catalogue, struct error *error)
{
    size_t schemas = 0;
    FOR_EACH_AT (struct environment *environment, catalogue->environments) {
        environment->slug = site_slug(catalogue->arena, environment->name, false);
        if (environment > catalogue->environments.items)
            environment[-1].next = environment;
        if (!environment_read(environment, error) || !survey_entries(environment, error))
            return false;
        schemas += environment->entries.count;
    }
    if (schemas > 0)
        return true;
    /* More likely a mistyped source than a wish to empty the published site. */
    error_set(error, "there is no schema in `%s`%s", catalogue->environments.items[0].source,
              catalogue->environments.count > 1 ? ", or in any other source" : "");
    return FAIL_HELP(
        error, "a source holds *.avsc, *.avdl or *.avpr files, or a registry's replies as *.json");
}

static void collect_unlisted(struct arena *arena, struct environment *environment)
{
    FOR_EACH (struct entry *entry, environment->entries) {
        if (entry_is_listed(entry))
            continue;
        PUSH(arena, &environment->unlisted, entry);
        entry->anchor =
            arena_printf(arena, "file-%s-%zu", environment->slug, environment->unlisted.count);
        environment->catalogue->unlisted++;
    }
}

bool catalogue_build(struct catalogue *catalogue, struct error *error)
{
    libraries_check(catalogue->workspace, catalogue->workspace->policy);
    if (!read_environments(catalogue, error))
        return false;
    gather_topics(catalogue);
    FOR_EACH_AT (struct environment *environment, catalogue->environments) {
        collect_unlisted(catalogue->arena, environment);
        shared_types_collect(environment);
    }
    FOR_EACH_AT (struct environment *environment, catalogue->environments)
        if (environment->next && !promotion_judge(environment, error))
            return false;
    return true;
}
