/* Which of a registry's subjects each local schema may be registered under. Results belong to the
 * registry's arena. */
#ifndef AVROLINT_CHECK_CLAIMS_H
#define AVROLINT_CHECK_CLAIMS_H

#include "store/document.h"
#include "store/registry/registry.h"

/* Why a subject is asked for. Unless it is certain, it counts only if it holds the same type. */
enum lead_basis {
    LEAD_CERTAIN,    /* it is the subject of the schema's event or key */
    LEAD_NEIGHBOUR,  /* the schema has that topic, but may be only a part of the topic's event */
    LEAD_FROM_TYPES, /* only a type's name or namespace suggests it */
};

/* A subject to ask for. The registry may lack it. */
struct lead {
    const char *subject;
    enum lead_basis basis;
    const char *base; /* what it is called without a tenant; NULL if there are no tenants */
    size_t event;     /* which of the file's events or keys it is for, from 1; 0 for a mere part */
};

typedef VECTOR(struct lead) lead_list;

enum claim_role {
    CLAIM_PUBLISHED,  /* an event or a key, which should have a subject */
    CLAIM_SHARED,     /* it defines types for others, and may well have none */
    CLAIM_EARLIER,    /* a later version in its series has taken over a subject */
    CLAIM_INCIDENTAL, /* it is generated from IDL, is the envelope, or defines nothing */
    CLAIM_ROLE_COUNT
};

struct claim {
    const struct document *document;
    enum claim_role role;
    lead_list leads; /* its own, and then its tenants' */
    size_t event_count;
    string_list strays; /* subjects of other tenants, which may be its own or another schema's */

    struct table roots; /* the full names of its root, of its branches, or of a set's types */
    bool is_union;
};

typedef VECTOR(struct claim) claim_list;

/* One for each document that is no library. It asks the registry only to find tenants, and to learn
 * whether a ".v2" in a path is part of a topic's name. */
bool claims_find(struct registry *registry, const struct snapshot *snapshot, claim_list *claims,
                 struct error *error);

/* Whether a registered schema has a type at its top that the claim's schema has there too. */
bool claim_shares_root(const struct claim *claim, const struct schema *registered);

#endif
