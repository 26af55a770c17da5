/* Reading versions by their numbers. For the files of this folder. */
#ifndef AVROLINT_ORIGIN_REGISTRY_VERSIONS_H
#define AVROLINT_ORIGIN_REGISTRY_VERSIONS_H

#include "origin/registry/registry.h"

typedef VECTOR(struct reference *) reference_list;

/* Sets the target of each reference, or leaves it NULL if the registry has no such version. No
 * version is asked for twice in a run. */
bool versions_fetch(struct registry *registry, const reference_list *wanted, bool includes_deleted,
                    struct error *error);

#endif
