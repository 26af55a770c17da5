/* Confluent's schema registry. It runs Java's checker, and by default judges no defaults. */
#include "compare/clients/clients.h"

static const char on_old_avro[] = "Confluent's registry (7.9 to 8.1.0)";
static const char with_strict_names[] = "Confluent's registry (from 8.0.3 and 8.1.1)";

const struct client client_confluent = {
    .name = "confluent",
    .title = "Confluent's registry (7.9 and 8)",
    .hazards =
        {
            [HAZARD_TYPE_NAME] = with_strict_names,
            [HAZARD_NAMESPACE] = with_strict_names,
            [HAZARD_FIELD_NAME] = with_strict_names,
            [HAZARD_SYMBOL] = with_strict_names,
            [HAZARD_TYPE_ALIAS] = with_strict_names,
            [HAZARD_EARLY_USE] = on_old_avro,
            [HAZARD_REDEFINITION] = on_old_avro,
        },
};
