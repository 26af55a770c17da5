#include "base/base.h"

/* Where to resume if the rest of the pattern fails. Only the last star of each kind is ever
 * retried, so matching cannot take exponential time. */
struct retry {
    const char *pattern, *path;
};

static bool widen_star(struct retry *star)
{
    if (!star->pattern || *star->path == '\0' || *star->path == '/')
        return false;
    star->path++;
    return true;
}

static bool widen_double_star(struct retry *star)
{
    if (!star->pattern || *star->path == '\0')
        return false;
    const char *last = star->pattern[-1] == '/' ? strchr(star->path, '/') : star->path;
    if (last)
        star->path = last + 1;
    return last != NULL;
}

/* How many characters of the pattern match this one of the path; 0 if it does not match. */
static size_t match_character(const char *pattern, char character)
{
    if (*pattern == '\\' && pattern[1])
        return pattern[1] == character ? 2 : 0;
    if (*pattern == '?')
        return character && character != '/';
    return *pattern == character;
}

static bool match(const char *pattern, const char *path, bool takes_folders)
{
    struct retry at = {pattern, path};
    struct retry star = {0};
    struct retry double_star = {0};
    while (*at.pattern || (*at.path && !(takes_folders && *at.path == '/'))) {
        size_t matched = match_character(at.pattern, *at.path);
        if (text_starts_with(at.pattern, "**")) {
            at.pattern += at.pattern[2] == '/' ? 3 : 2;
            double_star = at;
            star.pattern = NULL;
        } else if (*at.pattern == '*') {
            at.pattern++;
            star = at;
        } else if (matched > 0) {
            at = (struct retry){at.pattern + matched, at.path + 1};
        } else if (widen_star(&star)) {
            at = star;
        } else if (widen_double_star(&double_star)) {
            at = double_star;
            star.pattern = NULL;
        } else {
            return false;
        }
    }
    return true;
}

bool glob_matches(const char *pattern, const char *path)
{
    return match(pattern, path, false);
}

bool glob_covers(const char *pattern, const char *path)
{
    return match(pattern, path, true);
}

bool globs_cover(const string_list *patterns, const char *path)
{
    FOR_EACH (const char *pattern, *patterns)
        if (glob_covers(pattern, path))
            return true;
    return false;
}
