/* How to reach one registry: who we are, whom we trust, and how long we wait. */
#ifndef AVROLINT_ORIGIN_REGISTRY_CONNECTION_H
#define AVROLINT_ORIGIN_REGISTRY_CONNECTION_H

#include <stdbool.h>
#include <stdint.h>

/* These go to the registry's own server and nowhere else. Each may be NULL. */
struct credentials {
    const char *user_info; /* "user:password" */
    const char *token;
    const char *cluster, *identity_pool; /* Confluent Cloud wants them beside a token */
    const char *source;                  /* of the user or the token, for messages */
    bool may_use_netrc;                  /* if there is neither */

    const char *certificate_file, *key_file, *key_password;
    bool is_pkcs12; /* the certificate's file, which is otherwise PEM */
};

struct connection {
    const char *server; /* as in struct address */
    struct credentials credentials;
    const char *ca_file; /* NULL for the system's authorities */
    const char *proxy;   /* NULL leaves it to curl's environment variables */
    int32_t connect_timeout_ms, reply_timeout_ms;
    int32_t retries, first_wait_ms, longest_wait_ms;
};

#endif
