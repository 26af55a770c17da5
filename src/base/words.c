/* The words that names are made of. */
#include "base/base.h"

/* ---- Casing. */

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

/* ---- Spelling. */

/* Longer words are never compared, which bounds the cost of a comparison. */
enum {
    LONGEST_WORD = 64
};

struct word {
    char letters[LONGEST_WORD];
    size_t length;
    uint32_t alphabet; /* roughly, a bit for each letter that it has */
};

static bool fold(const char *text, struct word *word)
{
    size_t length = 0;
    uint32_t alphabet = 0;
    for (char byte; (byte = *text) && length < LONGEST_WORD; text++) {
        if (is_letter(byte))
            byte |= 'a' - 'A';
        else if (byte == '_' || byte == '-' || byte == ' ')
            continue;
        word->letters[length++] = byte;
        alphabet |= UINT32_C(1) << (byte & 31);
    }
    word->length = length;
    word->alphabet = alphabet;
    return !*text;
}

static size_t smaller(size_t left, size_t right)
{
    return left < right ? left : right;
}

/* Insertions, deletions, replacements and swaps of neighbours each count one. */
static size_t edit_distance(const struct word *from, const struct word *to)
{
    size_t rows[3][LONGEST_WORD + 1] = {{0}};
    for (size_t j = 0; j <= to->length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= from->length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        row[0] = i;
        for (size_t j = 1; j <= to->length; j++) {
            size_t replace = above[j - 1] + (from->letters[i - 1] != to->letters[j - 1]);
            row[j] = smaller(replace, smaller(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && from->letters[i - 1] == to->letters[j - 2] &&
                from->letters[i - 2] == to->letters[j - 1])
                row[j] = smaller(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[from->length % 3][to->length];
}

/* SIZE_MAX if the words differ by more than a typing mistake. */
static size_t slips_between(const char *word, const char *meant)
{
    struct word typed;
    struct word wanted;
    if (!fold(word, &typed) || !fold(meant, &wanted))
        return SIZE_MAX;

    size_t allowed = wanted.length < 3 ? 0 : wanted.length < 7 ? 1 : 2;
    if (typed.length + allowed < wanted.length || wanted.length + allowed < typed.length)
        return SIZE_MAX;
    /* Each slip loses at most one letter, which rules out most words without the distance. */
    uint32_t lost = wanted.alphabet & ~typed.alphabet;
    for (size_t i = 0; i < allowed; i++)
        lost &= lost - 1;
    size_t distance = lost ? SIZE_MAX : edit_distance(&typed, &wanted);
    return distance <= allowed ? distance : SIZE_MAX;
}

void suggestion_offer(struct suggestion *suggestion, const char *candidate)
{
    size_t distance = slips_between(suggestion->word, candidate);
    if (distance < (suggestion->best ? suggestion->distance : SIZE_MAX)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

const char *suggest_among(const char *word, const char *const *words)
{
    struct suggestion suggestion = {.word = word};
    for (; *words; words++)
        suggestion_offer(&suggestion, *words);
    return suggestion.best;
}

bool is_near_miss(const char *word, const char *meant)
{
    return slips_between(word, meant) != SIZE_MAX;
}

bool is_same_word(const char *left, const char *right)
{
    return slips_between(left, right) == 0;
}

const char *nearest_among(const char *word, const char *const *words)
{
    const char *nearest = *words;
    size_t least = SIZE_MAX;
    struct word typed;
    struct word known;
    for (fold(word, &typed); *words; words++) {
        size_t distance = fold(*words, &known) ? edit_distance(&typed, &known) : SIZE_MAX;
        if (distance < least) {
            nearest = *words;
            least = distance;
        }
    }
    return nearest;
}
