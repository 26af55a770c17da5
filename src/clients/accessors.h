/* Finds the changes after which a consumer's code gets at another value, or another class of value,
 * than before. */
#ifndef AVROLINT_CLIENTS_ACCESSORS_H
#define AVROLINT_CLIENTS_ACCESSORS_H

#include "clients/client.h"

/* The result belongs to the comparison's arena. */
change_sighting_list accessor_hazards(struct comparison *comparison, client_set listed);

/* The class that Java builds from a string, or from each key of a map; NULL if it stays text. */
const char *java_parsed_class(const struct type *type);

/* The number in the name `memberN` that Spark gives to a branch of the union. */
size_t spark_member(const struct type *type, const struct type *branch);

#endif
