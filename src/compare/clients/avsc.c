/* Node's avsc, with its default options. */
#include "compare/clients/clients.h"

static const char tried[] = "avsc 5.7.9";

bool is_javascript_property(const char *name)
{
    static const char *const properties[] = {"constructor",
                                             "hasOwnProperty",
                                             "isPrototypeOf",
                                             "propertyIsEnumerable",
                                             "toLocaleString",
                                             "toString",
                                             "valueOf",
                                             "__proto__",
                                             "__defineGetter__",
                                             "__defineSetter__",
                                             "__lookupGetter__",
                                             "__lookupSetter__",
                                             NULL};
    return text_is_among(name, properties);
}

static bool names_match(const struct type *reader, const struct type *writer)
{
    return text_equal(reader->name.full, writer->name.full) ||
           type_has_alias(reader, writer->name.full);
}

static const struct resolver resolver = {.names_match = names_match};

const struct client client_avsc = {
    .name = "avsc",
    .title = tried,
    .hazards =
        {
            [HAZARD_COMMENT] = tried,
            [HAZARD_TYPE_NAME] = tried,
            [HAZARD_NAMESPACE] = tried,
            [HAZARD_FIELD_NAME] = tried,
            [HAZARD_SYMBOL] = tried,
            [HAZARD_TYPE_ALIAS] = tried,
            [HAZARD_PRIMITIVE_NAME] = tried,
            [HAZARD_JAVASCRIPT_NAME] = tried,
            [HAZARD_EARLY_USE] = tried,
            [HAZARD_REDEFINITION] = tried,
            [HAZARD_WRAPPED_REFERENCE] = tried,
            [HAZARD_NO_NAMESPACE] = tried,
            [HAZARD_EMPTY_ENUM] = tried,
            [HAZARD_EMPTY_UNION] = tried,
            [HAZARD_ORDER_CASE] = tried,
            [HAZARD_ENUM_DEFAULT] = tried,
            [HAZARD_DEFAULT_LATER_BRANCH] = tried,
            [HAZARD_DEFAULT_QUOTED_NUMBER] = tried,
            [HAZARD_DEFAULT_HUGE_LONG] = tried,
            [HAZARD_DEFAULT_NOT_A_SYMBOL] = tried,
            [HAZARD_DEFAULT_WRONG_LENGTH] = tried,
            [HAZARD_NAME_MISMATCH] = tried,
            [HAZARD_JAVASCRIPT_FIELD] = tried,
            [HAZARD_OTHER_BRANCH] = tried,
            [HAZARD_TOO_LARGE] = tried,
        },
    .resolver = &resolver,
};
