/* Sets each field of the envelope beside an event's. */
#ifndef AVROLINT_RULES_SUPPORT_ENVELOPE_WALK_H
#define AVROLINT_RULES_SUPPORT_ENVELOPE_WALK_H

#include "rules/rule.h"

struct envelope_slot {
    const struct event *event;
    const struct field *wanted; /* the envelope's */
    const char *path;
    const struct type *record; /* the event's record that should have it */
    const struct field *field; /* NULL if it does not */
};

typedef void slot_check(struct reporter *reporter, const struct envelope_slot *slot);

/* A record's fields are visited only if the event has that record. */
void walk_envelope(struct reporter *reporter, const struct event *event, slot_check *check);

PRINTF_LIKE(3, 4)
void report_slot(struct reporter *reporter, const struct envelope_slot *slot, const char *format,
                 ...);

#endif
