#include "syntax/idl/idl.h"

static const struct type_keyword type_keywords[] = {
    {"null", "null", NULL},
    {"boolean", "boolean", NULL},
    {"int", "int", NULL},
    {"long", "long", NULL},
    {"float", "float", NULL},
    {"double", "double", NULL},
    {"bytes", "bytes", NULL},
    {"string", "string", NULL},
    {"date", "int", "date"},
    {"time_ms", "int", "time-millis"},
    {"timestamp_ms", "long", "timestamp-millis"},
    {"local_timestamp_ms", "long", "local-timestamp-millis"},
    {"uuid", "string", "uuid"},
};

const struct type_keyword *type_keyword_named(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(type_keywords); i++)
        if (text_equal(type_keywords[i].word, word))
            return &type_keywords[i];
    return NULL;
}

const struct type_keyword *type_keyword_for(const char *primitive, const char *logical)
{
    for (size_t i = 0; i < COUNT_OF(type_keywords); i++)
        if (text_equal(type_keywords[i].primitive, primitive) &&
            text_equal(type_keywords[i].logical, logical))
            return &type_keywords[i];
    return NULL;
}

bool is_idl_keyword(const char *word)
{
    static const char *const others[] = {
        "protocol", "namespace", "import", "idl",  "schema", "enum",     "fixed",
        "error",    "record",    "array",  "map",  "union",  "false",    "decimal",
        "true",     "oneway",    "throws", "void", "NaN",    "Infinity", NULL,
    };
    return type_keyword_named(word) || text_is_among(word, others);
}
