/* Where a new topic's schema goes. */
#ifndef AVROLINT_SETUP_EVENT_PATH_H
#define AVROLINT_SETUP_EVENT_PATH_H

#include "config/config.h"

/* The absolute path that "topics.paths" gives the topic; without that key, TOPIC-value.avsc in
 * `folder`. NULL if the templates' wildcards leave the path open. */
const char *event_path(struct arena *arena, const struct config *config, const char *folder,
                       const char *topic);

#endif
