/* Many GET requests at once, with retries and redirects. */
#ifndef AVROLINT_ORIGIN_REGISTRY_HTTP_H
#define AVROLINT_ORIGIN_REGISTRY_HTTP_H

#include "origin/registry/curl.h"

struct http_request {
    const char *url;      /* that was asked for */
    const char *location; /* where the reply came from: `url`, unless that was redirected */
    bool is_foreign;      /* redirected to another server, so sent without credentials */
    bool is_guess;        /* it asks for a subject that may be another team's */
    int tries;
    struct reply reply;
};

typedef VECTOR(struct http_request *) http_request_list;

/* Whom to tell how far a long job has come. The last call has `done` equal to `total`, even after
 * a failure. A zeroed one tells nobody. */
struct http_progress {
    void (*update)(void *context, size_t done, size_t total);
    void *context;
};

struct http_request *http_request_new(struct arena *arena, const char *url);

/* Gives each request its reply, in the arena. No reply is a redirect, a 408, a 429 or a 5xx: those
 * are followed or tried again, and fail if they persist. A 401 or a 403 fails at once,
 * unless it only denies a guessed subject. */
bool http_get(struct arena *arena, const struct connection *connection,
              const http_request_list *requests, struct http_progress progress,
              struct error *error);

#endif
