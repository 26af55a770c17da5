/* The defaults that Avro Java accepts and other clients do not. */
#ifndef AVROLINT_CLIENTS_DEFAULTS_H
#define AVROLINT_CLIENTS_DEFAULTS_H

#include "clients/client.h"

/* Judges `value`, which may be NULL, as if it were the field's default. Each hazard is sighted at
 * most once. The result belongs to the arena. */
sighting_list default_hazards(struct arena *arena, const struct field *field,
                              const struct node *value, client_set listed);

/* Those of the listed clients that would hand over this default in place of a stored null. */
client_set clients_replacing_null(const struct field *field, const struct node *value,
                                  client_set listed);

#endif
