/* How a registry is asked. Nothing outside this folder needs it. */
#ifndef AVROLINT_STORE_REGISTRY_REQUESTS_H
#define AVROLINT_STORE_REGISTRY_REQUESTS_H

#include "store/registry/registry.h"

/* ---- Asking a registry, and making sense of its JSON. For the files of this folder. */

bool registry_get(struct registry *registry, const http_request_list *requests,
                  struct error *error);
bool registry_get_one(struct registry *registry, const char *url, struct http_request **request,
                      struct error *error);

/* Whether the registry itself says that it has no such subject or version. Any other 404 comes of
 * a wrong address. */
bool answer_is_absent(const struct http_request *request);

/* The JSON of a reply with the status 200, if it is of this kind. `expected` names it for the
 * error, as in "a list of subjects". */
const struct node *answer_json(const struct registry *registry, const struct http_request *request,
                               enum node_kind kind, const char *expected, struct error *error);

/* A string that is neither empty nor holds a NUL, or NULL. */
const char *answer_name(const struct node *node);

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

/* ---- What curl is told to do. It reads this on its standard input, where no other user sees it.
 */

/* For each address, curl writes the reply's headers, its body, and a last line: this mark, the
 * status, a space, and the target of a redirect. No JSON text can hold the mark. */
#define END_OF_REPLY "\036end of reply\036"

struct bytes curl_config(struct arena *arena, const struct connection *connection,
                         const string_list *urls);

/* ---- Java's .properties files, in which Kafka's clients are configured. */

/* The values by their keys, in the arena. Any text is a valid file. As in Kafka, a value has no
 * blanks around it. */
struct table properties_parse(struct arena *arena, const char *text);

/* ---- What to tell the user about a reply that is not the one we asked for. */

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

/* ---- Reading versions by their numbers. For the files of this folder. */

typedef VECTOR(struct reference *) reference_list;

/* Sets the target of each reference, or leaves it NULL if the registry has no such version. No
 * version is asked for twice in a run. */
bool versions_fetch(struct registry *registry, const reference_list *wanted, bool includes_deleted,
                    struct error *error);

#endif
