/* The fields that every event must have, described by an Avro record. It belongs to the arena of
 * the schema that it was made from. */
#ifndef AVROLINT_PLATFORM_ENVELOPE_H
#define AVROLINT_PLATFORM_ENVELOPE_H

#include "schema/attribute.h"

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

/* A record without fields stands for any type. */
bool envelope_takes_anything(const struct field *wanted);

/* The first top-level field that takes any type, or NULL; and its name, or else "payload". */
const struct field *envelope_payload(const struct envelope *envelope);
const char *envelope_payload_name(const struct envelope *envelope);

/* The envelope's field that stands where this field of an event is written, or NULL. */
const struct field *envelope_field_for(const struct envelope *envelope, const struct field *field);

#endif
