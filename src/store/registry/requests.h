/* How a registry is asked. Nothing outside this folder needs it. */
#ifndef AVROLINT_STORE_REGISTRY_REQUESTS_H
#define AVROLINT_STORE_REGISTRY_REQUESTS_H

#include "store/registry/registry.h"

/* ---- Addresses. */

/* Takes BASE, or BASE/subjects/SUBJECT/versions/VERSION. An error never quotes the user info. */
bool address_parse(struct arena *arena, const char *text, struct address *address,
                   struct error *error);

/* "https://host:port", in lower case and without a default port. */
const char *address_server(struct arena *arena, const char *text);
const char *address_without_user_info(struct arena *arena, const char *text);
const char *address_context(struct arena *arena, const char *base);

/* Any text as one segment of an address's path, which is also a safe name for a file. */
const char *address_encode(struct arena *arena, const char *text);

/* ---- How to reach one server: who we are, whom we trust, and how long we wait. */

/* Who gives an OAuth token. The client's secret goes to `url` and nowhere else. */
struct issuer {
    const char *url; /* NULL if there is none */
    const char *client_id, *client_secret, *scope;
};

/* These go to the registry's own server and nowhere else. Each may be NULL. */
struct credentials {
    const char *user_info; /* "user:password" */
    const char *token;
    struct issuer issuer;                /* to ask for the token */
    const char *cluster, *identity_pool; /* Confluent Cloud wants them beside a token */
    const char *source;                  /* of the user or the token, for messages */
    bool may_use_netrc;                  /* if there is neither */

    const char *certificate_file, *key_file, *key_password;
    bool is_pkcs12; /* the certificate's file, which is otherwise PEM */
};

struct connection {
    struct credentials credentials;
    const char *ca_file; /* NULL for the system's authorities */
    const char *proxy;   /* NULL leaves it to curl's environment variables */
    const char *form;    /* to POST; NULL for a GET */
    int32_t connect_timeout_ms, reply_timeout_ms;
    int32_t retries, first_wait_ms, longest_wait_ms;
};

/* Sets in the registry's connection what the file of --registry-config that is for it says. Fails
 * on a setting that cannot be honoured. */
void client_config_apply(struct registry *registry);

/* Asks the connection's issuer for a token, and puts it in the connection. */
void oauth_sign_in(struct registry *registry);

/* ---- Requests and replies. */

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

/* The values of `error_code` that all registries share. */
enum {
    SUBJECT_NOT_FOUND = 40401,
    VERSION_NOT_FOUND = 40402,
    SUBJECT_SOFT_DELETED = 40404,
    VERSION_SOFT_DELETED = 40406
};

struct reply {
    int status;
    const char *redirect;    /* an absolute address, or NULL */
    int32_t retry_after;     /* in seconds; 0 if the server does not say */
    char first_byte;         /* of the body, after any blanks */
    const struct node *json; /* NULL if the body is not JSON */
    int32_t error_code;      /* in a registry's own reply; else 0 */
};

struct http_request {
    const char *url;      /* that was asked for */
    const char *location; /* where the reply came from: `url`, unless that was redirected */
    bool is_foreign;      /* redirected to another server, so sent without credentials */
    bool may_be_denied;   /* a 403 is an answer to it, and no failure */
    int tries, redirects;
    struct reply reply;
};

/* An address is requested once in a run, and asking again gives the same request. So a job asks for
 * all that it needs, and asks again to read each reply. The first that it awaits sends them all. */
PRINTF_LIKE(3, 4)
const struct http_request *registry_ask(struct registry *registry, bool may_be_denied,
                                        const char *format, ...);
const struct reply *registry_await(struct registry *registry, const struct http_request *request);

/* Gives each request its reply. A temporary refusal is tried again, and fails if it persists.
 * Unless the connection posts a form, redirects are followed and a denial fails. */
void http_send(struct registry *registry, const struct connection *connection,
               struct http_request *const *requests, size_t count);

/* ---- One run of the program curl, which asks for some addresses in turn over one connection. */

/* It starts zeroed. */
struct curl {
    struct process process; /* its id is 0 once it has ended */
    struct arena arena;
    struct buffer output; /* what it wrote, from the start of the first reply not yet taken */
    size_t scanned;       /* so much of the output is known to hold no end of a reply */
    int status;           /* with which it ended */
    const char *complaint;
};

void curl_start(struct curl *curl, struct registry *registry, const struct connection *connection,
                string_list urls);

/* Reads what curl has written. It does not block if the process has output ready. */
void curl_receive(struct curl *curl);

/* Takes the next reply, into the arena, if all of it has been received. */
bool curl_take_reply(struct curl *curl, struct arena *arena, struct reply *reply);

/* After curl_take_reply has found no reply to `url`: fails if none can still come. */
void curl_check(const struct curl *curl, struct registry *registry, const char *url);

/* Ends curl if it still runs, and leaves the struct zeroed. */
void curl_stop(struct curl *curl);

/* ---- Making sense of a reply. */

/* Whether the same request may succeed later. */
bool reply_is_temporary(const struct reply *reply);

/* Whether the registry itself says that it has no such subject or version. Any other 404 comes of
 * a wrong address. */
bool reply_is_absent(const struct reply *reply);

/* Awaits the reply, which must have the status 200 and JSON of this kind. `expected` names that for
 * the error, as in "a list of subjects". On failure, the result is empty. */
const struct node *answer_json(struct registry *registry, const struct http_request *request,
                               enum node_kind kind, const char *expected);

/* A string that is neither empty nor holds a NUL, or NULL. */
const char *answer_name(const struct node *node);

/* For a status other than 200, and for a body that is not what was expected. */
void fail_refused(struct registry *registry, const struct http_request *request);
void fail_unexpected(struct registry *registry, const struct http_request *request,
                     const char *expected);

/* ---- What registries have besides versions. */

/* A subject's settings, or those that it inherits. They are NULL if the registry has none. */
const struct http_request *ask_settings(struct registry *registry, const char *subject);
const struct node *read_settings(struct registry *registry, const char *subject);

#define APICURIO_PATH "/apis/ccompat/"

/* Where Apicurio's own interface has the subjects; NULL for another registry. */
const char *apicurio_artifacts(const struct registry *registry);

/* The subject in the context of the other, unless it names its own. */
const char *subject_in_context_of(struct arena *arena, const char *other, const char *subject);

#endif
