/* Sorts the entries of all environments into topics, a multitenant one under its base name. */
#ifndef AVROLINT_CATALOGUE_MODEL_TOPICS_H
#define AVROLINT_CATALOGUE_MODEL_TOPICS_H

#include "catalogue/model/model.h"

void topics_gather(struct catalogue *catalogue);

#endif
