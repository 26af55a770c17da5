/* The event platform's conventions: the envelope, topics and file names. */
#ifndef AVROLINT_CONFIG_PLATFORM_H
#define AVROLINT_CONFIG_PLATFORM_H

#include "config/config.h"
#include "schema/describe.h"

/* ---- The fields that every event must have, described by an Avro record. It belongs to the arena
 * of the schema that it was made from. */

struct envelope {
    const struct type *record;
    struct table alternatives; /* by field: the types of its "alsoAccepts", as a type_list */
};

/* The text of the platform's envelope. */
extern const char builtin_envelope[];

bool envelope_from_schema(const struct schema *schema, struct envelope *envelope,
                          struct error *error);

/* Whether an event may give this type to that field of the envelope. A record's own fields are not
 * looked at. */
bool envelope_allows(const struct envelope *envelope, const struct field *wanted,
                     const struct type *type);

/* The same in words. */
const char *envelope_describe(struct arena *arena, const struct envelope *envelope,
                              const struct field *wanted);

/* How many of the envelope's top-level fields the event has no field of that name for. */
size_t envelope_count_missing(const struct envelope *envelope, const struct type *event);

/* A record without fields stands for any type. */
bool envelope_takes_anything(const struct field *wanted);

/* The first top-level field that takes any type, or NULL; and its name, or else "payload". */
const struct field *envelope_payload(const struct envelope *envelope);
const char *envelope_payload_name(const struct envelope *envelope);

/* The envelope's field that stands where this field of an event is written, or NULL. */
const struct field *envelope_field_for(const struct envelope *envelope, const struct field *field);

/* ---- Which shared types a repository's events use in the envelope, so that a new event uses the
 * same ones and does not define copies. */

/* Start with the arena and the envelope. It borrows the shared types, but not the events. */
struct envelope_usage {
    struct arena *arena;
    const struct envelope *envelope;
    struct table favourites; /* by the envelope's field: the shared type that is used most */
    struct table counts;     /* by the envelope's field and a shared type */
};

/* Counts the types that this event takes from other files. */
void envelope_usage_add_event(struct envelope_usage *usage, const struct type *event);

/* For when no event is in sight: offers a shared record to each field that it would fit. */
void envelope_usage_offer(struct envelope_usage *usage, const struct type *shared);

/* The shared type for a field of the envelope, or NULL. */
const struct type *envelope_usage_type(const struct envelope_usage *usage,
                                       const struct field *wanted);

/* The JSON of the field's type with that shared type in it, or NULL. */
const char *envelope_usage_json(struct arena *arena, const struct envelope_usage *usage,
                                const struct field *wanted);

/* ---- What a file's name says about it. */

/* Whether a search takes the file for a schema. */
bool is_schema_path(const char *path);

/* Whether IDL may import a file of that name. */
bool is_importable(const char *path);

/* Whether a name without its extension is only a version's number, as "2" and "1.1" are. */
bool is_numbered_name(const char *stem);

/* ---- Which topic a schema is published to. Results belong to the arena. */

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
    bool is_by_pattern;   /* "topics.paths" gives it, maybe to the types beside an event too */
    bool is_by_namespace;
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
