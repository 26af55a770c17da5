/* Java's .properties files, in which Kafka's clients are configured. */
#ifndef AVROLINT_ORIGIN_REGISTRY_PROPERTIES_H
#define AVROLINT_ORIGIN_REGISTRY_PROPERTIES_H

#include "base/table.h"

/* The values by their keys, in the arena. Any text is a valid file. As in Kafka, a value has no
 * blanks around it. */
struct table properties_parse(struct arena *arena, const char *text);

#endif
