/* Which of a topic's schemas differ between two environments, and which replaces which. */
#ifndef AVROLINT_CATALOGUE_MODEL_UPDATE_H
#define AVROLINT_CATALOGUE_MODEL_UPDATE_H

#include "catalogue/model/model.h"

/* Gives `listing` the updates that it would bring to `next`, as yet unjudged. */
void updates_find(struct arena *arena, struct listing *listing, const struct listing *next);

#endif
