/* The registries that a run may connect to, and which credentials each of them gets. */
#ifndef AVROLINT_ORIGIN_REGISTRY_REGISTRIES_H
#define AVROLINT_ORIGIN_REGISTRY_REGISTRIES_H

#include "origin/registry/address.h"
#include "origin/registry/registry.h"

/* Start with {.arena = arena}, and set `config_paths` and `progress` before the first is opened. */
struct registries {
    struct arena *arena;
    string_list config_paths; /* of --registry-config */
    struct http_progress progress;
    VECTOR(struct address) addresses; /* on the command line */
    struct table opened;              /* struct registry, by its base */
};

/* If the argument is an address, or NAME=ADDRESS, notes the registry and moves the address's
 * credentials out of the argument. No later message or report can then show them. */
bool registries_take_argument(struct registries *registries, const char **argument,
                              struct error *error);

/* Makes no connection. Returns NULL if the address or the credentials cannot be used. */
struct registry *registries_open(struct registries *registries, const char *text,
                                 struct address *address, struct error *error);

#endif
