/* The properties of Confluent's Java client. */
#include "store/registry/requests.h"

#include "os/path.h"

#include <stdlib.h>

enum {
    LARGEST_FILE = 4 << 20
};

static const char JKS_MAGIC[] = "\xFE\xED\xFE\xED";
static const char JAAS[] = "sasl.jaas.config";
static const char BEARER_SOURCE[] = "bearer.auth.credentials.source";
static const char BLANKS[] = " \t\f";

/* ---- The syntax of Java's .properties files. */

/* Java's own encoding for these files is Latin-1, so that is what one is in if it is not UTF-8. */
static struct bytes decode(struct arena *arena, struct bytes content)
{
    struct decoded decoded = encoding_decode(arena, content);
    if (decoded.encoding.mark.length > 0 || decoded.first_bad == decoded.text.length)
        return decoded.text;
    struct buffer text = {.arena = arena};
    for (size_t i = 0; i < content.length; i++)
        utf8_append(&text, (unsigned char)content.data[i]);
    return buffer_bytes(&text);
}

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, BLANKS);
}

/* The UTF-16 unit that "uXXXX" stands for, or UTF8_INVALID. */
static uint32_t escaped_unit(struct arena *arena, const char *at)
{
    bool is_escape = *at == 'u' && strspn(at + 1, "0123456789abcdefABCDEF") >= 4;
    return is_escape ? (uint32_t)strtoul(arena_copy(arena, at + 1, 4), NULL, 16) : UTF8_INVALID;
}

/* Takes what follows a backslash, and returns what follows the escape. */
static const char *put_escape(struct buffer *out, const char *at)
{
    static const char letters[] = "tnrf";
    if (*at == '\r' || *at == '\n') /* the line goes on in the next */
        return skip_blanks(at + (text_starts_with(at, "\r\n") ? 2 : 1));
    uint32_t unit = escaped_unit(out->arena, at);
    if (unit != UTF8_INVALID) {
        at += strlen("uXXXX");
        uint32_t pair =
            *at == '\\' ? join_surrogates(unit, escaped_unit(out->arena, at + 1)) : UTF8_INVALID;
        utf8_append(out, pair != UTF8_INVALID ? pair : unit);
        return at + (pair != UTF8_INVALID ? strlen("\\uXXXX") : 0);
    }
    if (is_one_of(*at, letters))
        buffer_putc(out, "\t\n\r\f"[strchr(letters, *at) - letters]);
    else if (*at)
        buffer_putc(out, *at);
    return *at ? at + 1 : at;
}

/* Reads up to the first of `stops` that is not escaped. */
static char *take_text(struct arena *arena, const char **at, const char *stops)
{
    struct buffer text = {.arena = arena};
    while (**at && !is_one_of(**at, stops)) {
        if (**at == '\\')
            *at = put_escape(&text, *at + 1);
        else
            buffer_putc(&text, *(*at)++);
    }
    while (text.length > 0 && is_one_of(text.data[text.length - 1], BLANKS))
        text.length--;
    return buffer_text(&text);
}

/* Any text is a valid file. As in Kafka, a value has no blanks around it. */
static struct table parse_properties(struct arena *arena, const char *at)
{
    struct table properties = {0};
    while (*(at += strspn(at, " \t\f\r\n"))) {
        if (is_one_of(*at, "#!")) {
            at += strcspn(at, "\r\n");
            continue;
        }
        const char *key = take_text(arena, &at, "=: \t\f\r\n");
        at = skip_blanks(at);
        at = skip_blanks(at + is_one_of(*at, "=:"));
        char *value = take_text(arena, &at, "\r\n");
        *table_slot(arena, &properties, key) = value;
    }
    return properties;
}

/* ---- What the properties mean. */

struct client_config {
    struct arena *arena;
    struct run *run;
    const char *name;
    struct table properties;
    VECTOR(struct address) addresses; /* the registry's, and those that it fails over to */
};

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

static void read_config(struct client_config *config)
{
    struct run *run = config->run;
    const char *path = config->name;
    struct bytes content;
    if (!disk_read(run->arena, path, path, LARGEST_FILE, &content, run_error(run)))
        return;
    struct bytes text = decode(run->arena, content);
    if (strlen(text.data) < text.length) {
        RUN_FAIL(run, "%s has zero bytes, like UTF-16 without a byte-order mark", path);
        RUN_HELP(run, "save it as UTF-8");
    }
    config->properties = parse_properties(run->arena, text.data);
    const char *list = property(config, "url");
    if (!list) {
        RUN_FAIL(run, "%s does not say which registry it is for", path);
        RUN_HELP(run, "add the line `schema.registry.url=ADDRESS`");
        return;
    }
    string_list urls = text_split(run->arena, text_replace(run->arena, list, " ", ""), ',');
    FOR_EACH (const char *url, urls) {
        struct address address;
        struct error flaw;
        if (!is_address(url))
            RUN_FAIL(run, "%s: schema.registry.url must start with http:// or https://", path);
        else if (!address_parse(run->arena, url, &address, &flaw))
            RUN_FAIL(run, "%s: %s", path, flaw.message);
        else
            PUSH(run->arena, &config->addresses, address);
    }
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
        const char *line = property(config, JAAS);
        const char *user = jaas_option(config->arena, line, "username");
        const char *password = jaas_option(config->arena, line, "password");
        return user && password ? arena_printf(config->arena, "%s:%s", user, password) : NULL;
    }
    const char *given = text_equal(source, "URL") ? NULL : property(config, "basic.auth.user.info");
    return given ? given : config->addresses.items[0].user_info;
}

/* With SASL_OAUTHBEARER_INHERIT, the brokers' settings fill in what the registry's leave out. */
static const char *bearer_setting(const struct client_config *config, const char *key,
                                  const char *sasl_key, const char *jaas_name)
{
    const char *value = property(config, key);
    if (value || !text_equal(property(config, BEARER_SOURCE), "SASL_OAUTHBEARER_INHERIT"))
        return value;
    value = property(config, sasl_key);
    return value && jaas_name ? jaas_option(config->arena, value, jaas_name) : value;
}

static void apply_issuer(const struct client_config *config, const char *url,
                         struct credentials *credentials)
{
    struct issuer issuer = {
        .url = url,
        .client_id = bearer_setting(config, "bearer.auth.client.id", JAAS, "clientId"),
        .client_secret = bearer_setting(config, "bearer.auth.client.secret", JAAS, "clientSecret"),
        .scope = bearer_setting(config, "bearer.auth.scope", JAAS, "scope"),
    };
    if (is_address(url) && issuer.client_id && issuer.client_secret) {
        credentials->issuer = issuer;
        credentials->user_info = NULL;
        credentials->source = config->name;
    }
    if (credentials->source)
        return;
    RUN_FAIL(config->run,
             "%s: OAuth needs an http(s) address in bearer.auth.issuer.endpoint.url, "
             "bearer.auth.client.id and bearer.auth.client.secret",
             config->name);
    RUN_HELP(config->run, "add them, or get a token yourself and put it in "
                          "SCHEMA_REGISTRY_BEARER_TOKEN");
}

/* A token that is at hand spares the issuer's. */
static void apply_identity(const struct client_config *config, struct credentials *credentials)
{
    credentials->cluster =
        bearer_setting(config, "bearer.auth.logical.cluster", JAAS, "extension_logicalCluster");
    credentials->identity_pool =
        bearer_setting(config, "bearer.auth.identity.pool.id", JAAS, "extension_identityPoolId");
    const char *source = property(config, BEARER_SOURCE);
    const char *issuer = bearer_setting(config, "bearer.auth.issuer.endpoint.url",
                                        "sasl.oauthbearer.token.endpoint.url", NULL);
    bool insists_on_issuer = issuer && source && strstr(source, "OAUTHBEARER");
    const char *user = insists_on_issuer ? NULL : user_info(config);
    const char *token = insists_on_issuer ? NULL : property(config, "bearer.auth.token");
    if (user || token) {
        credentials->user_info = user;
        credentials->token = token;
        credentials->source = config->name;
    }
    if (issuer && !user && !credentials->token)
        apply_issuer(config, issuer, credentials);
}

enum store_format {
    STORE_PEM,
    STORE_JKS,
    STORE_PKCS12
};

/* The content decides, since ssl.*.type is often left at its default. The path may be NULL. */
static enum store_format format_of(const struct client_config *config, const char *path)
{
    struct bytes content = {0};
    if (path &&
        !disk_read(config->arena, path, path, LARGEST_FILE, &content, run_error(config->run)))
        RUN_HELP(config->run, "%s names it; a relative path starts at the current folder",
                 config->name);
    if (!content.data || strstr(content.data, "-----BEGIN "))
        return STORE_PEM;
    return text_starts_with(content.data, JKS_MAGIC) ? STORE_JKS : STORE_PKCS12;
}

static void apply_trust_store(const struct client_config *config, struct connection *connection)
{
    const char *path = either(config, "ssl.ca.location", "ssl.truststore.location");
    connection->ca_file = path;
    if (format_of(config, path) == STORE_PEM)
        return;
    RUN_FAIL(config->run, "%s: the trust store %s is not in the PEM format", config->name, path);
    RUN_HELP(config->run,
             "run `keytool -list -rfc -keystore %s > ca.pem`, and add the line "
             "`schema.registry.ssl.ca.location=ca.pem`",
             shell_quote(config->arena, path));
}

static void apply_key_store(const struct client_config *config, struct credentials *credentials)
{
    const char *path = either(config, "ssl.certificate.location", "ssl.keystore.location");
    enum store_format format = format_of(config, path);
    credentials->certificate_file = path;
    credentials->is_pkcs12 = format == STORE_PKCS12;
    credentials->key_file = property(config, "ssl.key.location");
    credentials->key_password = format == STORE_PKCS12
                                    ? either(config, "ssl.keystore.password", "ssl.key.password")
                                    : either(config, "ssl.key.password", "ssl.keystore.password");
    if (format != STORE_JKS)
        return;
    RUN_FAIL(config->run, "%s: the key store %s is in the JKS format, which only Java reads",
             config->name, path);
    RUN_HELP(config->run,
             "run `keytool -importkeystore -srckeystore %s -destkeystore client.p12 "
             "-deststoretype PKCS12`, and name client.p12 instead",
             shell_quote(config->arena, path));
}

/* Leaves `value` alone if the file does not set it. */
static void apply_number(const struct client_config *config, const char *key, int least,
                         int32_t *value)
{
    const char *text = property(config, key);
    if (!text)
        return;
    char *end;
    long long number = strtoll(text, &end, 10);
    *value = (int32_t)number;
    if (*end || number < least || number > INT32_MAX)
        RUN_FAIL(config->run, "%s: %s must be a whole number, %d or more", config->name, key,
                 least);
}

static void apply_config(const struct client_config *config, struct connection *connection)
{
    const char *proxy_host = property(config, "proxy.host");
    const char *proxy_port = property(config, "proxy.port");
    if (proxy_host && proxy_port)
        connection->proxy = arena_printf(config->arena, "%s:%s", proxy_host, proxy_port);

    apply_identity(config, &connection->credentials);
    apply_trust_store(config, connection);
    apply_key_store(config, &connection->credentials);
    apply_number(config, "http.connect.timeout.ms", 1, &connection->connect_timeout_ms);
    apply_number(config, "http.read.timeout.ms", 1, &connection->reply_timeout_ms);
    apply_number(config, "max.retries", 0, &connection->retries);
    apply_number(config, "retries.wait.ms", 1, &connection->first_wait_ms);
    apply_number(config, "retries.max.wait.ms", 1, &connection->longest_wait_ms);
}

/* A base may go on below a file's address, as with /contexts/.pre. Of the files that cover it, the
 * one with the longest address applies, and of equals the last. */
void client_config_apply(struct registry *registry)
{
    struct client_config best = {0};
    size_t best_length = 0;
    FOR_EACH (const char *path, registry->run->registries->config_paths) {
        struct client_config config = {registry->arena, registry->run, .name = path};
        read_config(&config);
        FOR_EACH (struct address own, config.addresses) {
            if (path_below(own.base, registry->base) && strlen(own.base) >= best_length) {
                best = config;
                best_length = strlen(own.base);
            }
        }
    }
    if (best.name)
        apply_config(&best, registry->connection);
}
