/* Hash tables that grow in an arena. A zeroed table is empty. One table holds one kind of key:
 * strings, which it borrows, or pairs of pointers. */
#ifndef AVROLINT_BASE_TABLE_H
#define AVROLINT_BASE_TABLE_H

#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>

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
void *table_fill(struct arena *arena, void **value, size_t size);

/* For a table used as a set: adds the key and tells whether it was new. */
bool table_add(struct arena *arena, struct table *table, const char *key);
bool table_add_pair(struct arena *arena, struct table *table, const void *first,
                    const void *second);

#endif
