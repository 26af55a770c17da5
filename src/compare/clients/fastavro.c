/* Python's fastavro. */
#include "compare/clients/clients.h"

static const char tried[] = "fastavro 1.12.1";

/* It compares an alias as written, so a short one matches that name in every namespace. */
static bool names_match(const struct type *reader, const struct type *writer)
{
    const struct node *aliases = node_get(reader->json, "aliases");
    for (const struct node *alias = aliases ? aliases->first : NULL; alias; alias = alias->next)
        if (text_equal(alias->text, writer->name.full) ||
            text_equal(alias->text, writer->name.simple))
            return true;
    return text_equal(reader->name.simple, writer->name.simple);
}

static const struct resolver resolver = {.names_match = names_match, .chooses_by_name = true};

const struct client client_fastavro = {
    .name = "fastavro",
    .title = tried,
    .hazards =
        {
            [HAZARD_COMMENT] = tried,
            [HAZARD_SYMBOL] = tried,
            [HAZARD_EARLY_USE] = tried,
            [HAZARD_REDEFINITION] = tried,
            [HAZARD_WRAPPED_REFERENCE] = tried,
            [HAZARD_NO_NAMESPACE] = tried,
            [HAZARD_ENUM_DEFAULT] = tried,
            [HAZARD_DECIMAL] = tried,
            [HAZARD_DEFAULT_NOT_REAL] = tried,
            [HAZARD_NAME_MISMATCH] = tried,
            [HAZARD_DEFINITION_MOVED] = tried,
            [HAZARD_WRONG_BRANCH] = tried,
            [HAZARD_OTHER_BRANCH] = tried,
            [HAZARD_TOO_LARGE] = tried,
        },
    .resolver = &resolver,
};
