/* What a template is filled with: named texts, and named lists of further views. A view belongs to
 * its arena, and borrows its keys and texts. */
#ifndef AVROLINT_CATALOGUE_PAGES_VIEW_H
#define AVROLINT_CATALOGUE_PAGES_VIEW_H

#include "base/buffer.h"

#include <stdbool.h>

struct view {
    struct arena *arena;
    struct slot *slots;
    struct view *next; /* in its list */
};

struct slot {
    const char *key;
    struct bytes text;
    struct view *first, *last;
    struct slot *next;
};

struct view *view_new(struct arena *arena);

/* NULL, an empty text, false and zero all leave the key unset. */
void view_set(struct view *view, const char *key, const char *text);
void view_set_bytes(struct view *view, const char *key, struct bytes text);
void view_set_flag(struct view *view, const char *key, bool flag);
void view_set_number(struct view *view, const char *key, size_t number);

/* "1 topic", "2 topics". */
void view_set_count(struct view *view, const char *key, size_t count, const char *noun);

/* Appends an empty view to the list of that name. */
struct view *view_add(struct view *view, const char *key);

const struct slot *view_find(const struct view *view, struct bytes key);

#endif
