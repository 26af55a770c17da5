#include "base/base.h"

static bool is_upper(char byte)
{
    return byte >= 'A' && byte <= 'Z';
}

static bool is_lower(char byte)
{
    return byte >= 'a' && byte <= 'z';
}

const char *casing_name(enum casing casing)
{
    static const char *const names[CASING_COUNT] = {"camelCase", "snake_case", "PascalCase",
                                                    "UPPER_SNAKE_CASE"};
    return names[casing];
}

static bool has_letter(const char *name, bool (*is_wanted)(char))
{
    while (*name && !is_wanted(*name))
        name++;
    return *name != '\0';
}

bool casing_fits(const char *name, enum casing casing)
{
    name += strspn(name, "_");
    if (casing == CASING_SNAKE || casing == CASING_UPPER_SNAKE)
        return !has_letter(name, casing == CASING_SNAKE ? is_upper : is_lower);
    return !strchr(name, '_') && !(casing == CASING_CAMEL ? is_upper(*name) : is_lower(*name));
}

/* In "parseHTTPReply", words start at `H` and at `R`. */
static bool starts_word(const char *name, const char *at)
{
    return at == name || is_one_of(at[-1], "_-") ||
           (is_upper(*at) && (is_lower(at[-1]) || is_lower(at[1])));
}

const char *casing_apply(struct arena *arena, const char *name, enum casing casing)
{
    bool has_underscores = casing == CASING_SNAKE || casing == CASING_UPPER_SNAKE;
    struct buffer text = {.arena = arena};
    for (const char *at = name; *at; at++) {
        if (is_one_of(*at, "_-"))
            continue;
        bool is_start = starts_word(name, at);
        if (is_start && has_underscores && text.length > 0)
            buffer_putc(&text, '_');
        bool wants_upper =
            casing == CASING_UPPER_SNAKE ||
            (is_start && (casing == CASING_PASCAL || (casing == CASING_CAMEL && text.length > 0)));
        char byte = *at;
        if (wants_upper && is_lower(byte))
            byte = (char)(byte - 'a' + 'A');
        else if (!wants_upper && is_upper(byte))
            byte = (char)(byte - 'A' + 'a');
        buffer_putc(&text, byte);
    }
    return buffer_text(&text);
}
