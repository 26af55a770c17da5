/* Which of a registry's subjects each local schema would be registered under. Results belong to
 * the registry's arena. */
#ifndef AVROLINT_PLAN_CLAIMS_H
#define AVROLINT_PLAN_CLAIMS_H

#include "origin/registry/registry.h"
#include "workspace/snapshot.h"

struct claim {
    const struct document *document;
    string_list subjects; /* its own, and then its tenants'. The registry may lack any of them */

    /* It is a shared type, or an earlier version in a series, and so may well have no subject. */
    bool is_optional;

    /* Nothing names its topic, so its namespace is tried. A subject then counts only if it holds a
     * type of the same name. */
    bool is_guess;

    string_list bases; /* what its subjects are called without a tenant, if there are tenants */
};

typedef VECTOR(struct claim) claim_list;

/* One for each document that is no library. It asks the registry only to find tenants. */
bool claims_find(struct registry *registry, const struct snapshot *snapshot, claim_list *claims,
                 struct error *error);

#endif
