/* Sorts the entries of all environments into topics, a multitenant one under its base name. */
#ifndef AVROLINT_CATALOGUE_MODEL_TOPICS_H
#define AVROLINT_CATALOGUE_MODEL_TOPICS_H

#include "catalogue/model/model.h"

void topics_gather(struct catalogue *catalogue);

/* "3 topics", "1 schema", or "3 topics and 1 schema". */
const char *census_text(struct arena *arena, struct census census);

#endif
