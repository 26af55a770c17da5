#include "base/glob.h"

#include "base/text.h"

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

static bool match(const char *pattern, const char *path, bool takes_folders)
{
    struct retry at = {pattern, path};
    struct retry star = {0};
    struct retry double_star = {0};
    while (*at.pattern || (*at.path && !(takes_folders && *at.path == '/'))) {
        if (text_starts_with(at.pattern, "**")) {
            at.pattern += at.pattern[2] == '/' ? 3 : 2;
            double_star = at;
            star.pattern = NULL;
        } else if (*at.pattern == '*') {
            at.pattern++;
            star = at;
        } else if (*at.pattern == '\\' && at.pattern[1] && at.pattern[1] == *at.path) {
            at = (struct retry){at.pattern + 2, at.path + 1};
        } else if (*at.pattern == *at.path || (*at.pattern == '?' && *at.path && *at.path != '/')) {
            at = (struct retry){at.pattern + 1, at.path + 1};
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
    for (size_t i = 0; i < patterns->count; i++)
        if (glob_covers(patterns->items[i], path))
            return true;
    return false;
}
