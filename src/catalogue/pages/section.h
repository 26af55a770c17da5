/* How a topic's page is divided: a section for each event schema, and one for the key. The search
 * index links into the same sections. Results belong to the arena. */
#ifndef AVROLINT_CATALOGUE_PAGES_SECTION_H
#define AVROLINT_CATALOGUE_PAGES_SECTION_H

#include "catalogue/model/model.h"

struct section {
    const struct entry *entry;
    const struct type *root;
    type_list types;     /* the named ones that it reaches */
    struct table labels; /* by type: its name, numbered if another file defines the same */
    const char *prefix;  /* of its anchors, since two sections may define one name */
    string_list tenants; /* whose topics have this very schema */
};

typedef VECTOR(struct section) section_list;

section_list sections_of(struct arena *arena, const struct listing *listing);

const char *type_anchor(struct arena *arena, const struct section *section,
                        const struct type *type);
const char *field_anchor(struct arena *arena, const struct section *section,
                         const struct field *field);

/* On the page of shared types: of the field, or of the type itself if that is NULL. */
const char *shared_anchor(struct arena *arena, const struct shared_type *shared,
                          const struct field *field);

/* The doc of a named type, or NULL. */
const char *type_doc(const struct type *type);

#endif
