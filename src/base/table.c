#include "base/base.h"

#include <string.h>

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
    for (size_t i = 0; i < keys->count; i++)
        table_add(arena, &table, keys->items[i]);
    return table;
}
