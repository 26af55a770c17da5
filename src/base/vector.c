#include "base/base.h"

#include <stdlib.h>
#include <string.h>

void *vector_grow(struct arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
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

bool string_list_has(const string_list *list, const char *text)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], text) == 0)
            return true;
    return false;
}
