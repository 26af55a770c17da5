/* The compatibility level in force for each subject: its own, or else the registry's. */
#include "compare/compare.h"
#include "store/registry/requests.h"

static const char EXPECTED[] = "a compatibility level";

static const struct compatibility levels[] = {
    {"NONE", 0, false},
    {"BACKWARD", BREAKS_BACKWARD, false},
    {"FORWARD", BREAKS_FORWARD, false},
    {"FULL", BREAKS_BOTH, false},
    {"BACKWARD_TRANSITIVE", BREAKS_BACKWARD, true},
    {"FORWARD_TRANSITIVE", BREAKS_FORWARD, true},
    {"FULL_TRANSITIVE", BREAKS_BOTH, true},
};

/* Leaves the level without a name if the reply holds only other settings. */
static bool parse_level(const struct registry *registry, const struct http_request *request,
                        struct compatibility *level, struct error *error)
{
    const struct node *settings = answer_json(registry, request, NODE_OBJECT, EXPECTED, error);
    if (!settings)
        return false;
    const char *name = node_get_string(settings, "compatibilityLevel");
    if (!name)
        name = node_get_string(settings, "compatibility");
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        if (text_equal(name, levels[i].name))
            *level = levels[i];
    return !name || level->name || fail_unexpected(request, EXPECTED, error);
}

static bool read_global_level(struct registry *registry, struct compatibility *level,
                              struct error *error)
{
    struct http_request *request;
    return registry_get_one(registry, arena_printf(registry->arena, "%s/config", registry->base),
                            &request, error) &&
           parse_level(registry, request, level, error) &&
           (level->name || fail_unexpected(request, EXPECTED, error));
}

/* Apicurio 2.3 says NONE for a subject without a rule of its own, yet enforces its global rule. */
static bool is_inherited(const struct registry *registry, struct compatibility level)
{
    return !level.name || (level.mode == 0 && text_ends_with(registry->base, "/apis/ccompat/v6"));
}

bool registry_read_levels(struct registry *registry, const subject_list *subjects,
                          struct error *error)
{
    struct arena *arena = registry->arena;
    http_request_list requests = {0};
    for (size_t i = 0; i < subjects->count; i++) {
        const char *url = arena_printf(arena, "%s/config/%s?defaultToGlobal=true", registry->base,
                                       address_encode(arena, subjects->items[i]->name));
        PUSH(arena, &requests, http_request_new(arena, url));
    }
    if (!registry_get(registry, &requests, error))
        return false;

    struct compatibility global = {0};
    for (size_t i = 0; i < subjects->count; i++) {
        struct compatibility own = {0};
        if (requests.items[i]->reply.status != HTTP_NOT_FOUND &&
            !parse_level(registry, requests.items[i], &own, error))
            return false;
        bool inherits = is_inherited(registry, own);
        if (inherits && !global.name && !read_global_level(registry, &global, error))
            return false;
        subjects->items[i]->level = inherits ? global : own;
    }
    return true;
}
