/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): libc's own switch */
#define _GNU_SOURCE 1

#include "base/hints.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

enum {
    WIDE_PIPE_SIZE = 1 << 20, /* the most that Linux grants to a user by default */
    PAUSE_NANOSECONDS = 500 * 1000
};

#ifdef MADV_HUGEPAGE
/* A huge page must start at a multiple of its size, so it is cut from a mapping twice as large.
 * aligned_alloc would keep the offcuts, which count against a limit on the address space. */
void *huge_page_new(void)
{
    char *mapping = mmap(NULL, (size_t)HUGE_PAGE_SIZE * 2, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return NULL;
    size_t after = (uintptr_t)mapping % HUGE_PAGE_SIZE;
    size_t before = HUGE_PAGE_SIZE - after;
    char *page = mapping + before;
    munmap(mapping, before);
    if (after > 0)
        munmap(page + HUGE_PAGE_SIZE, after);
    madvise(page, HUGE_PAGE_SIZE, MADV_HUGEPAGE);
    return page;
}

void huge_page_free(void *page)
{
    munmap(page, HUGE_PAGE_SIZE);
}
#else
void *huge_page_new(void)
{
    return malloc(HUGE_PAGE_SIZE);
}

void huge_page_free(void *page)
{
    free(page);
}
#endif

void hint_wide_pipe(int descriptor)
{
#ifdef F_SETPIPE_SZ
    fcntl(descriptor, F_SETPIPE_SZ, WIDE_PIPE_SIZE);
#else
    (void)descriptor;
#endif
}

void hint_let_pipe_fill(int descriptor)
{
#ifdef F_GETPIPE_SZ
    if (fcntl(descriptor, F_GETPIPE_SZ) >= WIDE_PIPE_SIZE)
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
#else
    (void)descriptor;
#endif
}
