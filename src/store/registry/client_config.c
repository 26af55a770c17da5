#include "store/registry/requests.h"

#include <stdlib.h>

enum {
    LARGEST_FILE = 4 << 20
};

static const char JKS_MAGIC[] = "\xFE\xED\xFE\xED";

/* A property's value, or NULL if it is absent or empty. The key may have the registry's prefix. */
static const char *property(const struct client_config *config, const char *key)
{
    const char *value =
        table_get(&config->properties, arena_printf(config->arena, "schema.registry.%s", key));
    /* In a file that also configures Kafka, a bare ssl.* describes the brokers. */
    bool is_for_brokers =
        text_starts_with(key, "ssl.") && table_get(&config->properties, "bootstrap.servers");
    if (!value && !is_for_brokers)
        value = table_get(&config->properties, key);
    return value && *value ? value : NULL;
}

static const char *either(const struct client_config *config, const char *key, const char *other)
{
    const char *value = property(config, key);
    return value ? value : property(config, other);
}

bool client_config_read(struct arena *arena, const char *path, struct client_config *config,
                        struct error *error)
{
    struct bytes content;
    if (!disk_read(arena, path, path, LARGEST_FILE, &content, error))
        return false;
    *config = (struct client_config){
        .arena = arena, .name = path, .properties = properties_parse(arena, content.data)};
    const char *list = property(config, "url");
    if (!list) {
        error_set(error, "%s does not say which registry it is for", path);
        return FAIL_HELP(error, "add the line `schema.registry.url=ADDRESS`");
    }
    string_list texts = text_split(arena, text_replace(arena, list, " ", ""), ',');
    for (size_t i = 0; i < texts.count; i++) {
        struct address address;
        if (!is_address(texts.items[i]))
            return FAIL(error, "%s: schema.registry.url must start with http:// or https://", path);
        if (!address_parse(arena, texts.items[i], &address, error))
            return FAIL(error, "%s: %s", path, arena_strdup(arena, error->message));
        PUSH(arena, &config->addresses, address);
    }
    return true;
}

/* Finds `name="value"` or `name='value'` in a JAAS line. */
static const char *jaas_option(struct arena *arena, const char *line, const char *name)
{
    for (const char *at = line; line && (at = strstr(at, name));) {
        at += strlen(name);
        const char *quote = at + strspn(at, " =");
        const char *end = is_one_of(*quote, "\"'") ? strchr(quote + 1, *quote) : NULL;
        if (end && memchr(at, '=', (size_t)(quote - at)))
            return arena_copy(arena, quote + 1, (size_t)(end - quote - 1));
    }
    return NULL;
}

static const char *user_info(const struct client_config *config)
{
    const char *source = property(config, "basic.auth.credentials.source");
    if (text_equal(source, "SASL_INHERIT")) {
        const char *line = property(config, "sasl.jaas.config");
        const char *user = jaas_option(config->arena, line, "username");
        const char *password = jaas_option(config->arena, line, "password");
        return user && password ? arena_printf(config->arena, "%s:%s", user, password) : NULL;
    }
    const char *given = text_equal(source, "URL") ? NULL : property(config, "basic.auth.user.info");
    return given ? given : config->addresses.items[0].user_info;
}

static bool apply_identity(const struct client_config *config, struct credentials *credentials,
                           struct error *error)
{
    credentials->cluster = property(config, "bearer.auth.logical.cluster");
    credentials->identity_pool = property(config, "bearer.auth.identity.pool.id");
    const char *user = user_info(config);
    const char *token = property(config, "bearer.auth.token");
    if (user || token) {
        credentials->user_info = user;
        credentials->token = token;
        credentials->source = config->name;
    }
    if (credentials->source || !property(config, "bearer.auth.issuer.endpoint.url"))
        return true;
    error_set(error, "%s: avrolint sends only GET, so it cannot ask an OAuth issuer for a token",
              config->name);
    return FAIL_HELP(error, "get a token first, and put it in SCHEMA_REGISTRY_BEARER_TOKEN or in "
                            "bearer.auth.token");
}

enum store_format {
    STORE_PEM,
    STORE_JKS,
    STORE_PKCS12
};

/* The content decides, since ssl.*.type is often left at its default. */
static bool read_store_format(const struct client_config *config, const char *path,
                              enum store_format *format, struct error *error)
{
    struct bytes content;
    if (!disk_read(config->arena, path, path, LARGEST_FILE, &content, error))
        return FAIL_HELP(error, "%s names it; a relative path starts at the current folder",
                         config->name);
    *format = strstr(content.data, "-----BEGIN ")         ? STORE_PEM
              : text_starts_with(content.data, JKS_MAGIC) ? STORE_JKS
                                                          : STORE_PKCS12;
    return true;
}

static bool apply_trust_store(const struct client_config *config, struct connection *connection,
                              struct error *error)
{
    const char *path = either(config, "ssl.ca.location", "ssl.truststore.location");
    enum store_format format = STORE_PEM;
    if (path && !read_store_format(config, path, &format, error))
        return false;
    connection->ca_file = path;
    if (format == STORE_PEM)
        return true;
    error_set(error, "%s: the trust store %s is not in the PEM format", config->name, path);
    return FAIL_HELP(error,
                     "run `keytool -list -rfc -keystore %s > ca.pem`, and add the line "
                     "`schema.registry.ssl.ca.location=ca.pem`",
                     shell_quote(config->arena, path));
}

static bool apply_key_store(const struct client_config *config, struct credentials *credentials,
                            struct error *error)
{
    const char *path = either(config, "ssl.certificate.location", "ssl.keystore.location");
    enum store_format format = STORE_PEM;
    if (path && !read_store_format(config, path, &format, error))
        return false;
    credentials->certificate_file = path;
    credentials->is_pkcs12 = format == STORE_PKCS12;
    credentials->key_file = property(config, "ssl.key.location");
    credentials->key_password = format == STORE_PKCS12
                                    ? either(config, "ssl.keystore.password", "ssl.key.password")
                                    : either(config, "ssl.key.password", "ssl.keystore.password");
    if (format != STORE_JKS)
        return true;
    error_set(error, "%s: the key store %s is in the JKS format, which only Java reads",
              config->name, path);
    return FAIL_HELP(error,
                     "run `keytool -importkeystore -srckeystore %s -destkeystore client.p12 "
                     "-deststoretype PKCS12`, and name client.p12 instead",
                     shell_quote(config->arena, path));
}

/* Leaves `value` alone if the file does not set it. */
static bool apply_number(const struct client_config *config, const char *key, long least,
                         int32_t *value, struct error *error)
{
    const char *text = property(config, key);
    if (!text)
        return true;
    char *end;
    long long number = strtoll(text, &end, 10);
    if (*end || number < least || number > INT32_MAX)
        return FAIL(error, "%s: %s must be a whole number, %ld or more", config->name, key, least);
    *value = (int32_t)number;
    return true;
}

bool client_config_apply(const struct client_config *config, struct connection *connection,
                         struct error *error)
{
    const char *proxy_host = property(config, "proxy.host");
    const char *proxy_port = property(config, "proxy.port");
    if (proxy_host && proxy_port)
        connection->proxy = arena_printf(config->arena, "%s:%s", proxy_host, proxy_port);

    return apply_identity(config, &connection->credentials, error) &&
           apply_trust_store(config, connection, error) &&
           apply_key_store(config, &connection->credentials, error) &&
           apply_number(config, "http.connect.timeout.ms", 1, &connection->connect_timeout_ms,
                        error) &&
           apply_number(config, "http.read.timeout.ms", 1, &connection->reply_timeout_ms, error) &&
           apply_number(config, "max.retries", 0, &connection->retries, error) &&
           apply_number(config, "retries.wait.ms", 1, &connection->first_wait_ms, error) &&
           apply_number(config, "retries.max.wait.ms", 1, &connection->longest_wait_ms, error);
}
