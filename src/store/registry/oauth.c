/* OAuth's client credentials grant (RFC 6749, section 4.4), as Confluent's Java client makes it. */
#include "store/registry/requests.h"

/* The issuer's own words are not shown, since they could repeat the secret. These codes can be. */
static const char *const ERROR_CODES[] = {
    "invalid_request",        "invalid_client", "invalid_grant", "unauthorized_client",
    "unsupported_grant_type", "invalid_scope",  "access_denied", NULL};

/* It shares the route to the network with the registry's connection, and none of its secrets. */
static struct connection issuer_connection(struct arena *arena, const struct connection *registry)
{
    const struct issuer *issuer = &registry->credentials.issuer;
    struct connection connection = *registry;
    connection.server = address_server(arena, issuer->url);
    connection.credentials = (struct credentials){
        .user_info = arena_printf(arena, "%s:%s", issuer->client_id, issuer->client_secret)};
    connection.form =
        arena_printf(arena, "grant_type=client_credentials%s%s", issuer->scope ? "&scope=" : "",
                     issuer->scope ? address_encode(arena, issuer->scope) : "");
    return connection;
}

bool oauth_sign_in(struct arena *arena, struct connection *connection, struct error *error)
{
    struct credentials *credentials = &connection->credentials;
    struct connection issuer = issuer_connection(arena, connection);
    struct http_request *request =
        http_request_new(arena, address_without_user_info(arena, credentials->issuer.url));
    if (!http_send(arena, &issuer, &(http_request_list){.items = &request, .count = 1},
                   (struct http_progress){0}, error))
        return false;

    const struct node *answer = reply_json(arena, &request->reply);
    const char *token = answer_name(node_get(answer, "access_token"));
    if (request->reply.status == HTTP_OK && token && !strpbrk(token, "\r\n")) {
        credentials->token = token;
        return true;
    }
    const char *code = node_get_string(answer, "error");
    error_set(error, "the issuer %s gives no token: the answer is HTTP %d%s", request->url,
              request->reply.status,
              code && text_is_among(code, ERROR_CODES) ? arena_printf(arena, " (%s)", code) : "");
    if (request->reply.redirect)
        return FAIL_HELP(error,
                         "the secret follows no redirect; name the issuer's own token "
                         "endpoint in %s",
                         credentials->source);
    return FAIL_HELP(error,
                     "check the token endpoint, the client's id and secret, and the scope "
                     "in %s",
                     credentials->source);
}
