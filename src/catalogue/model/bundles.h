/* Each listed schema as one file that needs no other, as `avrolint bundle` prints it. Shared types
 * get none: a chain of them would cost its square. */
#ifndef AVROLINT_CATALOGUE_MODEL_BUNDLES_H
#define AVROLINT_CATALOGUE_MODEL_BUNDLES_H

#include "catalogue/model/model.h"

/* Gives a bundle's name, or the reason for none, to the first of each topic's equal schemas in the
 * environment at that index. The texts are not kept, since together they can be huge. */
void bundles_name(struct catalogue *catalogue, size_t at);

bool bundle_write(struct buffer *out, const struct entry *entry, struct error *error);

#endif
