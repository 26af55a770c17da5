/* How a registry is asked. Nothing outside this folder needs it. */
#ifndef AVROLINT_STORE_REGISTRY_REQUESTS_H
#define AVROLINT_STORE_REGISTRY_REQUESTS_H

#include "store/registry/registry.h"

/* ---- The file of --registry-config: the properties of Confluent's Java client. It belongs to the
 * arena that it was read in. */

struct client_config {
    struct arena *arena;
    const char *name;
    struct table properties;
    VECTOR(struct address) addresses; /* the registry's, and those that it fails over to */
};

bool client_config_read(struct arena *arena, const char *path, struct client_config *config,
                        struct error *error);

/* Sets in the connection what the file says. Fails on a setting that cannot be honoured. */
bool client_config_apply(const struct client_config *config, struct connection *connection,
                         struct error *error);

/* ---- One run of the program curl, which asks for some addresses in turn over one connection. */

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

/* Reads what curl has written. It does not block if the process has output ready. */
void curl_receive(struct curl *curl);

/* Takes the next reply, into the arena, if all of it has been received. */
bool curl_take_reply(struct curl *curl, struct arena *arena, struct reply *reply);

/* After curl_take_reply has found no reply: whether one can still come. If not, the error says why
 * `url`, the first address without a reply, got none. */
bool curl_check(const struct curl *curl, const char *url, struct error *error);

/* Ends curl if it still runs, and leaves the struct zeroed. */
void curl_stop(struct curl *curl);

/* ---- Many requests at once, with retries and redirects. */

enum {
    HTTP_OK = 200,
    HTTP_UNAUTHORIZED = 401,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_REQUEST_TIMEOUT = 408,
    HTTP_TOO_MANY_REQUESTS = 429,
    HTTP_SERVER_ERROR = 500,
    HTTP_NOT_IMPLEMENTED = 501
};

struct http_request {
    const char *url;      /* that was asked for */
    const char *location; /* where the reply came from: `url`, unless that was redirected */
    bool is_foreign;      /* redirected to another server, so sent without credentials */
    bool may_be_denied;   /* a 403 is an answer to it, and no failure */
    int tries;
    struct reply reply;
};

struct http_request *http_request_new(struct arena *arena, const char *url);

/* Gives each request its reply, in the arena. A temporary refusal is tried again, and fails if it
 * persists. Unless the connection posts a form, redirects are followed and a denial fails. */
bool http_send(struct arena *arena, const struct connection *connection,
               const http_request_list *requests, struct http_progress progress,
               struct error *error);

/* Asks the connection's issuer for a token, and puts it in the connection. */
bool oauth_sign_in(struct arena *arena, struct connection *connection, struct error *error);

/* ---- Making sense of a reply. */

/* The values of `error_code` that all registries share. */
enum {
    SUBJECT_NOT_FOUND = 40401,
    VERSION_NOT_FOUND = 40402,
    SUBJECT_SOFT_DELETED = 40404,
    VERSION_SOFT_DELETED = 40406
};

/* Whether the same request may succeed later. */
bool reply_is_temporary(const struct reply *reply);

/* The first byte of the body that is no blank. */
char reply_first_byte(const struct reply *reply);

/* NULL if the body is not JSON. */
const struct node *reply_json(struct arena *arena, const struct reply *reply);

/* The `error_code` in a registry's own reply, or 0. */
int32_t reply_error_code(const struct reply *reply);

/* Whether the registry itself says that it has no such subject or version. Any other 404 comes of
 * a wrong address. */
bool answer_is_absent(const struct http_request *request);

/* The JSON of a reply with the status 200, if it is of this kind. `expected` names it for the
 * error, as in "a list of subjects". */
const struct node *answer_json(const struct registry *registry, const struct http_request *request,
                               enum node_kind kind, const char *expected, struct error *error);

/* A string that is neither empty nor holds a NUL, or NULL. */
const char *answer_name(const struct node *node);

/* For a status other than 200. Returns false. */
bool fail_refused(const struct connection *connection, const struct http_request *request,
                  struct error *error);

/* For a body that is not what was `expected`. Returns false. */
bool fail_unexpected(const struct http_request *request, const char *expected, struct error *error);

/* ---- Asking a registry. An address is requested once in a run, and asking again gives the same
 * request. So a job asks for all that it needs, awaits the replies, and asks again to read them. */

PRINTF_LIKE(3, 4)
const struct http_request *registry_ask(struct registry *registry, bool may_be_denied,
                                        const char *format, ...);
bool registry_await(struct registry *registry, struct error *error);

/* A subject's settings, or those that it inherits. They are NULL if the registry has none. */
const struct http_request *ask_settings(struct registry *registry, const char *subject);
bool parse_settings(const struct registry *registry, const struct http_request *request,
                    const struct node **settings, struct error *error);

#define APICURIO_PATH "/apis/ccompat/"

/* Where Apicurio's own interface has the subjects; NULL for another registry. */
const char *apicurio_artifacts(const struct registry *registry);

/* The subject in the context of the other, unless it names its own. */
const char *subject_in_context_of(struct arena *arena, const char *other, const char *subject);

#endif
