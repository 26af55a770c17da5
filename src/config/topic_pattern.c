#include "config/config.h"

#include "os/os.h"

enum {
    LONGEST_PATTERN = 1000,
    MOST_REPETITIONS = 4096
};

static bool holds_once(const char *text, const char *mark)
{
    const char *first = strstr(text, mark);
    return first && !strstr(first + 1, mark);
}

const char *topic_template_flaw(const char *template)
{
    if (!holds_once(template, TOPIC_MARK))
        return "a path template holds {topic} once, as in \"schemas/{topic}/*.avsc\"";
    const char *mark = strstr(template, TOPIC_MARK);
    if (strstr(mark, "/../") || text_ends_with(mark, "/.."))
        return "a path template may have \"..\" only before {topic}";
    return NULL;
}

const char *tenant_pattern_flaw(const char *pattern)
{
    return holds_once(pattern, "{base}") && holds_once(pattern, "{tenant}")
               ? NULL
               : "a multitenant pattern holds {base} and {tenant} once each, as in {base}.{tenant}";
}

/* regcomp writes out each bounded repetition, so nested ones multiply until memory runs out. */
static bool repeats_too_often(const char *pattern)
{
    size_t product = 1;
    for (const char *at = pattern; *at && product <= MOST_REPETITIONS; at++) {
        if (is_one_of(*at, "*+?}") && is_one_of(at[1], "*+?{"))
            return true;
        size_t bound = 0;
        for (const char *digit = at + 1;
             *at == '{' && is_one_of(*digit, "0123456789,") && bound <= MOST_REPETITIONS; digit++)
            bound = *digit == ',' && digit[1] != '}' ? 0
                    : *digit == ','                  ? bound
                                                     : bound * 10 + (size_t)(*digit - '0');
        bool repeats_group = at > pattern && at[-1] == ')';
        if (bound > MOST_REPETITIONS)
            return true;
        product *= repeats_group && *at == '{' ? bound + 1 : repeats_group && *at == '+' ? 2 : 1;
    }
    return product > MOST_REPETITIONS;
}

/* Perl's classes would silently match a plain letter, and back-references can take for ever. */
static bool has_foreign_escape(const char *pattern)
{
    for (const char *at = pattern; (at = strchr(at, '\\')) && at[1]; at += 2)
        if (is_letter(at[1]) || is_digit(at[1]))
            return true;
    return false;
}

const struct topic_pattern *topic_pattern_compile(struct arena *arena, const char *text,
                                                  const char **flaw)
{
    *flaw = NULL;
    if (has_foreign_escape(text))
        *flaw = "it has no escapes like \\d or \\w; write [0-9] or [[:alnum:]_]";
    else if (strlen(text) > LONGEST_PATTERN || repeats_too_often(text))
        *flaw = "it is too long, or repeats a repetition";
    if (*flaw)
        return NULL;

    struct topic_pattern *pattern = NEW(arena, struct topic_pattern);
    pattern->text = text;
    pattern->regex = regex_compile(arena, text, flaw);
    return pattern->regex ? pattern : NULL;
}

bool topic_pattern_matches(const struct topic_pattern *pattern, const char *topic)
{
    return regex_matches(pattern->regex, topic);
}
