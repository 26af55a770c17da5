/* The compatibility level in force for a subject: its own, its context's, or the registry's. */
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

const struct http_request *ask_settings(struct registry *registry, const char *subject)
{
    return registry_ask(registry, false, "%s/config/%s?defaultToGlobal=true", registry->base,
                        address_encode(registry->arena, subject));
}

bool parse_settings(const struct registry *registry, const struct http_request *request,
                    const struct node **settings, struct error *error)
{
    *settings = NULL;
    return request->reply.status == HTTP_NOT_FOUND ||
           (*settings = answer_json(registry, request, NODE_OBJECT, EXPECTED, error));
}

/* Leaves the level as it is if the reply names none. */
static bool read_level(struct registry *registry, const struct http_request *request,
                       struct compatibility *level, struct error *error)
{
    const struct node *settings;
    if (!registry_await(registry, error) || !parse_settings(registry, request, &settings, error))
        return false;
    const char *name = node_get_string(settings, "compatibilityLevel");
    name = name ? name : node_get_string(settings, "compatibility");
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        if (text_equal(name, levels[i].name)) {
            *level = levels[i];
            return true;
        }
    }
    return !name || fail_unexpected(request, EXPECTED, error);
}

/* The level of a subject that has none of its own. */
static bool read_inherited(struct registry *registry, const char *subject,
                           struct compatibility *level, struct error *error)
{
    const char *context = subject_in_context_of(registry->arena, subject, "");
    if (*context && !read_level(registry, ask_settings(registry, context), level, error))
        return false;
    if (level->name)
        return true;
    const struct http_request *request = registry_ask(registry, false, "%s/config", registry->base);
    if (!read_level(registry, request, level, error))
        return false;
    return level->name ||
           (request->reply.status == HTTP_OK ? fail_unexpected(request, EXPECTED, error)
                                             : fail_refused(&registry->connection, request, error));
}

/* ---- Up to 3.0.3, Apicurio enforces its global rule on a subject without one of its own, and yet
 * reports NONE or its configured default. Its own interface tells which subjects have a rule. */

static bool may_hide_global_level(const struct registry *registry)
{
    return text_ends_with(registry->base, APICURIO_PATH "v6") ||
           text_ends_with(registry->base, APICURIO_PATH "v7");
}

static const struct http_request *ask_own_rule(struct registry *registry, const char *subject)
{
    return registry_ask(registry, true, "%s/%s/rules/COMPATIBILITY", apicurio_artifacts(registry),
                        address_encode(registry->arena, subject));
}

/* Without an answer, only NONE is doubted. */
static bool inherits(struct arena *arena, const struct http_request *own_rule,
                     struct compatibility reported)
{
    const struct node *rule = reply_json(arena, &own_rule->reply);
    return !text_equal(node_get_string(rule, "config"), reported.name) &&
           (reported.mode == 0 ||
            text_equal(node_get_string(rule, "name"), "RuleNotFoundException"));
}

/* The weakest level that protects all that either does. */
static struct compatibility both_levels(struct compatibility one, struct compatibility other)
{
    const struct compatibility *level = levels;
    while (level->mode != (one.mode | other.mode) ||
           level->is_transitive != (one.is_transitive || other.is_transitive))
        level++;
    return *level;
}

static bool add_hidden_level(struct registry *registry, const registered_list *versions,
                             struct error *error)
{
    struct compatibility global = {0};
    if (!read_inherited(registry, "", &global, error))
        return false;
    registered_list weaker = {0};
    FOR_EACH (struct registered *version, *versions) {
        if (text_equal(both_levels(version->level, global).name, version->level.name))
            continue;
        PUSH(registry->arena, &weaker, version);
        ask_own_rule(registry, version->owner);
    }
    if (!registry_await(registry, error))
        return false;
    FOR_EACH (struct registered *version, weaker)
        if (inherits(registry->arena, ask_own_rule(registry, version->owner), version->level))
            version->level = both_levels(version->level, global);
    return true;
}

/* An alias has settings of its own, but a registry obeys those of its target. */
bool registry_read_levels(struct registry *registry, const registered_list *versions,
                          struct error *error)
{
    FOR_EACH (struct registered *version, *versions)
        ask_settings(registry, version->owner);
    FOR_EACH (struct registered *version, *versions)
        if (!read_level(registry, ask_settings(registry, version->owner), &version->level, error) ||
            (!version->level.name &&
             !read_inherited(registry, version->owner, &version->level, error)))
            return false;
    return !may_hide_global_level(registry) || add_hidden_level(registry, versions, error);
}
