/* What the catalogue knows: a grid of topics by environments. Surveying fills it, and the pages
 * only read it. All of it belongs to the run's arena. */
#ifndef AVROLINT_CATALOGUE_MODEL_MODEL_H
#define AVROLINT_CATALOGUE_MODEL_MODEL_H

#include "diff/difference.h"
#include "origin/origin.h"
#include "workspace/pairing.h"

/* One file of one environment. */
struct entry {
    const struct file *file;
    const struct policy *policy;
    const struct document *document; /* NULL if the file holds no schema */
    const struct schema *schema;     /* NULL if the file holds none */
    const char *topic;               /* as the platform knows it, tenant included; or NULL */
    const char *tenant;
    const char *dormant_topic; /* the topic that it would have, if no other schema used it */
    bool goes_by_name;         /* topics are not in use, so its full name stands in for one */
    bool is_key;
    bool has_events;      /* in the eyes of the rules, which know no keys or bare references */
    bool is_usable;       /* Avro would accept it, and every type that it uses */
    type_list events;     /* what it publishes; empty if it only defines shared types */
    uint64_t digest;      /* of all that it says and uses, whatever its layout */
    finding_list reasons; /* why it is not listed; empty if it is */
    const char *anchor;   /* on the page of the schemas that are not listed */
    const char *bundle;   /* the file that holds it with all its types, or NULL */
    const char *why_no_bundle;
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

/* One change to a schema. A topic's tenants that get the same change share it. */
struct update {
    enum effect effect;
    const struct entry *before, *after; /* either may be NULL */
    version_list olds;                  /* all that `after` is compared with */
    string_list files;
    difference_list differences;
    finding_list findings;
    string_list reaches; /* for a file that is no topic's: the topics that it changes */

    /* The way around a break in this very file, as `migrate` words it. */
    const char *plan;
    bool lacks_plan; /* it has such a break, but so have too many others */
};

typedef VECTOR(struct update *) update_list;

/* One topic in one environment. */
struct listing {
    entry_list entries; /* keys come last */
    const char *page;   /* NULL if none of them is listed */

    /* What promoting it to the next environment would do. */
    enum effect effect;
    update_list updates;
};

/* A multitenant topic is one topic, under its base name. */
struct topic {
    const char *name, *slug;
    struct listing *listings; /* one for each environment */
    bool goes_by_name;        /* it is only a schema's full name */
};

typedef VECTOR(struct topic *) topic_list;

/* A topic, or a schema that is not listed. */
struct user {
    const char *name, *link;
    bool is_listed;
};

/* A named type that stands in a file of its own, that other files use, or that several topics each
 * have a copy of. */
struct shared_type {
    const struct type *type;
    const char *label; /* its full name, numbered if another has the same */
    size_t copies;     /* how many more files define it alike */
    const char *dormant_topic;
    VECTOR(struct user) users;
};

/* How many rows of the index are topics, and how many are schemas that go by their names. */
struct census {
    size_t topics, schemas;
};

struct environment {
    const char *name, *slug;
    const char *origin;  /* "origin/main (3f2a91c)", or a folder's name */
    struct origin *tree; /* NULL for a registry */
    const char *commit;  /* NULL unless it is a revision */
    struct side side;
    entry_list entries, unlisted;
    struct census listed;

    VECTOR(struct shared_type *) shared;
    struct table shared_by_key;
    const char *types_page; /* NULL without shared types */

    /* Its promotion to the next environment; the last one has none. */
    const char *promotion_page;
    size_t effects[EFFECT_COUNT]; /* how many topics get each */
    update_list
        other_updates;   /* to shared types, and to the files that have no topic; the worst first */
    unsigned modes;      /* a bit for each mode that a comparison was made in */
    size_t accepted;     /* findings that someone has accepted as deliberate */
    string_list notices; /* what the verdict does not cover */
};

struct catalogue {
    struct arena *arena;
    VECTOR(struct environment *) environments; /* in the order in which schemas are promoted */
    topic_list topics;                         /* by name */
    const char *payload_name;                  /* of the envelope's field that takes any type */
    struct census listed;
    size_t unlisted;
};

static inline bool entry_is_listed(const struct entry *entry)
{
    return entry->reasons.count == 0;
}

#endif
