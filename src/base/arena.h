/* Memory with one lifetime: all that an arena hands out is released together by arena_free.
 * A zeroed arena is ready for use. Allocation never returns NULL. */
#ifndef AVROLINT_BASE_ARENA_H
#define AVROLINT_BASE_ARENA_H

#include <stdarg.h>
#include <stddef.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_alloc_array(arena, count, sizeof(type)))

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

/* Zeroed memory. */
void *arena_alloc(struct arena *arena, size_t size);
void *arena_alloc_array(struct arena *arena, size_t count, size_t size);

/* Memory that the caller fills, so that pages which it never uses are never touched. */
void *arena_reserve(struct arena *arena, size_t size);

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

#endif
