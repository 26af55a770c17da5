/* What to tell the user about a reply that is not the one we asked for. */
#ifndef AVROLINT_ORIGIN_REGISTRY_REFUSAL_H
#define AVROLINT_ORIGIN_REGISTRY_REFUSAL_H

#include "origin/registry/http.h"

enum {
    HTTP_OK = 200,
    HTTP_UNAUTHORIZED = 401,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_REQUEST_TIMEOUT = 408,
    HTTP_TOO_MANY_REQUESTS = 429,
    HTTP_SERVER_ERROR = 500
};

/* Whether the same request may succeed later. */
bool reply_is_temporary(const struct reply *reply);

bool reply_denies_access(const struct reply *reply);

/* Whether the registry knows the account, and only keeps this subject from it. */
bool reply_denies_subject(const struct reply *reply);

/* The `error_code` in a registry's own reply, or 0. */
int32_t reply_error_code(const struct reply *reply);

/* For a status other than 200. Returns false. */
bool fail_refused(const struct connection *connection, const struct http_request *request,
                  struct error *error);

/* For a body that is not what was `expected`, such as "a list of subjects". Returns false. */
bool fail_unexpected(const struct http_request *request, const char *expected, struct error *error);

#endif
