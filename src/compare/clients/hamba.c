/* Go's hamba/avro, reading with the schema that SchemaCompatibility.Resolve makes. */
#include "compare/clients/clients.h"

static const char tried[] = "hamba/avro 2.31.0";

static bool names_match(const struct type *reader, const struct type *writer)
{
    return text_equal(reader->name.simple, writer->name.simple) ||
           type_has_alias(reader, writer->name.full);
}

static const struct resolver resolver = {.names_match = names_match};

const struct client client_hamba = {
    .name = "hamba",
    .title = tried,
    .hazards =
        {
            [HAZARD_COMMENT] = tried,
            [HAZARD_ENCODING] = tried,
            [HAZARD_TYPE_NAME] = tried,
            [HAZARD_NAMESPACE] = tried,
            [HAZARD_FIELD_NAME] = tried,
            [HAZARD_SYMBOL] = tried,
            [HAZARD_TYPE_ALIAS] = tried,
            [HAZARD_ODD_ALIAS] = tried,
            [HAZARD_EARLY_USE] = tried,
            [HAZARD_REDEFINITION] = tried,
            [HAZARD_NO_NAMESPACE] = tried,
            [HAZARD_EMPTY_ENUM] = tried,
            [HAZARD_ORDER_CASE] = tried,
            [HAZARD_TEXT_EXPECTED] = tried,
            [HAZARD_ENUM_DEFAULT] = tried,
            [HAZARD_DEFAULT_LATER_BRANCH] = tried,
            [HAZARD_DEFAULT_QUOTED_NUMBER] = tried,
            [HAZARD_DEFAULT_NOT_A_SYMBOL] = tried,
            [HAZARD_DEFAULT_NOT_BYTES] = tried,
            [HAZARD_BRANCHES_MERGE] = tried,
            [HAZARD_ENDLESS_RESOLUTION] = tried,
            [HAZARD_UNION_DEFAULT] = tried,
            [HAZARD_NULL_FIELD] = tried,
            [HAZARD_OTHER_BRANCH] = tried,
            [HAZARD_TOO_LARGE] = tried,
        },
    .resolver = &resolver,
};
