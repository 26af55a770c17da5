/* The places that two versions have in common, whether or not anything changed there. A
 * comparison lists only what matters to Java's checker and decoder. */
#ifndef AVROLINT_CLIENTS_COUNTERPARTS_H
#define AVROLINT_CLIENTS_COUNTERPARTS_H

#include "compat/change.h"

/* Both are resolved. Where either is a union, so that they pair up, their branches follow. */
struct counterpart {
    const struct type *old_type, *new_type;
};

typedef VECTOR(struct counterpart) counterpart_list;

/* Each definition of the new version comes once. The result belongs to the comparison's arena. */
counterpart_list counterparts_of(struct comparison *comparison);

/* Whether a type of the file has that attribute. It spares most files the list. */
bool schema_has_attribute(const struct schema *schema, const char *key);

#endif
