/* The addresses of registries and of their versions. Results belong to the arena. */
#ifndef AVROLINT_ORIGIN_REGISTRY_ADDRESS_H
#define AVROLINT_ORIGIN_REGISTRY_ADDRESS_H

#include "base/error.h"

#include <stdint.h>

/* The version's number in `/versions/latest`. Registries take -1 for it too. */
enum {
    LATEST_VERSION = -1
};

/* Only `user_info` is secret; every other member may be shown. */
struct address {
    const char *user_info; /* "user:password", decoded; or NULL */
    const char *text;      /* as it was written, without the user info */
    const char *server;    /* "https://host:port", in lower case and without a default port */
    const char *base;      /* the server and the registry's path, without a final slash */
    const char *subject;   /* decoded; NULL unless the address names one version */
    int32_t version;
};

/* Whether it starts with http:// or https://. NULL does not. */
bool is_address(const char *text);

/* Takes BASE, or BASE/subjects/SUBJECT/versions/VERSION. An error never quotes the user info. */
bool address_parse(struct arena *arena, const char *text, struct address *address,
                   struct error *error);

/* These two take any http(s) address, such as the target of a redirect. */
const char *address_server(struct arena *arena, const char *text);
const char *address_without_user_info(struct arena *arena, const char *text);

/* Any text as one segment of an address's path, which is also a safe name for a file. */
const char *address_encode(struct arena *arena, const char *text);

/* BASE/subjects/SUBJECT/versions/VERSION. */
const char *address_of_version(struct arena *arena, const char *base, const char *subject,
                               int32_t version);

#endif
