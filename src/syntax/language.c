
#include "syntax/json/json.h"

static const char *const extensions[] = {
    [LANGUAGE_JSON] = ".avsc",
    [LANGUAGE_IDL] = ".avdl",
    [LANGUAGE_PROTOCOL] = ".avpr",
};

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && text_equal_caseless(dot, extension);
}

const char *schema_extension(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (has_extension(path, extensions[i]))
            return strrchr(path, '.');
    return NULL;
}

const char *import_keyword(enum language language)
{
    return language == LANGUAGE_IDL ? "idl" : language == LANGUAGE_JSON ? "schema" : "protocol";
}

bool looks_like_idl(const char *text)
{
    static const char *const words[] = {"@namespace", "protocol ", "namespace ", "schema ",
                                        "record ",    "enum ",     "import "};
    const char *start = skip_blanks(text);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (text_starts_with(start, words[i]))
            return true;
    return false;
}

enum language language_of(const char *path, struct bytes text)
{
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (has_extension(path, extensions[i]))
            return (enum language)i;
    if (!*path || has_extension(path, ".json"))
        return LANGUAGE_JSON;
    return looks_like_idl(text.data) || *skip_blanks(text.data) == '@' ? LANGUAGE_IDL
                                                                       : LANGUAGE_JSON;
}
