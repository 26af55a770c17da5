/* Finds what keeps the listed clients from loading a schema. */
#ifndef AVROLINT_CLIENTS_LOADING_H
#define AVROLINT_CLIENTS_LOADING_H

#include "clients/client.h"

/* Looks only at this file's text. The result belongs to the arena. */
sighting_list loading_hazards(struct arena *arena, const struct schema *schema, client_set listed);

/* Where the first comment of a JSON text starts, or NULL. */
const char *first_comment(struct bytes text);

/* Only ASCII letters change. The result belongs to the arena. */
const char *in_small_letters(struct arena *arena, const char *text);

#endif
