/* The schema that a new topic starts with. Results belong to the arena. */
#ifndef AVROLINT_SETUP_EVENT_TEMPLATE_H
#define AVROLINT_SETUP_EVENT_TEMPLATE_H

#include "platform/envelope_usage.h"

struct event_request {
    const char *space;       /* the namespace, which also names the event */
    string_list event_types; /* the symbols of eventType, apart from UNKNOWN */
    const struct envelope *envelope;
    const struct envelope_usage *usage;
    bool fills_records;   /* some client cannot load a record without fields */
    bool suffixes_fields; /* generated code has its own use for a name such as `result` */
};

/* Reads "ADDED,UPDATED". Fails on a name that is no symbol, or that is too like another. */
bool event_types_parse(struct arena *arena, const char *list, string_list *event_types,
                       struct error *error);

/* The text of the schema's file. */
bool event_template(struct arena *arena, const struct event_request *request, struct bytes *text,
                    struct error *error);

#endif
