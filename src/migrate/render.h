/* Turns a draft into JSON text. Nothing outside this folder needs it. */
#ifndef AVROLINT_MIGRATE_RENDER_H
#define AVROLINT_MIGRATE_RENDER_H

#include "migrate/draft.h"

/* The target's files with the draft's edits, and the text of what it keeps from the current
 * release. The pending fields are left as they are. */
const struct release *render_draft(struct draft *draft, struct error *error);

/* Settles the pending fields of a rendered draft, and replaces each default that the step's types
 * no longer allow. */
const struct release *render_defaults(struct draft *draft, const struct release *rendered,
                                      struct error *error);

#endif
