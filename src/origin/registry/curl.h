/* One run of the program curl, which asks for some addresses in turn over one connection. */
#ifndef AVROLINT_ORIGIN_REGISTRY_CURL_H
#define AVROLINT_ORIGIN_REGISTRY_CURL_H

#include "base/error.h"
#include "base/process.h"
#include "base/vector.h"
#include "origin/registry/connection.h"

struct reply {
    int status;
    struct bytes body;    /* a NUL follows it */
    const char *redirect; /* an absolute address, or NULL */
    int32_t retry_after;  /* in seconds; 0 if the server does not say */
};

struct curl {
    struct process process; /* its id is 0 once it has ended */
    struct arena arena;
    struct buffer output; /* what it wrote, from the start of the first reply not yet taken */
    size_t scanned;       /* so much of the output is known to hold no end of a reply */
    int status;           /* with which it ended */
    const char *complaint;
};

bool curl_start(struct curl *curl, const struct connection *connection, const string_list *urls,
                struct error *error);

/* Reads what curl has written. It does not block if `process.output` is ready. */
void curl_receive(struct curl *curl);

/* Takes the next reply, into the arena, if all of it has been received. */
bool curl_take_reply(struct curl *curl, struct arena *arena, struct reply *reply);

/* After curl_take_reply has found no reply: whether one can still come. If not, the error says why
 * `url`, the first address without a reply, got none. */
bool curl_check(const struct curl *curl, const char *url, struct error *error);

/* Ends curl if it still runs, and leaves the struct zeroed. */
void curl_stop(struct curl *curl);

#endif
