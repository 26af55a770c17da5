/* Which of a file's types are events, and of which topic. Results belong to the arena. */
#ifndef AVROLINT_ANALYSIS_EVENTS_H
#define AVROLINT_ANALYSIS_EVENTS_H

#include "rules/rule.h"
#include "workspace/snapshot.h"

typedef VECTOR(struct event) event_list;

/* None for a key or a shared type. The version is judged by `policy`, which need not be its own.
 * `is_new` and `siblings` are left for the caller. */
event_list events_of(struct arena *arena, const struct policy *policy, struct version version,
                     const struct schema *schema);

/* The base names of a snapshot's topics, by all but their last part. */
struct table topic_families(struct arena *arena, const struct snapshot *snapshot);
string_list topic_siblings(struct arena *arena, const struct table *families, const char *base);

#endif
