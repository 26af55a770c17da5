/* The meanings that Kafka Connect and Debezium give to numbers with the attribute "connect.name".
 */
#ifndef AVROLINT_CLIENTS_CONNECT_H
#define AVROLINT_CLIENTS_CONNECT_H

#include "schema/schema.h"

#define CONNECT_NAME "connect.name"

/* The logical type that stores its values in the same unit; `type` is NULL if there is none. */
struct logical connect_meaning(const struct type *type);

#endif
