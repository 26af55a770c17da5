/* Which of a topic's schemas differ between two environments. They are paired as `check` pairs. */
#ifndef AVROLINT_CATALOGUE_MODEL_UPDATE_H
#define AVROLINT_CATALOGUE_MODEL_UPDATE_H

#include "catalogue/model/model.h"

/* Gives each topic's listing at that index the updates that it would bring to the next environment,
 * as yet unjudged. */
void updates_find(struct catalogue *catalogue, size_t at);

#endif
