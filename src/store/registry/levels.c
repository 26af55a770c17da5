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

const struct node *answer_settings(struct registry *registry, const struct http_request *request)
{
    static const struct node none = {.kind = NODE_OBJECT};
    if (!registry_await(registry))
        return NULL;
    return request->reply.status == HTTP_NOT_FOUND
               ? &none
               : answer_json(registry, request, NODE_OBJECT, EXPECTED);
}

/* Leaves the level as it is if the reply names none. */
static bool take_level(struct registry *registry, const struct http_request *request,
                       struct compatibility *level)
{
    const struct node *settings = answer_settings(registry, request);
    const char *name = node_get_string(settings, "compatibilityLevel");
    name = name ? name : node_get_string(settings, "compatibility");
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        if (text_equal(name, levels[i].name)) {
            *level = levels[i];
            return true;
        }
    }
    return settings && (!name || fail_unexpected(registry, request, EXPECTED));
}

static bool read_global_level(struct registry *registry, struct compatibility *level)
{
    const struct http_request *request = registry_ask(registry, false, "%s/config", registry->base);
    return answer_json(registry, request, NODE_OBJECT, EXPECTED) &&
           take_level(registry, request, level) &&
           (level->name || fail_unexpected(registry, request, EXPECTED));
}

/* An alias has settings of its own, but a registry obeys those of its target. */
static bool read_level(struct registry *registry, struct registered *version)
{
    struct compatibility *level = &version->level;
    const char *context = subject_in_context_of(registry->arena, version->owner, "");
    if (!take_level(registry, ask_settings(registry, version->owner), level))
        return false;
    if (!level->name && *context && !take_level(registry, ask_settings(registry, context), level))
        return false;
    return level->name || read_global_level(registry, level);
}

/* ---- Up to 3.0.3, Apicurio enforces its global rule on a subject without one of its own, and yet
 * reports NONE or its configured default. Its own interface tells which subjects have a rule. */

static const struct http_request *ask_own_rule(struct registry *registry, const char *subject)
{
    return registry_ask(registry, true, "%s/%s/rules/COMPATIBILITY", apicurio_artifacts(registry),
                        address_encode(registry->arena, subject));
}

/* Without an answer, only NONE is doubted. */
static bool inherits(struct registry *registry, const struct registered *version)
{
    const struct node *rule = ask_own_rule(registry, version->owner)->reply.json;
    return !text_equal(node_get_string(rule, "config"), version->level.name) &&
           (version->level.mode == 0 ||
            text_equal(node_get_string(rule, "name"), "RuleNotFoundException"));
}

static bool add_hidden_level(struct registry *registry, registered_list versions)
{
    struct compatibility global = {0};
    if (!read_global_level(registry, &global))
        return false;
    registered_list weaker = {0};
    FOR_EACH (struct registered *version, versions) {
        if ((global.mode & ~version->level.mode) ||
            (global.is_transitive && !version->level.is_transitive)) {
            PUSH(registry->arena, &weaker, version);
            ask_own_rule(registry, version->owner);
        }
    }
    if (!registry_await(registry))
        return false;
    FOR_EACH (struct registered *version, weaker) {
        if (inherits(registry, version)) {
            version->level.mode |= global.mode;
            version->level.is_transitive |= global.is_transitive;
        }
    }
    return true;
}

bool registry_read_levels(struct registry *registry, registered_list versions)
{
    FOR_EACH (const struct registered *version, versions)
        ask_settings(registry, version->owner);
    FOR_EACH (struct registered *version, versions)
        if (!read_level(registry, version))
            return false;
    bool may_hide_global_level = text_ends_with(registry->base, APICURIO_PATH "v6") ||
                                 text_ends_with(registry->base, APICURIO_PATH "v7");
    return !may_hide_global_level || add_hidden_level(registry, versions);
}
