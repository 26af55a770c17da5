/* Spark SQL, which turns a schema into a table's columns and writes them to Parquet. */
#include "compare/clients/clients.h"

static const char tried[] = "Spark 4.1.2";

const struct client client_spark = {
    .name = "spark",
    .title = tried,
    .hazards =
        {
            [HAZARD_CASE_TWINS] = tried,
            [HAZARD_RECURSION] = tried,
            [HAZARD_EMPTY_RECORD] = tried,
            [HAZARD_BRANCH_MOVED] = tried,
        },
};
