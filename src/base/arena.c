#include "base/base.h"

#include <stdalign.h>
#include <stdlib.h>

struct arena_block {
    struct arena_block *previous;
    alignas(uint64_t) char bytes[];
};

#ifdef AVROLINT_SANITIZED
/* A block for each allocation lets AddressSanitizer see every overrun. */
static const bool shares_blocks = false;
#else
static const bool shares_blocks = true;
#endif

enum {
    SMALLEST_BLOCK = 16 << 10,
    LARGEST_BLOCK = HUGE_PAGE - sizeof(struct arena_block)
};

static char *add_block(struct arena *arena, size_t size)
{
    struct arena_block *block =
        size == LARGEST_BLOCK ? allocate_huge_page() : malloc(sizeof *block + size);
    if (!block)
        out_of_memory();
    block->previous = arena->blocks;
    arena->blocks = block;
    arena->total += size;
    return block->bytes;
}

void *arena_reserve_in_new_block(struct arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2)
        out_of_memory();
    size_t block_size = arena->total > HUGE_PAGE / 2
                            ? LARGEST_BLOCK
                            : arena_rounded(arena->total / 2 + SMALLEST_BLOCK);
    if (!shares_blocks || size >= block_size / 4)
        return add_block(arena, size);

    arena->next = add_block(arena, block_size);
    arena->current = arena->blocks;
    arena->room = block_size;
    return arena_reserve(arena, size);
}

void *arena_alloc_array(struct arena *arena, size_t count, size_t size)
{
    if (count > SIZE_MAX / size)
        out_of_memory();
    return arena_alloc(arena, count * size);
}

char *arena_copy(struct arena *arena, const char *bytes, size_t length)
{
    char *copy = arena_reserve(arena, length + 1);
    if (length > 0)
        memcpy(copy, bytes, length);
    copy[length] = '\0';
    return copy;
}

char *arena_strdup(struct arena *arena, const char *text)
{
    return text ? arena_copy(arena, text, strlen(text)) : NULL;
}

char *arena_vprintf(struct arena *arena, const char *format, va_list arguments)
{
    char small[512];
    size_t length = text_vformat(small, sizeof small, format, arguments);
    if (length < sizeof small)
        return arena_copy(arena, small, length);

    char *text = arena_reserve(arena, length + 1);
    text_vformat(text, length + 1, format, arguments);
    return text;
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

struct arena_cleanup {
    struct arena_cleanup *previous;
    void (*release)(void *);
    void *resource;
};

void arena_on_free(struct arena *arena, void (*release)(void *), void *resource)
{
    struct arena_cleanup *cleanup = NEW(arena, struct arena_cleanup);
    *cleanup = (struct arena_cleanup){arena->cleanups, release, resource};
    arena->cleanups = cleanup;
}

static void release_all_but(struct arena *arena, const struct arena_block *kept)
{
    for (struct arena_cleanup *cleanup = arena->cleanups; cleanup; cleanup = cleanup->previous)
        cleanup->release(cleanup->resource);
    while (arena->blocks) {
        struct arena_block *block = arena->blocks;
        arena->blocks = block->previous;
        if (block == kept)
            continue;
        free(block);
    }
    *arena = (struct arena){0};
}

void arena_free(struct arena *arena)
{
    release_all_but(arena, NULL);
}

void arena_clear(struct arena *arena)
{
    struct arena_block *kept = arena->current;
    size_t size = kept ? (size_t)(arena->next - kept->bytes) + arena->room : 0;
    release_all_but(arena, kept);
    if (!kept)
        return;
    kept->previous = NULL;
    /* A new block gets half the total, so with this total the next is larger than the kept one. */
    *arena = (struct arena){
        .blocks = kept, .current = kept, .next = kept->bytes, .room = size, .total = size * 3};
}
