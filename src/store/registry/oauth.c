/* OAuth's client credentials grant (RFC 6749, section 4.4), as Confluent's Java client makes it. */
#include "store/registry/requests.h"

/* The issuer's own words are not shown, since they could repeat the secret. These codes can be. */
static const char *const ERROR_CODES[] = {
    "invalid_request",        "invalid_client", "invalid_grant", "unauthorized_client",
    "unsupported_grant_type", "invalid_scope",  "access_denied", NULL};

void oauth_sign_in(struct registry *registry)
{
    struct arena *arena = registry->arena;
    struct credentials *credentials = &registry->connection->credentials;
    struct issuer issuer = credentials->issuer;
    /* It shares the route to the network with the registry, and none of its secrets. */
    struct connection connection = *registry->connection;
    connection.credentials = (struct credentials){
        .user_info = arena_printf(arena, "%s:%s", issuer.client_id, issuer.client_secret)};
    connection.form =
        arena_printf(arena, "grant_type=client_credentials%s%s", issuer.scope ? "&scope=" : "",
                     issuer.scope ? address_encode(arena, issuer.scope) : "");
    struct http_request *request = NEW(arena, struct http_request);
    request->url = request->location = address_without_user_info(arena, issuer.url);
    http_send(registry, &connection, &request, 1);

    const struct reply *reply = &request->reply;
    const char *token = answer_name(node_get(reply->json, "access_token"));
    if (reply->status == HTTP_OK && token && !strpbrk(token, "\r\n")) {
        credentials->token = token;
        return;
    }
    const char *code = node_get_string(reply->json, "error");
    RUN_FAIL(registry->run, "the issuer %s gives no token: the answer is HTTP %d%s", request->url,
             reply->status,
             code && text_is_among(code, ERROR_CODES) ? arena_printf(arena, " (%s)", code) : "");
    RUN_HELP(registry->run, "%s in %s",
             reply->redirect
                 ? "the secret follows no redirect; name the issuer's own token endpoint"
                 : "check the token endpoint, the client's id and secret, and the scope",
             credentials->source);
}
