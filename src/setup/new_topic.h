/* Makes a new topic's schema, and checks it among the repository's others. It writes no file. */
#ifndef AVROLINT_SETUP_NEW_TOPIC_H
#define AVROLINT_SETUP_NEW_TOPIC_H

#include "workspace/workspace.h"

struct topic_request {
    const char *topic;
    const char *event_types; /* "ADDED,UPDATED" */
    const char *file;        /* as the user named it; NULL for the usual place */
};

/* It belongs to the run's arena. */
struct new_topic {
    const struct document *document;
    bool path_names_topic; /* else later runs cannot tell the schema's topic */
};

/* Fails unless the schema would pass --strict. */
bool new_topic_make(struct workspace *workspace, struct topic_request request,
                    struct new_topic *made, struct error *error);

#endif
