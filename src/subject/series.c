/* Finds the version numbers in a path. */
#include "subject/subject.h"

#include "os/path.h"

#include <stdlib.h>

static const char SEPARATORS[] = "._-/";

int compare_numbers(const char *left, const char *right)
{
    while (is_digit(*left) && is_digit(*right)) {
        char *left_end;
        char *right_end;
        int order = compare_sizes(strtoull(left, &left_end, 10), strtoull(right, &right_end, 10));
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
    return (*at == 'V' || (*at == 'v' && starts_word)) && is_digit(at[1]) ? at + 1 : NULL;
}

struct numbering numbering_of(struct arena *arena, const char *path)
{
    const char *stem = arena_copy(arena, path, strlen(path) - strlen(path_extension(path)));
    struct buffer series = {.arena = arena};
    struct buffer numbers = {.arena = arena};
    for (const char *at = stem; *at;) {
        const char *number = number_at(stem, at);
        if (!number) {
            buffer_putc(&series, *at++);
            continue;
        }
        at = number_end(number);
        buffer_puts(&numbers, numbers.length > 0 ? "." : "");
        buffer_append(&numbers, number, (size_t)(at - number));
        /* One separator goes with the number, so that a file without any is in the series too. */
        bool starts_name = series.length == 0 || series.data[series.length - 1] == '/';
        if (starts_name && *at)
            at += is_one_of(*at, SEPARATORS);
        else if (series.length > 0 && is_one_of(series.data[series.length - 1], SEPARATORS))
            series.length--;
    }
    return (struct numbering){buffer_text(&series), buffer_text(&numbers)};
}
