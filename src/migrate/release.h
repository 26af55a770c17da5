/* One version of a schema, with the files that define its shared types. */
#ifndef AVROLINT_MIGRATE_RELEASE_H
#define AVROLINT_MIGRATE_RELEASE_H

#include "schema/schema.h"

struct release {
    VECTOR(const struct schema *) files; /* the schema's own comes first */
    struct table types;                  /* of all files, by full name */
};

/* The release borrows the schema, which must be linked. */
void release_add(struct arena *arena, struct release *release, const struct schema *file);

/* The files of `model` with other JSON, one text for each. NULL if a text passes a limit, or if a
 * file is IDL and that cannot say it. */
const struct release *release_parse(struct arena *arena, const struct release *model,
                                    const string_list *texts, struct error *error);

const struct type *release_root(const struct release *release);
const struct type *release_type(const struct release *release, const char *full_name);

/* Like type_resolve, but a type that its file defines twice is always its first definition. */
const struct type *first_definition(const struct type *type);

#endif
