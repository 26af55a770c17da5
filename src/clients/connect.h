/* The meanings that Kafka Connect and Debezium give to numbers with the attribute "connect.name".
 */
#ifndef AVROLINT_CLIENTS_CONNECT_H
#define AVROLINT_CLIENTS_CONNECT_H

#include "schema/schema.h"

#define CONNECT_NAME "connect.name"

/* The type's own logical type, or else the one that stores values in the unit that its
 * "connect.name" stands for. The result's `type` is NULL if there is neither. */
struct logical type_meaning(const struct type *type);

#endif
