#include "engine/events.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/topic.h"

/* More siblings than any entity has event types. */
enum {
    LARGEST_FAMILY = 256
};

static struct topic_source topic_of(const struct settings *settings, struct arena *arena,
                                    const struct file *file, const char *full_name)
{
    return topic_find(
        arena, &settings->project->config,
        (struct topic_clues){settings->choices.topic, file->subject, file->path, full_name});
}

static struct event event_on_topic(const struct settings *settings, struct arena *arena,
                                   struct topic_source topic)
{
    const struct config *config = &settings->project->config;
    struct event event = {.topic = topic.name,
                          .topic_origin = topic.origin,
                          .hyphen_as_underscore = config->hyphen_as_underscore};
    if (!topic.name)
        return event;
    tenancy_list readings =
        topic_tenancies(arena, config, settings->choices.multitenant, topic.name);
    event.is_multitenant = readings.count > 0;
    for (size_t i = 0; i < readings.count; i++)
        PUSH(arena, &event.bases, readings.items[i].base);
    if (!event.is_multitenant)
        PUSH(arena, &event.bases, topic.name);
    return event;
}

static const char *unmet_pattern(const char *pattern, const struct event *event)
{
    if (!pattern || !event->topic || topic_matches_pattern(pattern, event->topic))
        return NULL;
    for (size_t i = 0; event->is_multitenant && i < event->bases.count; i++)
        if (topic_matches_pattern(pattern, event->bases.items[i]))
            return NULL;
    return pattern;
}

static const struct type *outermost(const struct type *type)
{
    while (type->parent)
        type = type->parent->record;
    return type;
}

/* In a top-level array, the records that no other member uses. */
static type_list unused_members(struct arena *arena, const struct schema *schema)
{
    struct table used = {0};
    for (size_t i = 0; i < schema->references.count; i++) {
        const struct type *reference = schema->references.items[i];
        if (reference->target && reference->parent && outermost(reference) != reference->target)
            table_add_pair(arena, &used, reference->target, NULL);
    }
    type_list members = {0};
    for (size_t i = 0; i < schema->root->branches.count; i++) {
        const struct type *member = schema->root->branches.items[i];
        if (member->kind == TYPE_RECORD && !table_get_pair(&used, member, NULL))
            PUSH(arena, &members, member);
    }
    return members;
}

static bool is_shared(const struct settings *settings, struct version version,
                      const struct schema *schema, bool *shared, struct error *error)
{
    const struct config *config = &settings->project->config;
    *shared = schema->root->kind == TYPE_ENUM || schema->root->kind == TYPE_FIXED ||
              globs_cover(&config->shared, version.file->path);
    return *shared || version.set->files.count == 1 ||
           file_set_is_used(version.set, version.file, shared, error);
}

bool events_of(const struct settings *settings, struct arena *arena, struct version version,
               const struct schema *schema, event_list *events, struct error *error)
{
    const struct type *root = schema->root;
    struct topic_source topic = topic_of(settings, arena, version.file, root->name.full);
    bool shared = false;
    *events = (event_list){0};
    if (topic.is_key || root->kind == TYPE_INVALID || root->kind == TYPE_REFERENCE ||
        text_equal(version.file->path, settings->project->config.envelope))
        return true;
    if (!topic.is_declared && !is_shared(settings, version, schema, &shared, error))
        return false;
    if (shared)
        return true;

    struct event event = event_on_topic(settings, arena, topic);
    event.unmet_pattern = unmet_pattern(settings->project->config.topic_pattern, &event);
    type_list types = root->kind == TYPE_UNION ? unused_members(arena, schema)
                                               : (type_list){.items = &root, .count = 1};
    for (size_t i = 0; i < types.count; i++) {
        event.type = types.items[i];
        PUSH(arena, events, event);
    }
    return true;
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

struct table topic_families(const struct settings *settings, const struct file_set *set)
{
    struct table families = {0};
    for (size_t i = 0; i < set->files.count; i++) {
        struct arena scratch = {0};
        struct topic_source topic = topic_of(settings, &scratch, set->files.items[i], NULL);
        if (topic.name && !topic.is_key && !set->files.items[i]->is_library)
            join_family(set->arena, &families,
                        event_on_topic(settings, &scratch, topic).bases.items[0]);
        arena_free(&scratch);
    }
    return families;
}

string_list topic_siblings(struct arena *arena, const struct table *families, const char *base)
{
    const string_list *members = table_get(families, family_of(arena, base));
    return members ? *members : (string_list){0};
}
