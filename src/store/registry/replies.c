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

char reply_first_byte(const struct reply *reply)
{
    return reply->body.data[strspn(reply->body.data, " \t\r\n")];
}

const struct node *reply_json(struct arena *arena, const struct reply *reply)
{
    struct error unused;
    const struct source *source = source_parse(arena, "", "", reply->body, &unused);
    return source && !source->is_invalid ? source->root : NULL;
}

int32_t reply_error_code(const struct reply *reply)
{
    struct arena scratch = {0};
    int32_t code = 0;
    bool has_code = node_int(node_get(reply_json(&scratch, reply), "error_code"), &code);
    arena_free(&scratch);
    return has_code ? code : 0;
}

bool answer_is_absent(const struct http_request *request)
{
    int32_t code = request->reply.status == HTTP_NOT_FOUND ? reply_error_code(&request->reply) : 0;
    return code == SUBJECT_NOT_FOUND || code == VERSION_NOT_FOUND || code == SUBJECT_SOFT_DELETED ||
           code == VERSION_SOFT_DELETED;
}

const struct node *answer_json(const struct registry *registry, const struct http_request *request,
                               enum node_kind kind, const char *expected, struct error *error)
{
    if (request->reply.status != HTTP_OK) {
        fail_refused(&registry->connection, request, error);
        return NULL;
    }
    const struct node *root = reply_json(registry->arena, &request->reply);
    if (node_is(root, kind))
        return root;
    fail_unexpected(request, expected, error);
    return NULL;
}

const char *answer_name(const struct node *node)
{
    const char *text = node_string(node);
    return text && *text && strlen(text) == node->length ? text : NULL;
}

static bool is_web_page(const struct reply *reply)
{
    return reply_first_byte(reply) == '<';
}

/* "cannot read URL", and where it was redirected to. */
static const char *opening(struct arena *arena, const struct http_request *request)
{
    if (!request->is_foreign)
        return arena_printf(arena, "cannot read %s", request->url);
    return arena_printf(arena, "cannot read %s, which redirects to %s", request->url,
                        address_server(arena, request->location));
}

static void help_with_credentials(const struct credentials *credentials,
                                  const struct http_request *request, struct error *error)
{
    if (request->is_foreign)
        error_set_help(error, "credentials do not follow a redirect to another server; if that is "
                              "the registry, give its address instead");
    else if (!credentials->source)
        error_set_help(error,
                       "give credentials: --registry-config FILE whose schema.registry.url is this "
                       "address, an entry in .netrc, or SCHEMA_REGISTRY_BASIC_AUTH_USER_INFO or "
                       "SCHEMA_REGISTRY_BEARER_TOKEN. Those variables serve the registry in "
                       "SCHEMA_REGISTRY_URL or, if that is not set, a run's only registry");
    else if (request->reply.status == HTTP_UNAUTHORIZED)
        error_set_help(error, "the registry rejects the credentials from %s; check them",
                       credentials->source);
    else
        error_set_help(error,
                       "the account from %s needs permission to read subjects and their "
                       "compatibility levels",
                       credentials->source);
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

bool fail_refused(const struct connection *connection, const struct http_request *request,
                  struct error *error)
{
    const struct reply *reply = &request->reply;
    struct arena scratch = {0};
    struct buffer text = {.arena = &scratch};
    buffer_printf(&text, "%s: the answer is HTTP %d%s", opening(&scratch, request), reply->status,
                  meaning_of(reply->status));
    int32_t code = reply_error_code(reply);
    if (code != 0 && code != reply->status)
        buffer_printf(&text, ", with error_code %d", code);
    if (is_web_page(reply))
        buffer_puts(&text, ", with an HTML page");
    if (request->tries > 1)
        buffer_printf(&text, ", after %d tries", request->tries);
    if (reply->retry_after > 0)
        buffer_printf(&text, "; it asks for a wait of %d s", reply->retry_after);
    error_set(error, "%s", buffer_text(&text));
    arena_free(&scratch);

    if (reply->status == HTTP_UNAUTHORIZED || reply->status == HTTP_FORBIDDEN)
        help_with_credentials(&connection->credentials, request, error);
    else if (reply_is_temporary(reply))
        error_set_help(error, "try again later, or raise max.retries in the file of "
                              "--registry-config");
    else
        error_set_help(error, "%s", CHECK_BASE);
    return false;
}

bool fail_unexpected(const struct http_request *request, const char *expected, struct error *error)
{
    struct arena scratch = {0};
    bool is_page = is_web_page(&request->reply);
    error_set(error, "%s: the reply is %s %s", opening(&scratch, request),
              is_page ? "an HTML page, not" : "cut short, or is not", expected);
    arena_free(&scratch);
    return FAIL_HELP(error, "%s%s", is_page ? "a proxy or a login page may be in the way; " : "",
                     CHECK_BASE);
}
