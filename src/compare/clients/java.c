/* Avro Java with generated classes. What keeps them from compiling is in java_code.c. */
#include "compare/clients/clients.h"

static const char tried[] = "Avro Java 1.12.1";

const struct client client_java = {
    .name = "java",
    .title = tried,
    .hazards =
        {
            [HAZARD_WRAPPED_REFERENCE] = "Avro Java 1.12.2",
            [HAZARD_GETTER_RENAMED] = tried,
            [HAZARD_STRING_CLASS] = tried,
            [HAZARD_PARSED_CLASS] = tried,
        },
};
