/* Asks the parser of the avro-c that this program is linked with. */
#ifndef AVROLINT_CLIENTS_AVRO_C_H
#define AVROLINT_CLIENTS_AVRO_C_H

#include "schema/schema.h"

enum avro_c_answer {
    AVRO_C_ACCEPTS,
    AVRO_C_REJECTS,
    AVRO_C_TOO_LARGE, /* it was not asked, because it might overflow the stack */
    AVRO_C_NOT_ASKED, /* the schema is invalid, which other rules report */
};

/* On a rejection, *complaint is the library's message, which belongs to the arena. */
enum avro_c_answer avro_c_ask(struct arena *arena, const struct schema *schema,
                              const char **complaint);

#endif
