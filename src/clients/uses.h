/* The uses of named types, in the order of a schema that needs no other file. */
#ifndef AVROLINT_CLIENTS_USES_H
#define AVROLINT_CLIENTS_USES_H

#include "schema/schema.h"

struct uses {
    struct table firsts; /* the uses at which such a schema has the definition */
    type_list recursive; /* the references by which a record holds itself */
};

struct uses uses_find(struct arena *arena, const struct type *root);

static inline bool use_is_first(const struct uses *uses, const struct type *use)
{
    return table_get_pair(&uses->firsts, use, NULL) != NULL;
}

#endif
