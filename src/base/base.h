/* Memory, containers and text: what any program needs, and nothing about Avro. */
#ifndef AVROLINT_BASE_BASE_H
#define AVROLINT_BASE_BASE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* ---- Memory with one lifetime: all that an arena hands out is released together by arena_free.
 * A zeroed arena is ready for use. Allocation never returns NULL. */

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_alloc_array(arena, count, sizeof(type)))

/* A new object like another; and one with these initializers, as in
 * NEW_WITH(arena, struct job, .kind = kind). */
#define NEW_COPY(arena, type, ...)                                                                 \
    ((type *)memcpy(arena_reserve(arena, sizeof(type)), __VA_ARGS__, sizeof(type)))
#define NEW_WITH(arena, type, ...) NEW_COPY(arena, type, &(type){__VA_ARGS__})

struct arena {
    struct arena_block *blocks;
    struct arena_cleanup *cleanups;
    struct arena_block *current; /* the one that `next` points into */
    char *next;
    size_t room;
    size_t total;
};

/* The program supplies this, since only it knows how to end. */
_Noreturn void out_of_memory(void);

/* os/ supplies this: memory for `free`, which the kernel may map in one step and not in hundreds.
 */
enum {
    HUGE_PAGE = 2 << 20
};
void *allocate_huge_page(void);

void *arena_reserve_in_new_block(struct arena *arena, size_t size);

static inline size_t arena_rounded(size_t size)
{
    return (size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
}

/* Memory that the caller fills, so that pages which it never uses are never touched. */
static inline void *arena_reserve(struct arena *arena, size_t size)
{
    /* The room is rounded, so what fits unrounded fits rounded too. */
    if (size >= arena->room)
        return arena_reserve_in_new_block(arena, size);
    char *bytes = arena->next;
    arena->next += arena_rounded(size);
    arena->room -= arena_rounded(size);
    return bytes;
}

/* Zeroed memory. */
static inline void *arena_alloc(struct arena *arena, size_t size)
{
    return memset(arena_reserve(arena, size), 0, size);
}

void *arena_alloc_array(struct arena *arena, size_t count, size_t size);

/* Copies end with a NUL. arena_strdup maps NULL to NULL. */
char *arena_copy(struct arena *arena, const char *bytes, size_t length);
char *arena_strdup(struct arena *arena, const char *text);
PRINTF_LIKE(2, 3) char *arena_printf(struct arena *arena, const char *format, ...);
PRINTF_LIKE(2, 0) char *arena_vprintf(struct arena *arena, const char *format, va_list arguments);

/* Has arena_free call `release` first, for something that holds more than the arena's memory. */
void arena_on_free(struct arena *arena, void (*release)(void *), void *resource);

/* Leaves the arena empty and usable. */
void arena_free(struct arena *arena);

/* The same, for an arena that is about to be filled again. It keeps one block, which malloc might
 * hand back to the kernel only to fetch it anew, so arena_free must still follow in the end. */
void arena_clear(struct arena *arena);

/* ---- Why a job could not be done. A function that takes a struct error fills it when it returns
 * false or NULL. */

struct error {
    char message[2048];
    char help[1024]; /* what mends it; may be empty */
};

PRINTF_LIKE(2, 3) void error_set(struct error *error, const char *format, ...);
PRINTF_LIKE(2, 3) void error_set_help(struct error *error, const char *format, ...);

/* For `return FAIL(error, "...")`. As macros, they let static analysis see the result. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
#define FAIL_HELP(error, ...) (error_set_help(error, __VA_ARGS__), false)

/* ---- Typed arrays that grow in an arena. A zeroed vector is empty. */

#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* The value must not itself push to the vector. */
#define PUSH(arena, vector, ...)                                                                   \
    ((vector)->items = vector_room(arena, (vector)->items, (vector)->count, &(vector)->capacity,   \
                                   sizeof *(vector)->items),                                       \
     (vector)->items[(vector)->count] = (__VA_ARGS__), (void)(vector)->count++)

/* Loops in which `break` and `continue` work as usual, and the vector may grow:
 *     FOR_EACH (const char *name, names)         gives each item,
 *     FOR_EACH_AT (struct job *job, plan->jobs)  gives its address. */
#define FOR_EACH(declaration, vector) LOOP_ON_LINE(__LINE__, declaration, *, &(vector))
#define FOR_EACH_AT(declaration, vector) LOOP_ON_LINE(__LINE__, declaration, , &(vector))

/* The inner loop only declares the item, and runs once. If `break` leaves it early, the flag is out
 * of step, which ends the outer loop too. The line keeps the names of nested loops apart. */
#define LOOP_ON_LINE(line, ...) LOOP_NAMED(line, __VA_ARGS__)
#define LOOP_NAMED(id, declaration, access, vector)                                                \
    for (size_t at##id = 0, on##id = 1; on##id && at##id < (vector)->count; on##id ^= 1, at##id++) \
        for (declaration = access((vector)->items + at##id); on##id; on##id = 0)

/* Pushes each item of another vector. */
#define APPEND(arena, vector, others)                                                              \
    do {                                                                                           \
        for (size_t appended = 0; appended < (others).count; appended++)                           \
            PUSH(arena, vector, (others).items[appended]);                                         \
    } while (0)

#define SORT(vector, compare)                                                                      \
    vector_sort((vector)->items, (vector)->count, sizeof *(vector)->items, compare)

typedef VECTOR(const char *) string_list;

void *vector_grow(struct arena *arena, void *items, size_t count, size_t *capacity, size_t size);

static inline void *vector_room(struct arena *arena, void *items, size_t count, size_t *capacity,
                                size_t size)
{
    return count < *capacity ? items : vector_grow(arena, items, count, capacity, size);
}

void vector_sort(void *items, size_t count, size_t size,
                 int (*compare)(const void *, const void *));

int compare_strings(const void *left, const void *right);
int compare_sizes(size_t left, size_t right);
void sort_without_repeats(string_list *list);
bool string_list_has(const string_list *list, const char *text);
bool string_lists_equal(string_list one, string_list other);

/* ---- Bytes that grow in an arena. Start with {.arena = arena}. */

/* Bytes that someone else owns. */
struct bytes {
    const char *data;
    size_t length;
};

struct buffer {
    struct arena *arena;
    char *data;
    size_t length, capacity;
};

/* Makes room for `size` more bytes and returns it; the caller adds what it used to `length`. */
char *buffer_room(struct buffer *buffer, size_t size);

void buffer_append(struct buffer *buffer, const char *data, size_t length);
void buffer_puts(struct buffer *buffer, const char *text);
void buffer_putc(struct buffer *buffer, char byte);
void buffer_repeat(struct buffer *buffer, char byte, size_t count);
PRINTF_LIKE(2, 3) void buffer_printf(struct buffer *buffer, const char *format, ...);

/* The content, followed by a NUL. It is the arena's, and is valid until the buffer changes. */
char *buffer_text(struct buffer *buffer);
struct bytes buffer_bytes(struct buffer *buffer);

struct bytes bytes_of(const char *text);
bool bytes_equal(struct bytes left, struct bytes right);

/* ---- Hash tables that grow in an arena. A zeroed table is empty. One table holds one kind of key:
 * strings, which it borrows, or pairs of pointers. */

struct table {
    struct table_entry *entries; /* in the order of insertion */
    uint32_t *cells;             /* mask + 1 of them, which lead from a hash to its entry */
    uint32_t count, mask;
};

/* An empty table that holds so many keys without growing. */
struct table table_for(struct arena *arena, size_t count);

/* The strings as a set. */
struct table table_of(struct arena *arena, const string_list *keys);

/* The value, or NULL. */
void *table_get(const struct table *table, const char *key);
void *table_get_pair(const struct table *table, const void *first, const void *second);

/* Where the value is kept, holding NULL for a new key. It is valid until the next insertion. */
void **table_slot(struct arena *arena, struct table *table, const char *key);
void **table_slot_pair(struct arena *arena, struct table *table, const void *first,
                       const void *second);

/* The value of that type under a key; a new key gets a zeroed one. */
#define TABLE_ENSURE(arena, table, key, type)                                                      \
    ((type *)table_fill(arena, table_slot(arena, table, key), sizeof(type)))
#define TABLE_ENSURE_PAIR(arena, table, first, second, type)                                       \
    ((type *)table_fill(arena, table_slot_pair(arena, table, first, second), sizeof(type)))

/* Pushes to the vector of that type under a key. */
#define TABLE_PUSH(arena, table, key, type, ...)                                                   \
    do {                                                                                           \
        type *pushed_to = TABLE_ENSURE(arena, table, key, type);                                   \
        PUSH(arena, pushed_to, __VA_ARGS__);                                                       \
    } while (0)

void *table_fill(struct arena *arena, void **value, size_t size);

/* Gives a new key that value, and returns NULL. A known key keeps its own, which is returned. */
static inline void *table_claim(struct arena *arena, struct table *table, const char *key,
                                const void *value)
{
    void **slot = table_slot(arena, table, key);
    void *earlier = *slot;
    if (!earlier)
        *slot = (void *)value;
    return earlier;
}

/* For a table used as a set: adds the key and tells whether it was new. */
bool table_add(struct arena *arena, struct table *table, const char *key);
bool table_add_pair(struct arena *arena, struct table *table, const void *first,
                    const void *second);

/* ---- 64-bit FNV-1a. Users store fingerprints made with it, so its results must never change. */

#define HASH_START UINT64_C(0xcbf29ce484222325)

uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t length);

/* Includes the NUL, so that ("ab", "c") differs from ("a", "bc"). NULL counts as "". */
uint64_t hash_text(uint64_t hash, const char *text);

/* The same on every byte order. */
uint64_t hash_number(uint64_t hash, uint64_t number);

/* ---- Small questions about strings. Results are the argument itself or belong to the arena. */

/* NULL equals only NULL. */
static inline bool text_equal(const char *left, const char *right)
{
    return left == right || (left && right && *left == *right && strcmp(left, right) == 0);
}

/* ASCII only, whatever the locale. */
static inline bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline bool is_letter(char byte)
{
    return (unsigned char)((byte | ('a' - 'A')) - 'a') <= 'z' - 'a';
}

static inline bool is_one_of(char byte, const char *set)
{
    return byte != '\0' && strchr(set, byte);
}

static inline bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Like vsnprintf, but `size` is never 0, and the arguments can be used again. */
PRINTF_LIKE(3, 0)
size_t text_vformat(char *out, size_t size, const char *format, va_list arguments);

bool text_ends_with(const char *text, const char *suffix);

/* Like strncmp, but an ASCII letter equals its capital. */
int compare_caseless(const char *left, const char *right, size_t most);
bool text_equal_caseless(const char *left, const char *right);
bool text_starts_caseless(const char *text, const char *prefix);

/* Whether `words`, which ends with NULL, holds the text. */
bool text_is_among(const char *text, const char *const *words);

/* NULL if the text does not end so. */
const char *text_without_suffix(struct arena *arena, const char *text, const char *suffix);

/* What follows the last separator, or all of the text. */
const char *text_after_last(const char *text, char separator);

/* What comes before it; NULL if there is none, or no text. */
const char *text_before_last(struct arena *arena, const char *text, char separator);

const char *text_in_lower_case(struct arena *arena, const char *text);

string_list text_split(struct arena *arena, const char *text, char separator);
const char *text_join(struct arena *arena, const string_list *parts, const char *separator);
const char *text_replace(struct arena *arena, const char *text, const char *from, const char *to);

/* Short enough for a message, with an ellipsis in the middle if it had to be cut. */
const char *text_clip(struct arena *arena, const char *text);

/* "`a`, `b` and `c`", or "`a`, `b`, `c` and 7 more". */
const char *text_enumerate(struct arena *arena, const string_list *words);

/* "" for one, else "s". */
const char *plural(size_t count);

/* Whether a terminal would act on this character beyond ASCII, and not show it. */
bool is_invisible_command(uint32_t character);

/* Appends text with what a terminal would act on, and bytes that are not UTF-8, spelled out. */
void buffer_put_visible(struct buffer *buffer, const char *text);

/* The same, but tabs and line feeds stay as they are, and carriage returns and NULs are left out.
 * A NUL must follow the text. */
void buffer_put_lines_visible(struct buffer *buffer, struct bytes text);

/* ---- The escapes of a URI. Results belong to the arena. */

/* Escapes all but ASCII letters, digits and those marks. */
const char *percent_encode(struct arena *arena, const char *text, const char *safe_marks);

/* A percent sign that starts no escape stands for itself, as in a password typed as it is. */
const char *percent_decode(struct arena *arena, const char *start, const char *end);

/* ---- UTF-8, one character at a time. */

enum {
    UTF8_INVALID = 0x110000,
    UTF8_REPLACEMENT = 0xFFFD
};
#define UTF8_REPLACEMENT_TEXT "\xEF\xBF\xBD"

/* Decodes the character at *cursor and steps past it; an invalid byte gives UTF8_INVALID and a
 * step of one. A NUL must follow the text. */
uint32_t utf8_next(const char **cursor);

void utf8_append(struct buffer *buffer, uint32_t character);
size_t utf8_count(const char *text, size_t length);

/* The offset of the first invalid byte, or `length`. */
size_t utf8_valid_prefix(const char *text, size_t length);

/* The text with each invalid byte replaced by U+FFFD: the text itself, or a copy in the arena. */
const char *utf8_repair(struct arena *arena, const char *text);
struct bytes utf8_repair_bytes(struct arena *arena, struct bytes text);

static inline bool utf8_is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* UTF-16 writes each character from FIRST_ASTRAL on as a high and a low surrogate. */
enum {
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    FIRST_ASTRAL = 0x10000,
};

static inline bool is_surrogate(uint32_t character)
{
    return character >= HIGH_SURROGATE && character <= 0xDFFF;
}

/* The character that two UTF-16 units stand for; UTF8_INVALID if they are no surrogate pair. */
uint32_t join_surrogates(uint32_t high, uint32_t low);

/* ---- Patterns that match paths and topics; nothing here touches the disk. */

/* `?` and `*` stay within a folder, and `**` crosses folders. A backslash takes the next character
 * literally. */
bool glob_matches(const char *pattern, const char *path);

/* The same, but a pattern that matches a folder also covers all that is in it. */
bool glob_covers(const char *pattern, const char *path);
bool globs_cover(const string_list *patterns, const char *path);

/* ---- The ways in which words are joined into a name. Only ASCII letters have a case here. */

enum casing {
    CASING_CAMEL,
    CASING_SNAKE,
    CASING_PASCAL,
    CASING_UPPER_SNAKE,
    CASING_COUNT,
};

/* "camelCase", "snake_case", ... */
const char *casing_name(enum casing casing);

/* A name may fit several, as `total` does. Underscores at its start are ignored. */
bool casing_fits(const char *name, enum casing casing);

/* The name's words, which `_`, `-` or a capital separates, joined in that way. */
const char *casing_apply(struct arena *arena, const char *name, enum casing casing);

/* ---- Finding the word that someone meant. Case, hyphens and underscores make no difference. */

/* Start with {.word = word}, offer the candidates, and read `best`, which may stay NULL. */
struct suggestion {
    const char *word;
    const char *best;
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *candidate);

/* The best of `words`, which ends with NULL. */
const char *suggest_among(const char *word, const char *const *words);

bool is_near_miss(const char *word, const char *meant);
bool is_same_word(const char *left, const char *right);

/* The closest of `words`, however far. */
const char *nearest_among(const char *word, const char *const *words);

#endif
