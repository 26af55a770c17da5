/* Finds where the clients that have a resolver of their own part ways with Avro Java. */
#ifndef AVROLINT_CLIENTS_READING_H
#define AVROLINT_CLIENTS_READING_H

#include "clients/client.h"

/* What Java cannot read either is left to its own rules. The result belongs to the comparison's
 * arena. */
change_sighting_list reading_hazards(struct comparison *comparison, client_set listed);

#endif
