/* The names that a file defines and needs: enough to find a type's users without keeping every
 * schema. An outline belongs to the arena that it was made in. */
#ifndef AVROLINT_WORKSPACE_OUTLINE_H
#define AVROLINT_WORKSPACE_OUTLINE_H

#include "schema/schema.h"

/* A name that the file uses and does not define. */
struct need {
    const char *name;
    const char *fallback; /* the name to try in the null namespace, or NULL */
};

struct outline {
    const char *root_name; /* of the root, or of a set's only event; else NULL */
    string_list defines;
    VECTOR(struct need) needs;
    string_list imports; /* their paths, as written */
    bool is_idl, is_type_set;
    bool is_broken; /* the text does not parse, so it may define more */
};

/* The types that are compared on their own: all of a set, and else the root. */
static inline string_list outline_offers(const struct outline *outline)
{
    if (outline->is_type_set || !outline->root_name)
        return outline->defines;
    return (string_list){.items = (const char **)&outline->root_name, .count = 1};
}

struct outline outline_of_schema(struct arena *arena, const struct schema *schema);

/* The same outline from the text alone, several times faster than through the parser. It returns
 * false for any text out of the ordinary, which the caller must then parse. A NUL follows the text.
 */
bool outline_skim(struct arena *arena, struct bytes text, struct outline *outline);

/* Adds a need, unless `seen`, which is in `scratch`, has it already. */
void outline_add_need(struct arena *arena, struct outline *outline, struct need need,
                      struct arena *scratch, struct table *seen);

#endif
