/* The registries that the command line names, and which credentials each of them gets. */
#include "os/path.h"
#include "store/registry/requests.h"

#include <stdlib.h>

static const char URL_VARIABLE[] = "SCHEMA_REGISTRY_URL";
static const char USER_VARIABLE[] = "SCHEMA_REGISTRY_BASIC_AUTH_USER_INFO";
static const char TOKEN_VARIABLE[] = "SCHEMA_REGISTRY_BEARER_TOKEN";

static const struct connection default_connection = {
    .credentials = {.may_use_netrc = true},
    .connect_timeout_ms = 10000,
    .reply_timeout_ms = 30000,
    .retries = 5,
    .first_wait_ms = 250,
    .longest_wait_ms = 20000,
};

/* Whether it reads like USER:PASSWORD@HOST, and not like a file, REV:path or main@{1}. */
static bool has_stray_password(const char *argument)
{
    const char *colon = strchr(argument, ':');
    const char *at = strrchr(argument, '@');
    bool is_drive = colon && colon > argument && (colon == argument + 1 || colon[-2] == '=') &&
                    is_one_of(colon[1], "/\\");
    return colon && at && colon < at && at[1] != '{' && !is_drive && !schema_extension(argument) &&
           !text_ends_with(argument, ".json") && !text_ends_with(argument, ".avro") &&
           !disk_exists(argument);
}

bool registries_take_argument(struct registries *registries, const char **argument,
                              struct error *error)
{
    const char *equals = strchr(*argument, '=');
    const char *text = is_address(*argument) || !equals ? *argument : equals + 1;
    struct address address;
    if (!is_address(text) && !has_stray_password(*argument))
        return true;
    if (!is_address(text)) {
        const char *host = text_after_last(*argument, '@');
        int length = (int)strcspn(host, "?#");
        error_set(error, "the address of %.*s does not start with http:// or https://", length,
                  host);
        return FAIL_HELP(error, "write https://KEY:SECRET@%.*s", length, host);
    }
    if (!address_parse(registries->arena, text, &address, error))
        return false;
    PUSH(registries->arena, &registries->addresses, address);
    *argument =
        arena_printf(registries->arena, "%.*s%s", (int)(text - *argument), *argument, address.text);
    return true;
}

/* Without the line end that `$(...)` would have dropped. NULL if it is unset or empty. */
static const char *variable(struct arena *arena, const char *name)
{
    const char *value = environment_get(name);
    size_t length = value ? strlen(value) : 0;
    while (length > 0 && is_one_of(value[length - 1], "\r\n"))
        length--;
    return length > 0 ? arena_copy(arena, value, length) : NULL;
}

/* SCHEMA_REGISTRY_URL says whose credentials the environment holds. Without it they are taken to
 * be this registry's, unless the run has another. */
static bool is_environment_for(const struct registries *registries, const char *base)
{
    struct arena *arena = registries->arena;
    const char *list = variable(arena, URL_VARIABLE);
    if (!list) {
        FOR_EACH_AT (const struct address *address, registries->addresses)
            if (!text_equal(address->base, base))
                return false;
        return true;
    }
    string_list texts = text_split(arena, text_replace(arena, list, " ", ""), ',');
    FOR_EACH (const char *text, texts) {
        struct address own;
        struct error unused;
        if (is_address(text) && address_parse(arena, text, &own, &unused) &&
            path_below(own.base, base))
            return true;
    }
    return false;
}

static void check_credentials(struct run *run, const struct credentials *credentials)
{
    const char *const in_headers[] = {credentials->token, credentials->cluster,
                                      credentials->identity_pool};
    for (size_t i = 0; i < COUNT_OF(in_headers); i++)
        if (in_headers[i] && strpbrk(in_headers[i], "\r\n"))
            RUN_FAIL(run, "the bearer token from %s, or a setting beside it, has several lines",
                     credentials->source ? credentials->source : "--registry-config");
    /* curl would ask for the missing password on the terminal. */
    if (!credentials->token && credentials->user_info && !strchr(credentials->user_info, ':')) {
        RUN_FAIL(run, "the credentials from %s lack a colon", credentials->source);
        RUN_HELP(run, "write them as USER:PASSWORD, or KEY:SECRET");
    }
}

/* Each source of credentials overrides those before it. */
static void configure(const struct registries *registries, struct registry *registry)
{
    struct credentials *credentials = &registry->connection->credentials;
    if (is_environment_for(registries, registry->base)) {
        credentials->user_info = variable(registry->arena, USER_VARIABLE);
        credentials->token = variable(registry->arena, TOKEN_VARIABLE);
        if (credentials->user_info || credentials->token)
            credentials->source = credentials->token ? TOKEN_VARIABLE : USER_VARIABLE;
    }
    client_config_apply(registry);
    FOR_EACH (struct address address, registries->addresses) {
        if (address.user_info && text_equal(address.base, registry->base)) {
            credentials->user_info = address.user_info;
            credentials->token = credentials->issuer.url = NULL;
            credentials->source = "the address";
        }
    }
    check_credentials(registry->run, credentials);
}

struct registry *registries_open(struct run *run, const char *text, struct address *address)
{
    struct arena *arena = run->arena;
    if (has_failed(run) || !address_parse(arena, text, address, run->error))
        return NULL;
    struct registry *registry = TABLE_ENSURE(arena, &run->clients, address->base, struct registry);
    if (registry->run)
        return registry;
    *registry =
        (struct registry){.arena = arena,
                          .run = run,
                          .base = address->base,
                          .context = address_context(arena, address->base),
                          .connection = NEW_COPY(arena, struct connection, &default_connection)};
    configure(run->registries, registry);
    return has_failed(run) ? NULL : registry;
}
