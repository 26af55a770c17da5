/* Making sense of a reply, and telling the user of one that is not what was asked for. No message
 * here quotes a reply's text or a redirect's path: a server may echo credentials. */
#include "store/registry/requests.h"

static const char CHECK_BASE[] =
    "give the address that serializers have as schema.registry.url; Apicurio's ends with "
    "/apis/ccompat/v7, or /v6 before version 2.4";

bool reply_is_temporary(const struct reply *reply)
{
    return reply->status == HTTP_REQUEST_TIMEOUT || reply->status == HTTP_TOO_MANY_REQUESTS ||
           (reply->status >= HTTP_SERVER_ERROR && reply->status != HTTP_NOT_IMPLEMENTED);
}

bool reply_is_absent(const struct reply *reply)
{
    int32_t code = reply->status == HTTP_NOT_FOUND ? reply->error_code : 0;
    return code == SUBJECT_NOT_FOUND || code == VERSION_NOT_FOUND || code == SUBJECT_SOFT_DELETED ||
           code == VERSION_SOFT_DELETED;
}

const struct node *answer_json(struct registry *registry, const struct http_request *request,
                               enum node_kind kind, const char *expected)
{
    static const struct node empty = {0};
    const struct reply *reply = registry_await(registry, request);
    if (reply->status != HTTP_OK)
        fail_refused(registry, request);
    else if (!node_is(reply->json, kind))
        fail_unexpected(registry, request, expected);
    return has_failed(registry->run) ? &empty : reply->json;
}

const char *answer_name(const struct node *node)
{
    const char *text = node_string(node);
    return text && *text && strlen(text) == node->length ? text : NULL;
}

/* "cannot read URL", and where it was redirected to. */
static const char *opening(struct arena *arena, const struct http_request *request)
{
    if (!request->is_foreign)
        return arena_printf(arena, "cannot read %s", request->url);
    return arena_printf(arena, "cannot read %s, which redirects to %s", request->url,
                        address_server(arena, request->location));
}

static void help_with_credentials(struct registry *registry, const struct http_request *request)
{
    const char *source = registry->connection->credentials.source;
    if (request->is_foreign)
        RUN_HELP(registry->run,
                 "credentials do not follow a redirect to another server; if that is "
                 "the registry, give its address instead");
    else if (!source)
        RUN_HELP(registry->run,
                 "give credentials: --registry-config FILE whose schema.registry.url is this "
                 "address, an entry in .netrc, or SCHEMA_REGISTRY_BASIC_AUTH_USER_INFO or "
                 "SCHEMA_REGISTRY_BEARER_TOKEN. Those variables serve the registry in "
                 "SCHEMA_REGISTRY_URL or, if that is not set, a run's only registry");
    else if (request->reply.status == HTTP_UNAUTHORIZED)
        RUN_HELP(registry->run, "the registry rejects the credentials from %s; check them", source);
    else
        RUN_HELP(registry->run,
                 "the account from %s needs permission to read subjects and their "
                 "compatibility levels",
                 source);
}

static const char *meaning_of(int status)
{
    return status == HTTP_UNAUTHORIZED        ? " (not authenticated)"
           : status == HTTP_FORBIDDEN         ? " (forbidden)"
           : status == HTTP_NOT_FOUND         ? " (not found)"
           : status == HTTP_TOO_MANY_REQUESTS ? " (too many requests)"
           : status >= HTTP_SERVER_ERROR      ? " (a fault of the server)"
                                              : "";
}

void fail_refused(struct registry *registry, const struct http_request *request)
{
    const struct reply *reply = &request->reply;
    struct buffer text = {.arena = registry->arena};
    buffer_printf(&text, "%s: the answer is HTTP %d%s", opening(registry->arena, request),
                  reply->status, meaning_of(reply->status));
    if (reply->error_code != 0 && reply->error_code != reply->status)
        buffer_printf(&text, ", with error_code %d", reply->error_code);
    if (reply->first_byte == '<')
        buffer_puts(&text, ", with an HTML page");
    if (request->tries > 1)
        buffer_printf(&text, ", after %d tries", request->tries);
    if (reply->retry_after > 0)
        buffer_printf(&text, "; it asks for a wait of %d s", reply->retry_after);
    RUN_FAIL(registry->run, "%s", buffer_text(&text));

    if (reply->status == HTTP_UNAUTHORIZED || reply->status == HTTP_FORBIDDEN)
        help_with_credentials(registry, request);
    else if (reply_is_temporary(reply))
        RUN_HELP(registry->run, "try again later, or raise max.retries in the file of "
                                "--registry-config");
    else
        RUN_HELP(registry->run, "%s", CHECK_BASE);
}

void fail_unexpected(struct registry *registry, const struct http_request *request,
                     const char *expected)
{
    bool is_page = request->reply.first_byte == '<';
    RUN_FAIL(registry->run, "%s: the reply is %s %s", opening(registry->arena, request),
             is_page ? "an HTML page, not" : "cut short, or is not", expected);
    RUN_HELP(registry->run, "%s%s", is_page ? "a proxy or a login page may be in the way; " : "",
             CHECK_BASE);
}
