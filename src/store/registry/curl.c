/* The program curl, which speaks HTTP and TLS for us. */
#include "store/registry/requests.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>

enum {
    READ_SIZE = 64 << 10,
    COMMAND_NOT_FOUND = 127
};

static const char INSTALL_CURL[] =
    "install curl 7.52 or later, which reads registries for avrolint";
static const char CHECK_ADDRESS[] =
    "check the address, and that this machine can reach it; behind a proxy, set https_proxy";
static const char CONNECTION_CUT[] =
    "try again; if it persists, check whether the address should start with https://, and whether "
    "the registry wants a client certificate (ssl.keystore.location in --registry-config)";
static const char TIMED_OUT[] =
    "check that this machine can reach the registry; if it is only slow, raise "
    "http.read.timeout.ms or http.connect.timeout.ms in the file of --registry-config";
static const char NO_HANDSHAKE[] =
    "check whether the address should start with http://, and whether the registry wants a "
    "client certificate (ssl.keystore.location in --registry-config)";
static const char UNTRUSTED[] =
    "use the host name that the certificate was issued for; for a private CA, name its PEM "
    "file as schema.registry.ssl.truststore.location in --registry-config, or in "
    "CURL_CA_BUNDLE";

/* The remedy for each of curl's exit statuses that has one. */
static const char *const remedies[] = {
    [1] = "check the address: what answers there does not speak HTTP",
    [2] = INSTALL_CURL,
    [3] = "check the address",
    [5] = "check the proxy: proxy.host in --registry-config, https_proxy or http_proxy",
    [6] = CHECK_ADDRESS,
    [7] = CHECK_ADDRESS,
    [18] = "try again: the connection was cut in the middle of the reply",
    [28] = TIMED_OUT,
    [35] = NO_HANDSHAKE,
    [51] = "use the host name that the registry's certificate was issued for",
    [52] = CONNECTION_CUT,
    [55] = CONNECTION_CUT,
    [56] = CONNECTION_CUT,
    [58] = "check ssl.keystore.location and its password in the file of --registry-config",
    [60] = UNTRUSTED,
    [77] = "check that the trust store is a PEM file of certificates",
    [COMMAND_NOT_FOUND] = INSTALL_CURL,
};

/* ---- What curl is told to do. It reads this on its standard input, where no other user sees it.
 */

/* For each address, curl writes the reply's headers, its body, and a last line: this mark, the
 * status, a space, and the target of a redirect. No JSON text can hold the mark. */
#define END_OF_REPLY "\036end of reply\036"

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

static struct bytes curl_config(struct arena *arena, const struct connection *connection,
                                string_list urls)
{
    const struct credentials *credentials = &connection->credentials;
    struct buffer out = {.arena = arena};
    buffer_puts(&out, FIXED_OPTIONS);
    put_timeout(&out, "connect-timeout", connection->connect_timeout_ms);
    put_timeout(&out, "max-time", connection->reply_timeout_ms);
    put_option(&out, "cacert", connection->ca_file);
    put_option(&out, "proxy", connection->proxy);
    put_option(&out, "data", connection->form);
    put_header(&out, "Accept: ",
               connection->form ? "application/json"
                                : "application/vnd.schemaregistry.v1+json, application/json");

    if (credentials->token)
        put_header(&out, "Authorization: Bearer ", credentials->token);
    else if (credentials->user_info)
        put_option(&out, "user", credentials->user_info);
    else if (credentials->may_use_netrc)
        buffer_puts(&out, "netrc-optional\n");
    put_header(&out, "target-sr-cluster: ", credentials->cluster);
    put_header(&out, "Confluent-Identity-Pool-Id: ", credentials->identity_pool);
    put_certificate(&out, credentials);

    FOR_EACH (const char *url, urls)
        put_option(&out, "url", url);
    return buffer_bytes(&out);
}

/* ---- Running it, and reading what it writes. */

void curl_start(struct curl *curl, struct registry *registry, const struct connection *connection,
                string_list urls)
{
    /* --disable skips the user's .curlrc, which could turn off the checks of TLS. */
    static const char *const arguments[] = {"curl", "--disable", "--config", "-", NULL};
    curl->output.arena = &curl->arena;
    if (process_start(&curl->process, arguments)) {
        process_send(&curl->process, curl_config(&curl->arena, connection, urls), true);
    } else {
        RUN_FAIL(registry->run, "cannot run curl: %s", strerror(errno));
        RUN_HELP(registry->run, "%s", INSTALL_CURL);
    }
}

void curl_receive(struct curl *curl)
{
    size_t count = process_read(&curl->process, buffer_room(&curl->output, READ_SIZE), READ_SIZE);
    curl->output.length += count;
    if (count == 0) {
        struct buffer complaint = {.arena = &curl->arena};
        curl->status = process_finish(&curl->process, &complaint);
        curl->complaint = buffer_text(&complaint);
    }
}

/* The first mark whose line is whole, or NULL. */
static const char *find_end_of_reply(struct curl *curl)
{
    const char *start = buffer_text(&curl->output);
    const char *end = start + curl->output.length;
    const char *at = start + curl->scanned;
    while ((at = memchr(at, END_OF_REPLY[0], (size_t)(end - at)))) {
        bool is_cut_short = (size_t)(end - at) < strlen(END_OF_REPLY);
        if (is_cut_short || text_starts_with(at, END_OF_REPLY))
            break;
        at++;
    }
    curl->scanned = (size_t)((at ? at : end) - start);
    return at && text_starts_with(at, END_OF_REPLY) && strchr(at, '\n') ? at : NULL;
}

/* The seconds since 1970 of a date such as "Sun, 06 Nov 1994 08:49:37 GMT", or 0. */
static int64_t parse_date(struct arena *arena, const char *text)
{
    static const char months[] = "MarAprMayJunJulAugSepOctNovDecJanFeb";
    enum {
        DAY = 1,
        MONTH,
        YEAR,
        HOUR,
        MINUTE,
        SECOND,
        ZONE,
        DAYS_BEFORE_1970 = 719469
    };
    string_list words = text_split(arena, text_replace(arena, text, ":", " "), ' ');
    const char *name = words.count > ZONE ? strstr(months, words.items[MONTH]) : NULL;
    if (!name)
        return 0;
    int64_t parts[ZONE];
    for (size_t i = DAY; i < ZONE; i++)
        parts[i] = strlen(words.items[i]) <= 4 ? strtol(words.items[i], NULL, 10) : 0;
    /* In a year that starts in March, the leap day comes last and five months have 153 days. */
    int64_t month = (name - months) / 3;
    int64_t year = parts[YEAR] - (month >= 10);
    int64_t days = year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 +
                   parts[DAY] - DAYS_BEFORE_1970;
    return ((days * 24 + parts[HOUR]) * 60 + parts[MINUTE]) * 60 + parts[SECOND];
}

/* Retry-After is a number of seconds or a date. The server's own Date is its clock. */
static int32_t seconds_to_wait(struct arena *arena, const char *retry_after, const char *date)
{
    int64_t seconds = strtoll(retry_after, NULL, 10);
    if (is_letter(*retry_after)) {
        int64_t now = parse_date(arena, date);
        seconds = parse_date(arena, retry_after) - (now != 0 ? now : (int64_t)time(NULL));
    }
    return seconds < 0 ? 0 : seconds > INT32_MAX ? INT32_MAX : (int32_t)seconds;
}

/* Sets `value` if the line is that header. */
static void take_header(struct arena *arena, const char *line, const char *name, const char **value)
{
    if (!text_starts_caseless(line, name))
        return;
    const char *start = line + strlen(name) + strspn(line + strlen(name), " \t");
    *value = arena_copy(arena, start, strcspn(start, "\r\n"));
}

/* Returns where the body starts. A proxy's answer or a 100 Continue may precede the headers. */
static const char *read_headers(struct arena *arena, const char *at, const char *end,
                                struct reply *reply)
{
    const char *retry_after = "";
    const char *date = "";
    while (text_starts_with(at, "HTTP/")) {
        bool is_empty = false;
        for (const char *line_end; !is_empty; at = line_end + 1) {
            if (!(line_end = memchr(at, '\n', (size_t)(end - at))))
                return end;
            is_empty = is_one_of(*at, "\r\n");
            take_header(arena, at, "Retry-After:", &retry_after);
            take_header(arena, at, "Date:", &date);
        }
    }
    reply->retry_after = seconds_to_wait(arena, retry_after, date);
    return at;
}

static void read_body(struct arena *arena, const char *start, const char *end, struct reply *reply)
{
    size_t length = (size_t)(end - start);
    struct bytes body = {arena_copy(arena, start, length), length};
    const struct source *source = source_parse(arena, "", "", body, &(struct error){0});
    reply->first_byte = body.data[strspn(body.data, " \t\r\n")];
    reply->json = source && !source->is_invalid ? source->root : NULL;
    node_int(node_get(reply->json, "error_code"), &reply->error_code);
}

bool curl_take_reply(struct curl *curl, struct arena *arena, struct reply *reply)
{
    const char *mark = find_end_of_reply(curl);
    if (!mark)
        return false;
    /* curl writes the mark after a failed transfer too, and then ends. So a reply is known to be
     * whole only when more follows it, or when curl has ended well. */
    const char *next = strchr(mark, '\n') + 1;
    size_t rest = curl->output.length - (size_t)(next - curl->output.data);
    if (rest == 0 && (curl->process.id != 0 || curl->status != 0))
        return false;

    char *redirect;
    *reply = (struct reply){.status = (int)strtol(mark + strlen(END_OF_REPLY), &redirect, 10)};
    if (next - redirect > 2)
        reply->redirect = arena_copy(arena, redirect + 1, (size_t)(next - redirect - 2));
    read_body(arena, read_headers(&curl->arena, curl->output.data, mark, reply), mark, reply);

    memmove(curl->output.data, next, rest);
    curl->output.length = rest;
    curl->scanned = 0;
    return true;
}

void curl_check(const struct curl *curl, struct registry *registry, const char *url)
{
    if (curl->output.length > MAX_SOURCE_SIZE) {
        RUN_FAIL(registry->run, "cannot read %s: the reply goes on past the limit of 16 MiB", url);
        RUN_HELP(registry->run, "check that the address is a schema registry's");
    }
    if (curl->process.id != 0)
        return;
    /* Only a line like "curl: (7) Failed to connect" is quoted. Others may quote our options. */
    const char *line = strstr(curl->complaint, "curl: (");
    const char *cause = line ? line + strcspn(line, ")\n") : "";
    cause += strspn(cause, ") ");
    if (line)
        RUN_FAIL(registry->run, "cannot read %s: %.*s", url, (int)strcspn(cause, "\n"), cause);
    else
        RUN_FAIL(registry->run, "cannot read %s: curl ended early, with status %d", url,
                 curl->status);
    const char *remedy = (size_t)curl->status < COUNT_OF(remedies) ? remedies[curl->status] : NULL;
    RUN_HELP(registry->run, "%s", remedy ? remedy : "run `curl -v` on that address to see more");
}

void curl_stop(struct curl *curl)
{
    if (curl->process.id != 0)
        process_kill(&curl->process);
    arena_free(&curl->arena);
    *curl = (struct curl){0};
}
