/* Which schemas differ between two environments. They are paired as `check` pairs. */
#ifndef AVROLINT_CATALOGUE_MODEL_UPDATE_H
#define AVROLINT_CATALOGUE_MODEL_UPDATE_H

#include "analysis/plan.h"
#include "catalogue/model/stages.h"

/* The plan that `check` would have, if the environment at that index replaced the next one. Each
 * topic's listing there gets an update, as yet unjudged, for each schema that may differ. */
bool updates_find(struct catalogue *catalogue, size_t at, struct stages *stages, struct plan *plan,
                  struct error *error);

/* Whether the update's schema says the same as before, whatever its layout. */
bool update_is_idle(const struct update *update);

/* Adds a judged update to a list, or else its file to an equal one that another tenant has. */
void updates_add(struct arena *arena, update_list *updates, struct update *update);

#endif
