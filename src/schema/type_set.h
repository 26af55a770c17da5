/* A protocol, or IDL without `schema`, is a set of named types and has no one root. */
#ifndef AVROLINT_SCHEMA_TYPE_SET_H
#define AVROLINT_SCHEMA_TYPE_SET_H

#include "schema/schema.h"

/* The records of a top-level array or of a set that nothing else in the file uses. */
type_list unused_records(struct arena *arena, const struct schema *schema);

/* The root, or a set's only unused record; NULL if a set has none or several. */
const struct type *sole_root(struct arena *arena, const struct schema *schema);

/* A set with one event, seen as the schema of that event's topic. Any other stays as it is. */
const struct schema *as_topic_schema(struct arena *arena, const struct schema *schema);

/* A set, seen as the schema of a topic that has all of its events. */
const struct schema *as_union_of_events(struct arena *arena, const struct schema *schema);

/* What to compare with what: olds.items[i] with news.items[i]. */
struct root_pairs {
    type_list olds, news;
    type_list gone; /* the old file's types that have no new version in sight */
};

/* Two schemas with roots give that one pair. If either is a set, types are paired by name, and
 * the records that nothing uses come first. */
struct root_pairs pair_roots(struct arena *arena, const struct schema *old_schema,
                             const struct schema *new_schema);

#endif
