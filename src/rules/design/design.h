/* What the design rules are shown: a schema, and which parts of it are new. A design is cheap to
 * change only until it is released, so these rules speak of new parts. */
#ifndef AVROLINT_RULES_DESIGN_DESIGN_H
#define AVROLINT_RULES_DESIGN_DESIGN_H

#include "rules/support/reporter.h"

struct design {
    struct arena *arena;
    const struct schema *schema;
    type_list events;
    bool is_change;           /* false in `lint`, where nothing is new */
    const struct schema *old; /* NULL if the change adds the whole schema */
    struct table released;    /* the enums of a new file that were in another before */
    bool has_event_type_rule; /* the envelope's rule speaks of eventType's default */

    /* Worked out on first use: most schemas never need it. */
    bool knows_additions;
    struct table additions;
};

/* Whether the change adds this named type. */
bool is_new_type(struct design *design, const struct type *type);

/* Whether the change adds this named type, field or symbol's node; in `lint`, true of them all. */
bool is_under_review(struct design *design, const void *part);

/* Whether the platform prescribes this field, so that its author has no say in it. */
bool is_envelope_field(const struct reporter *reporter, const struct field *field);

#endif
