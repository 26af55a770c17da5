#include "store/registry/requests.h"

#include <string.h>

/* The values of `error_code` that all registries share. */
enum {
    SUBJECT_NOT_FOUND = 40401,
    VERSION_NOT_FOUND = 40402,
    SUBJECT_SOFT_DELETED = 40404,
    VERSION_SOFT_DELETED = 40406
};

bool registry_get(struct registry *registry, const http_request_list *requests, struct error *error)
{
    return http_get(registry->arena, &registry->connection, requests, registry->progress, error);
}

bool registry_get_one(struct registry *registry, const char *url, struct http_request **request,
                      struct error *error)
{
    *request = http_request_new(registry->arena, url);
    return registry_get(registry, &(http_request_list){.items = request, .count = 1}, error);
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
    const struct source *source =
        source_parse(registry->arena, request->url, "", request->reply.body, error);
    if (source && !source->is_invalid && node_is(source->root, kind))
        return source->root;
    fail_unexpected(request, expected, error);
    return NULL;
}

const char *answer_name(const struct node *node)
{
    const char *text = node_string(node);
    return text && *text && strlen(text) == node->length ? text : NULL;
}
