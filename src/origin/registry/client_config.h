/* The file of --registry-config: the properties of Confluent's Java client. It belongs to the
 * arena that it was read in. */
#ifndef AVROLINT_ORIGIN_REGISTRY_CLIENT_CONFIG_H
#define AVROLINT_ORIGIN_REGISTRY_CLIENT_CONFIG_H

#include "base/table.h"
#include "base/vector.h"
#include "origin/registry/address.h"
#include "origin/registry/connection.h"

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

#endif
