/* What the catalogue knows: a grid of topics by environments. Surveying fills it, and the pages
 * only read it. All of it belongs to the run's arena. */
#ifndef AVROLINT_CATALOGUE_MODEL_MODEL_H
#define AVROLINT_CATALOGUE_MODEL_MODEL_H

#include "diff/difference.h"
#include "workspace/pairing.h"

/* One file of one environment. */
struct entry {
    const struct file *file;
    const struct policy *policy;
    const struct document *document; /* NULL if the file holds no schema */
    const struct schema *schema;     /* NULL if the file holds none */
    const char *topic;               /* as the platform knows it, tenant included; or NULL */
    const char *tenant;
    bool is_key;
    bool has_events;      /* in the eyes of the rules, which know no keys or bare references */
    bool is_usable;       /* Avro would accept it, and every type that it uses */
    type_list events;     /* what it publishes; empty if it only defines shared types */
    uint64_t digest;      /* of all that it says and uses, whatever its layout */
    finding_list reasons; /* why it is not listed; empty if it is */
    const char *anchor;   /* on the page of the schemas that are not listed */
};

typedef VECTOR(struct entry *) entry_list;

/* What promoting would do, from the least to the most alarming. */
enum effect {
    EFFECT_NONE,
    EFFECT_ADDED,
    EFFECT_CHANGED,
    EFFECT_REMOVED,
    EFFECT_WARNING,
    EFFECT_BREAKING,
    EFFECT_INVALID,
    EFFECT_COUNT,
};

/* One change to a topic's schemas. Tenants that get the same change share it. */
struct update {
    enum effect effect;
    const struct entry *before, *after; /* either may be NULL */
    version_list olds;                  /* all that `after` is compared with */
    string_list files;
    difference_list differences;
    finding_list findings;
};

/* One topic in one environment. */
struct listing {
    entry_list entries; /* keys come last */
    const char *page;   /* NULL if none of them is listed */

    /* What promoting it to the next environment would do. */
    enum effect effect;
    VECTOR(struct update *) updates;
};

/* A multitenant topic is one topic, under its base name. */
struct topic {
    const char *name, *slug;
    struct listing *listings; /* one for each environment */
};

typedef VECTOR(struct topic *) topic_list;

/* A named type that stands in a file of its own, or that other files use. */
struct shared_type {
    const struct type *type;
    const char *anchor;
    topic_list users;
};

struct environment {
    const char *name, *slug;
    const char *origin; /* "origin/main (3f2a91c)", or a folder's name */
    struct side side;
    entry_list entries, unlisted;
    size_t listed_topics;

    VECTOR(struct shared_type *) shared;
    struct table shared_by_key;
    const char *types_page; /* NULL without shared types */

    /* Its promotion to the next environment; the last one has none. */
    const char *promotion_page;
    size_t effects[EFFECT_COUNT]; /* how many topics get each */
    size_t uncompared;            /* schemas that differ, but have no topic to be paired by */
    unsigned modes;               /* a bit for each mode that a comparison was made in */
    size_t accepted;              /* findings that someone has accepted as deliberate */
};

struct catalogue {
    struct arena *arena;
    VECTOR(struct environment *) environments; /* in the order in which schemas are promoted */
    topic_list topics;                         /* by name */
    const char *payload_name;                  /* of the envelope's field that takes any type */
    size_t listed_topics, unlisted;
};

static inline bool entry_is_listed(const struct entry *entry)
{
    return entry->reasons.count == 0;
}

#endif
