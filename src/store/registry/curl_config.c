#include "store/registry/requests.h"

/* All of these are known to curl 7.52. Redirects are not among them: curl would show a client
 * certificate to any server, and before 7.83 it would send a password to any port. */
static const char FIXED_OPTIONS[] =
    "silent\n"
    "show-error\n"
    "include\n"
    "no-buffer\n"
    "fail-early\n"
    "globoff\n"
    "path-as-is\n"
    "proto = \"=http,https\"\n"
    "user-agent = avrolint\n"
    "header = \"Accept: application/vnd.schemaregistry.v1+json, application/json\"\n"
    "write-out = \"" END_OF_REPLY "%{http_code} %{redirect_url}\\n\"\n";

/* Writes nothing for a NULL value. No value can end its quotes or its line. */
static void put_option(struct buffer *out, const char *name, const char *value)
{
    if (!value)
        return;
    buffer_printf(out, "%s = \"", name);
    for (const char *at = value; *at; at++) {
        if (is_one_of(*at, "\"\\\n"))
            buffer_putc(out, '\\');
        buffer_putc(out, (char)(*at == '\n' ? 'n' : *at));
    }
    buffer_puts(out, "\"\n");
}

static void put_header(struct buffer *out, const char *start, const char *value)
{
    if (value)
        put_option(out, "header", arena_printf(out->arena, "%s%s", start, value));
}

/* Whole seconds, since curl reads a fraction by the rules of the user's locale. */
static void put_timeout(struct buffer *out, const char *name, int32_t milliseconds)
{
    buffer_printf(out, "%s = %d\n", name, (milliseconds - 1) / 1000 + 1);
}

static void put_certificate(struct buffer *out, const struct credentials *credentials)
{
    if (!credentials->certificate_file)
        return;
    /* curl takes what follows a bare colon for a password. */
    const char *file = text_replace(out->arena, credentials->certificate_file, "\\", "\\\\");
    put_option(out, "cert", text_replace(out->arena, file, ":", "\\:"));
    put_option(out, "cert-type", credentials->is_pkcs12 ? "P12" : "PEM");
    put_option(out, "key", credentials->key_file);
    /* Without a password, OpenSSL would ask for one on the terminal, once in each curl. */
    put_option(out, "pass", credentials->key_password ? credentials->key_password : "none");
}

struct bytes curl_config(struct arena *arena, const struct connection *connection,
                         const string_list *urls)
{
    const struct credentials *credentials = &connection->credentials;
    struct buffer out = {.arena = arena};
    buffer_puts(&out, FIXED_OPTIONS);
    put_timeout(&out, "connect-timeout", connection->connect_timeout_ms);
    put_timeout(&out, "max-time", connection->reply_timeout_ms);
    put_option(&out, "cacert", connection->ca_file);
    put_option(&out, "proxy", connection->proxy);

    if (credentials->token)
        put_header(&out, "Authorization: Bearer ", credentials->token);
    else if (credentials->user_info)
        put_option(&out, "user", credentials->user_info);
    else if (credentials->may_use_netrc)
        buffer_puts(&out, "netrc-optional\n");
    put_header(&out, "target-sr-cluster: ", credentials->cluster);
    put_header(&out, "Confluent-Identity-Pool-Id: ", credentials->identity_pool);
    put_certificate(&out, credentials);

    for (size_t i = 0; i < urls->count; i++)
        put_option(&out, "url", urls->items[i]);
    return buffer_bytes(&out);
}
