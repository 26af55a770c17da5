/* Which shared types a repository's events use in the envelope, so that a new event uses the same
 * ones and does not define copies. */
#ifndef AVROLINT_PLATFORM_ENVELOPE_USAGE_H
#define AVROLINT_PLATFORM_ENVELOPE_USAGE_H

#include "platform/envelope.h"

/* Start with the arena and the envelope. It borrows the shared types, but not the events. */
struct envelope_usage {
    struct arena *arena;
    const struct envelope *envelope;
    struct table favourites; /* by the envelope's field: the shared type that is used most */
    struct table counts;     /* by the envelope's field and a shared type */
};

/* Whether the event has every field of the envelope, with a type that it allows. */
bool envelope_is_met(const struct envelope *envelope, const struct type *event);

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

#endif
