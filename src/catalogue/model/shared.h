/* The types that are not just one topic's, and who uses each. */
#ifndef AVROLINT_CATALOGUE_MODEL_SHARED_H
#define AVROLINT_CATALOGUE_MODEL_SHARED_H

#include "catalogue/model/model.h"

/* Fills in the shared types of the environment at that index, once its topics are known. */
void shared_types_collect(struct catalogue *catalogue, size_t at);

/* NULL if the type is not shared. */
const struct shared_type *shared_type_find(struct arena *scratch,
                                           const struct environment *environment,
                                           const struct type *type);

#endif
