/* Which topic a schema is published to. Results belong to the arena. */
#ifndef AVROLINT_PLATFORM_TOPIC_H
#define AVROLINT_PLATFORM_TOPIC_H

#include "config/config.h"

/* What is known about a schema, in falling order of authority. Any but the path may be NULL. */
struct topic_clues {
    const char *option;
    const char *subject;
    const char *path;
    const char *full_name;
};

struct topic_source {
    const char *name;     /* NULL if nothing tells */
    const char *named_by; /* "--topic", "the file's name", ... */
    bool is_declared;     /* said of this very schema, which is therefore an event's */
    bool is_key;
    bool is_by_folder; /* only its folder makes it a key, so it may be just a part of one */

    /* The name with the ".v2" that the path gives it, or NULL. The path cannot tell whether that
     * numbers the schema or the topic. */
    const char *versioned_name;
};

struct topic_source topic_find(struct arena *arena, const struct config *config,
                               struct topic_clues clues);

/* A subject may start with its context, as in ":.pro:acua.event.cuenta-value". */
const char *subject_without_context(const char *subject);

/* One reading of a topic's name as a tenant's. */
struct tenancy {
    const char *base, *tenant;
};
typedef VECTOR(struct tenancy) tenancy_list;

/* The readings under `pattern`, or else under the configured patterns and tenants. */
tenancy_list topic_tenancies(struct arena *arena, const struct config *config, const char *pattern,
                             const char *topic);

/* The reading that fits an event's namespace, which may be NULL; else the first. It has no tenant
 * if the topic is a base name. */
struct tenancy topic_tenancy(struct arena *arena, const struct config *config, const char *pattern,
                             const char *topic, const char *space);

#endif
