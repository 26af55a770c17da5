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

const struct node *read_settings(struct registry *registry, const char *subject)
{
    const struct http_request *request = ask_settings(registry, subject);
    if (registry_await(registry, request)->status == HTTP_NOT_FOUND)
        return NULL;
    return answer_json(registry, request, NODE_OBJECT, EXPECTED);
}

static const char *level_name(const struct node *settings)
{
    const char *name = node_get_string(settings, "compatibilityLevel");
    return name ? name : node_get_string(settings, "compatibility");
}

static struct compatibility level_in(struct registry *registry, const struct http_request *request)
{
    const char *name = level_name(answer_json(registry, request, NODE_OBJECT, EXPECTED));
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        if (text_equal(name, levels[i].name))
            return levels[i];
    fail_unexpected(registry, request, EXPECTED);
    return levels[0];
}

/* The subject "" has the registry's own level. */
static struct compatibility read_level(struct registry *registry, const char *subject)
{
    const char *const places[] = {subject, subject_in_context_of(registry->arena, subject, "")};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (*places[i] && level_name(read_settings(registry, places[i])))
            return level_in(registry, ask_settings(registry, places[i]));
    return level_in(registry, registry_ask(registry, false, "%s/config", registry->base));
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
    const struct node *rule =
        registry_await(registry, ask_own_rule(registry, version->owner))->json;
    return !text_equal(node_get_string(rule, "config"), version->level.name) &&
           (version->level.mode == 0 ||
            text_equal(node_get_string(rule, "name"), "RuleNotFoundException"));
}

static void add_hidden_level(struct registry *registry, registered_list versions)
{
    struct compatibility global = read_level(registry, "");
    registered_list weaker = {0};
    FOR_EACH (struct registered *version, versions) {
        if ((global.mode & ~version->level.mode) ||
            (global.is_transitive && !version->level.is_transitive)) {
            PUSH(registry->arena, &weaker, version);
            ask_own_rule(registry, version->owner);
        }
    }
    FOR_EACH (struct registered *version, weaker) {
        if (inherits(registry, version)) {
            version->level.mode |= global.mode;
            version->level.is_transitive |= global.is_transitive;
        }
    }
}

/* An alias has settings of its own, but a registry obeys those of its target. */
void registry_read_levels(struct registry *registry, registered_list versions)
{
    FOR_EACH (const struct registered *version, versions)
        ask_settings(registry, version->owner);
    FOR_EACH (struct registered *version, versions)
        version->level = read_level(registry, version->owner);
    if (text_ends_with(registry->base, APICURIO_PATH "v6") ||
        text_ends_with(registry->base, APICURIO_PATH "v7"))
        add_hidden_level(registry, versions);
}
