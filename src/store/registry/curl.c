
#include "store/registry/requests.h"

#include <errno.h>
#include <stdlib.h>

enum {
    READ_SIZE = 64 << 10,
    COMMAND_NOT_FOUND = 127
};

static const char INSTALL_CURL[] =
    "install curl 7.52 or later, which reads registries for avrolint";
static const char CHECK_ADDRESS[] =
    "check the address, and that this machine can reach it; behind a proxy, set https_proxy";
static const char CHECK_CERTIFICATE[] =
    "check ssl.keystore.location and its password in the file of --registry-config";
static const char CONNECTION_CUT[] =
    "try again; if it persists, check whether the address should start with https://, and whether "
    "the registry wants a client certificate (ssl.keystore.location in --registry-config)";

/* The remedy for each of curl's exit statuses that has one. */
static const struct {
    int status;
    const char *help;
} remedies[] = {
    {1, "check the address: what answers there does not speak HTTP"},
    {2, INSTALL_CURL},
    {3, "check the address"},
    {5, "check the proxy: proxy.host in --registry-config, https_proxy or http_proxy"},
    {6, CHECK_ADDRESS},
    {7, CHECK_ADDRESS},
    {18, "try again: the connection was cut in the middle of the reply"},
    {28, "check that this machine can reach the registry; if it is only slow, raise "
         "http.read.timeout.ms or http.connect.timeout.ms in the file of --registry-config"},
    {35, "check whether the address should start with http://, and whether the registry wants a "
         "client certificate (ssl.keystore.location in --registry-config)"},
    {51, "use the host name that the registry's certificate was issued for"},
    {52, CONNECTION_CUT},
    {55, CONNECTION_CUT},
    {56, CONNECTION_CUT},
    {58, CHECK_CERTIFICATE},
    {60, "use the host name that the certificate was issued for; for a private CA, name its PEM "
         "file as schema.registry.ssl.truststore.location in --registry-config, or in "
         "CURL_CA_BUNDLE"},
    {77, "check that the trust store is a PEM file of certificates"},
    {COMMAND_NOT_FOUND, INSTALL_CURL},
};

bool curl_start(struct curl *curl, const struct connection *connection, const string_list *urls,
                struct error *error)
{
    /* --disable skips the user's .curlrc, which could turn off the checks of TLS. */
    static const char *const arguments[] = {"curl", "--disable", "--config", "-", NULL};
    *curl = (struct curl){.output = {.arena = &curl->arena}};
    if (!process_start(&curl->process, arguments)) {
        error_set(error, "cannot run curl: %s", strerror(errno));
        return FAIL_HELP(error, "%s", INSTALL_CURL);
    }
    process_send_last(&curl->process, curl_config(&curl->arena, connection, urls));
    return true;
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

/* Returns where the body starts. A proxy's answer or a 100 Continue may precede the headers. */
static const char *read_headers(const char *at, const char *end, struct reply *reply)
{
    static const char retry_after[] = "Retry-After:";
    while (text_starts_with(at, "HTTP/")) {
        bool is_empty = false;
        for (const char *line_end; !is_empty; at = line_end + 1) {
            if (!(line_end = memchr(at, '\n', (size_t)(end - at))))
                return end;
            is_empty = is_one_of(*at, "\r\n");
            if (!text_starts_caseless(at, retry_after))
                continue;
            long long seconds = strtoll(at + strlen(retry_after), NULL, 10);
            reply->retry_after = seconds < 0           ? 0
                                 : seconds > INT32_MAX ? INT32_MAX
                                                       : (int32_t)seconds;
        }
    }
    return at;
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
    const char *body = read_headers(curl->output.data, mark, reply);
    size_t length = (size_t)(mark - body);
    reply->body = (struct bytes){arena_copy(arena, body, length), length};

    memmove(curl->output.data, next, rest);
    curl->output.length = rest;
    curl->scanned = 0;
    return true;
}

static bool fail_with_complaint(const struct curl *curl, const char *url, struct error *error)
{
    /* Only a line like "curl: (7) Failed to connect" is quoted. Others may quote our options. */
    const char *line = strstr(curl->complaint, "curl: (");
    const char *cause = line ? line + strcspn(line, ")\n") : "";
    cause += strspn(cause, ") ");
    if (line)
        error_set(error, "cannot read %s: %.*s", url, (int)strcspn(cause, "\n"), cause);
    else
        error_set(error, "cannot read %s: curl ended early, with status %d", url, curl->status);

    for (size_t i = 0; i < COUNT_OF(remedies); i++)
        if (remedies[i].status == curl->status)
            return FAIL_HELP(error, "%s", remedies[i].help);
    return FAIL_HELP(error, "run `curl -v` on that address to see more");
}

bool curl_check(const struct curl *curl, const char *url, struct error *error)
{
    if (curl->output.length > MAX_SOURCE_SIZE) {
        error_set(error, "cannot read %s: the reply goes on past the limit of 16 MiB", url);
        return FAIL_HELP(error, "check that the address is a schema registry's");
    }
    return curl->process.id != 0 || fail_with_complaint(curl, url, error);
}

void curl_stop(struct curl *curl)
{
    if (curl->process.id != 0)
        process_kill(&curl->process);
    arena_free(&curl->arena);
    *curl = (struct curl){0};
}
