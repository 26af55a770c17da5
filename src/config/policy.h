/* All that governs one schema: its configuration, the overrides that match it, and the options. */
#ifndef AVROLINT_CONFIG_POLICY_H
#define AVROLINT_CONFIG_POLICY_H

#include "config/accepted.h"
#include "config/config.h"

/* What the command line says for every schema. All of it is optional. */
struct policy_options {
    const char *config; /* the file that governs all of them */
    const char *topic, *multitenant;
    struct terms terms;
    string_list select, ignore; /* valid names of rules and groups */
    string_list includes;       /* more places that define types */
    bool reads_all_libraries;   /* even if no schema needs one yet, since an edit may */
};

struct policy {
    const struct config *config;
    const struct policy_options *options;
    const struct envelope *envelope;
    string_list include_paths; /* the options' includes, as absolute paths */

    unsigned mode;                     /* the directions that are protected */
    client_set clients;                /* what reads the schema */
    int32_t transitive_days;           /* how far back versions are compared; 0 for the last only */
    VECTOR(const struct node *) rules; /* objects that give severities; later ones win */

    accepted_list accepted; /* every accepted file that applies */
    const char *root; /* the folder that --accept writes in, and that fingerprints start from */
};

typedef VECTOR(const struct override *) override_list;

/* Sets all that terms can say from the configuration, the overrides and the options. */
void policy_resolve(struct arena *arena, struct policy *policy, override_list overrides);

/* The member of "rules" that decides a rule's severity, or NULL. */
const struct node *policy_severity(const struct policy *policy, const char *rule,
                                   const char *group);

/* The entry that excuses it, in an accepted file of the examined schema or of the finding's own
 * file; else NULL. */
const struct acceptance *finding_acceptance(const struct finding *finding);

#endif
