/* Which field of a record's current release each field of the target comes from. Nothing outside
 * this folder needs it. */
#ifndef AVROLINT_MIGRATE_MATCH_H
#define AVROLINT_MIGRATE_MATCH_H

#include "schema/schema.h"

struct field_match {
    const struct field *source; /* the same field, perhaps under another name; or NULL */
    bool is_mere_resemblance;   /* the source may be unrelated, so no alias must join the two */
};

/* One for each field of the target. No field is the source of two. */
struct field_match *match_fields(struct arena *arena, const struct type *current,
                                 const struct type *target);

#endif
