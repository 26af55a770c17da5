#include "subject/series.h"

#include "config/platform.h"
#include "os/path.h"

#include <stdlib.h>

static const char SEPARATORS[] = "._-/";

int compare_numbers(const char *left, const char *right)
{
    while (is_digit(*left) && is_digit(*right)) {
        char *left_end;
        char *right_end;
        int order = compare_sizes(strtoul(left, &left_end, 10), strtoul(right, &right_end, 10));
        if (order != 0)
            return order;
        left = left_end + is_one_of(*left_end, "._");
        right = right_end + is_one_of(*right_end, "._");
    }
    return is_digit(*left) - is_digit(*right);
}

static const char *number_end(const char *number)
{
    while (is_digit(*number) || (is_one_of(*number, "._") && is_digit(number[1])))
        number++;
    return number;
}

/* Such as "1.2.0". A plain number could as well be a year, a tenant or a standard. */
static bool is_dotted_number(const char *text)
{
    return is_digit(*text) && memchr(text, '.', (size_t)(number_end(text) - text));
}

/* IPv4 and IPv6 are two things, and not two versions of one. */
static bool names_ip_version(const char *stem, const char *v)
{
    const char *end = v > stem && is_one_of(v[-1], "._-") ? v - 1 : v;
    if (end - stem < 2 || compare_caseless(end - 2, "ip", 2) != 0)
        return false;
    bool starts_word = end - 2 == stem || !is_letter(end[-3]) || (end[-2] == 'I' && end[-3] >= 'a');
    return starts_word && is_one_of(v[1], "46") && number_end(v + 1) == v + 2;
}

/* The digits of the version that starts at `at`, or NULL. A version is a "v" that starts a word, or
 * a capital one anywhere, and then a number; or a number that is the whole name of the file; or a
 * dotted number that is a folder's name or, after a hyphen, ends a name. */
static const char *number_at(const char *stem, const char *at)
{
    bool starts_name = at == stem || at[-1] == '/';
    if (starts_name && is_numbered_name(at))
        return at;
    if ((starts_name || at[-1] == '-') && is_dotted_number(at) &&
        (!*number_end(at) || *number_end(at) == '/'))
        return at;
    bool starts_word = at == stem || !is_letter(at[-1]);
    bool is_marked = (*at == 'V' || (*at == 'v' && starts_word)) && is_digit(at[1]);
    return is_marked && !names_ip_version(stem, at) ? at + 1 : NULL;
}

/* The stem without that version: where it stands, or wherever its number recurs. */
static const char *without(struct arena *arena, const char *stem, const char *version,
                           bool everywhere)
{
    struct buffer series = {.arena = arena};
    for (const char *at = stem; *at;) {
        const char *number = everywhere || at == version ? number_at(stem, at) : NULL;
        if (!number || compare_numbers(number, number_at(stem, version)) != 0) {
            buffer_putc(&series, *at++);
            continue;
        }
        at = number_end(number);
        bool starts_name = series.length == 0 || series.data[series.length - 1] == '/';
        if (starts_name && *at)
            at += is_one_of(*at, SEPARATORS);
        else if (series.length > 0 && is_one_of(series.data[series.length - 1], SEPARATORS))
            series.length--;
    }
    return buffer_text(&series);
}

struct numbering unnumbered(struct arena *arena, const char *path)
{
    return (struct numbering){arena_copy(arena, path, strlen(path) - strlen(path_extension(path))),
                              ""};
}

numbering_list numberings_of(struct arena *arena, const char *path)
{
    const char *stem = unnumbered(arena, path).series;
    numbering_list numberings = {0};
    for (const char *at = stem + strlen(stem); at > stem;) {
        const char *number = number_at(stem, --at);
        if (!number)
            continue;
        number = arena_copy(arena, number, (size_t)(number_end(number) - number));
        const char *here = without(arena, stem, at, false);
        const char *everywhere = without(arena, stem, at, true);
        PUSH(arena, &numberings, (struct numbering){here, number});
        if (!text_equal(here, everywhere))
            PUSH(arena, &numberings, (struct numbering){everywhere, number});
    }
    return numberings;
}

struct numbering series_place(struct arena *arena, const char *path)
{
    numbering_list numberings = numberings_of(arena, path);
    return numberings.count > 0 ? numberings.items[0] : unnumbered(arena, path);
}

struct numbering series_place_under(struct arena *arena, const char *top, const char *path)
{
    return series_place(arena, path_relative(arena, top, path));
}
