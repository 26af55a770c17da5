/* What several rules need to know about the field that tells events apart. */
#ifndef AVROLINT_RULES_SUPPORT_EVENT_TYPE_H
#define AVROLINT_RULES_SUPPORT_EVENT_TYPE_H

#include "compat/change.h"

#define EVENT_TYPE_FIELD "eventType"

/* Whether it is a top-level field of that name that holds an enum. */
bool is_event_type(const struct field *field);

/* The enum of a record's field of that name; NULL for any other type, or if there is none. */
const struct type *event_types_of(const struct type *event);

/* UNKNOWN and its like, in English or Spanish. */
bool is_placeholder_symbol(const char *symbol);

bool makes_real_event_type_default(const struct change *change);
bool mends_event_type_default(const struct change *change);

#endif
