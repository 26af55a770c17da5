/* What grows in an arena. */
#include "base/base.h"

#include <stdlib.h>

/* ---- Vectors. */

void *vector_grow(struct arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    *capacity = count > 0 ? count * 2 : 4;
    void *larger = arena_reserve(arena, *capacity * size);
    return count > 0 ? memcpy(larger, items, count * size) : larger;
}

void vector_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, size, compare);
}

int compare_strings(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

int compare_sizes(size_t left, size_t right)
{
    return (left > right) - (left < right);
}

void sort_without_repeats(string_list *list)
{
    SORT(list, compare_strings);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (kept == 0 || !text_equal(list->items[kept - 1], list->items[i]))
            list->items[kept++] = list->items[i];
    list->count = kept;
}

bool string_list_has(const string_list *list, const char *text)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], text) == 0)
            return true;
    return false;
}

bool string_lists_equal(string_list one, string_list other)
{
    if (one.count != other.count)
        return false;
    for (size_t i = 0; i < one.count; i++)
        if (!text_equal(one.items[i], other.items[i]))
            return false;
    return true;
}

/* ---- Buffers. */

char *buffer_room(struct buffer *buffer, size_t size)
{
    size_t needed = buffer->length + size + 1;
    if (!buffer->data || needed > buffer->capacity) {
        size_t doubled = buffer->capacity * 2 + 64;
        buffer->capacity = needed > doubled ? needed : doubled;
        char *larger = arena_reserve(buffer->arena, buffer->capacity);
        buffer->data = buffer->data ? memcpy(larger, buffer->data, buffer->length) : larger;
    }
    return buffer->data + buffer->length;
}

void buffer_append(struct buffer *buffer, const char *data, size_t length)
{
    if (length == 0)
        return;
    memcpy(buffer_room(buffer, length), data, length);
    buffer->length += length;
}

void buffer_puts(struct buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_putc(struct buffer *buffer, char byte)
{
    *buffer_room(buffer, 1) = byte;
    buffer->length++;
}

void buffer_repeat(struct buffer *buffer, char byte, size_t count)
{
    memset(buffer_room(buffer, count), byte, count);
    buffer->length += count;
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    /* Most texts fit the room that is there, and are then formatted only once. */
    char *room = buffer_room(buffer, 0);
    size_t size = buffer->capacity - buffer->length;
    va_list arguments;
    va_start(arguments, format);
    size_t length = text_vformat(room, size, format, arguments);
    if (length >= size)
        text_vformat(buffer_room(buffer, length), length + 1, format, arguments);
    va_end(arguments);
    buffer->length += length;
}

char *buffer_text(struct buffer *buffer)
{
    *buffer_room(buffer, 0) = '\0';
    return buffer->data;
}

struct bytes buffer_bytes(struct buffer *buffer)
{
    return (struct bytes){buffer_text(buffer), buffer->length};
}

struct bytes bytes_of(const char *text)
{
    return (struct bytes){text, strlen(text)};
}

bool bytes_equal(struct bytes left, struct bytes right)
{
    return left.length == right.length && memcmp(left.data, right.data, left.length) == 0;
}

/* ---- Hashes. */

static uint64_t hash_byte(uint64_t hash, unsigned char byte)
{
    return (hash ^ byte) * UINT64_C(0x100000001b3);
}

uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        hash = hash_byte(hash, (unsigned char)bytes[i]);
    return hash;
}

uint64_t hash_text(uint64_t hash, const char *text)
{
    return hash_byte(text ? hash_bytes(hash, text, strlen(text)) : hash, 0);
}

uint64_t hash_number(uint64_t hash, uint64_t number)
{
    for (unsigned shift = 0; shift < 64; shift += 8)
        hash = hash_byte(hash, (unsigned char)(number >> shift));
    return hash;
}

/* ---- Tables. */

static const uint64_t GOLDEN_RATIO = UINT64_C(0x9e3779b97f4a7c15);

enum {
    FIRST_ROOM = 6
};

/* A string key keeps its hash in `second`, which spares most comparisons. */
struct table_entry {
    const void *first;
    uintptr_t second;
    void *value;
};

enum key_kind {
    KEY_STRING,
    KEY_PAIR
};

static uint32_t hash_of(const struct table_entry *key, enum key_kind kind)
{
    uint64_t first = kind == KEY_PAIR ? (uintptr_t)key->first * GOLDEN_RATIO : 0;
    return (uint32_t)(((first ^ key->second) * GOLDEN_RATIO) >> 32);
}

static bool is_same_key(const struct table_entry *one, const struct table_entry *other,
                        enum key_kind kind)
{
    return one->second == other->second &&
           (one->first == other->first ||
            (kind == KEY_STRING && strcmp(one->first, other->first) == 0));
}

/* Only the cells are visited at random, and at four bytes each those of 100,000 keys stay in the
 * processor's cache. A cell is 0, or holds an entry's number (from 1) in the bits of `mask`. Its
 * other bits are those of the key's hash, so that a collision seldom needs a look at the entry. */
static struct table_entry *entry_in(const struct table *table, uint32_t cell)
{
    return &table->entries[(cell & table->mask) - 1];
}

/* The key's cell, or the empty one where it belongs. This and its callers are inline, so that each
 * kind of key gets code of its own. */
static inline uint32_t *probe(const struct table *table, const struct table_entry *key,
                              enum key_kind kind)
{
    uint32_t hash = hash_of(key, kind);
    for (uint32_t i = hash;; i++) {
        uint32_t *cell = &table->cells[i & table->mask];
        if (!*cell ||
            ((*cell ^ hash) <= table->mask && is_same_key(entry_in(table, *cell), key, kind)))
            return cell;
    }
}

static inline void *find(const struct table *table, struct table_entry key, enum key_kind kind)
{
    uint32_t cell = *probe(table, &key, kind);
    return cell ? entry_in(table, cell)->value : NULL;
}

/* The table must have room for one more. */
static inline struct table_entry *find_or_add(struct table *table, struct table_entry key,
                                              enum key_kind kind)
{
    uint32_t *cell = probe(table, &key, kind);
    if (!*cell) {
        table->entries[table->count++] = key;
        *cell = (hash_of(&key, kind) & ~table->mask) | table->count;
    }
    return entry_in(table, *cell);
}

/* A quarter of the cells stay empty. */
static size_t room_of(const struct table *table)
{
    return ((size_t)table->mask + 1) / 4 * 3;
}

struct table table_for(struct arena *arena, size_t count)
{
    if (count > UINT32_MAX / 4)
        out_of_memory();
    struct table table = {.mask = 3};
    while (room_of(&table) < count)
        table.mask = table.mask * 2 + 1;
    table.cells = NEW_ARRAY(arena, uint32_t, (size_t)table.mask + 1);
    table.entries = arena_reserve(arena, room_of(&table) * sizeof *table.entries);
    return table;
}

static void grow(struct arena *arena, struct table *table, enum key_kind kind)
{
    struct table smaller = *table;
    *table = table_for(arena, smaller.count > 0 ? (size_t)smaller.count * 2 : FIRST_ROOM);
    for (size_t i = 0; i < smaller.count; i++)
        find_or_add(table, smaller.entries[i], kind);
}

static inline void **slot(struct arena *arena, struct table *table, struct table_entry key,
                          enum key_kind kind)
{
    if (table->count == room_of(table))
        grow(arena, table, kind);
    return &find_or_add(table, key, kind)->value;
}

static uint32_t four_bytes(const char *text)
{
    uint32_t bytes;
    memcpy(&bytes, text, sizeof bytes);
    return bytes;
}

/* Eight bytes at a time. Unlike a fingerprint, this hash is free to differ between machines. */
static struct table_entry string_key(const char *text)
{
    size_t length = strlen(text);
    uint64_t hash = length;
    size_t i = 0;
    for (uint64_t word; i + sizeof word <= length; i += sizeof word) {
        memcpy(&word, text + i, sizeof word);
        hash = (hash ^ word) * GOLDEN_RATIO;
        hash ^= hash >> 32;
    }
    uint64_t rest = 0;
    if (length >= sizeof rest)
        memcpy(&rest, text + length - sizeof rest, sizeof rest);
    else if (length >= sizeof(uint32_t))
        rest = (uint64_t)four_bytes(text) << 32 | four_bytes(text + length - sizeof(uint32_t));
    else
        for (; i < length; i++)
            rest = rest << 8 | (unsigned char)text[i];
    hash = (hash ^ rest) * GOLDEN_RATIO;
    return (struct table_entry){text, (uintptr_t)(hash ^ hash >> 32), NULL};
}

void *table_get(const struct table *table, const char *key)
{
    return table->count > 0 ? find(table, string_key(key), KEY_STRING) : NULL;
}

void *table_get_pair(const struct table *table, const void *first, const void *second)
{
    struct table_entry wanted = {first, (uintptr_t)second, NULL};
    return table->count > 0 ? find(table, wanted, KEY_PAIR) : NULL;
}

void **table_slot(struct arena *arena, struct table *table, const char *key)
{
    return slot(arena, table, string_key(key), KEY_STRING);
}

void **table_slot_pair(struct arena *arena, struct table *table, const void *first,
                       const void *second)
{
    return slot(arena, table, (struct table_entry){first, (uintptr_t)second, NULL}, KEY_PAIR);
}

void *table_fill(struct arena *arena, void **value, size_t size)
{
    if (!*value)
        *value = arena_alloc(arena, size);
    return *value;
}

static bool mark(void **value)
{
    bool is_new = !*value;
    if (is_new)
        *value = value; /* Any pointer but NULL will do. */
    return is_new;
}

bool table_add(struct arena *arena, struct table *table, const char *key)
{
    return mark(table_slot(arena, table, key));
}

bool table_add_pair(struct arena *arena, struct table *table, const void *first, const void *second)
{
    return mark(table_slot_pair(arena, table, first, second));
}

struct table table_of(struct arena *arena, const string_list *keys)
{
    struct table table = {0};
    FOR_EACH (const char *key, *keys)
        table_add(arena, &table, key);
    return table;
}
