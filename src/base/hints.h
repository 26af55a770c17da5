/* Advice to the kernel that POSIX has no words for. It changes only the speed, so where a system
 * lacks or refuses it, nothing happens. */
#ifndef AVROLINT_BASE_HINTS_H
#define AVROLINT_BASE_HINTS_H

enum {
    HUGE_PAGE_SIZE = 2 << 20
};

/* HUGE_PAGE_SIZE bytes that will all be used, or NULL. Where the kernel agrees to make them one
 * page, one page fault does the work of 512. */
void *huge_page_new(void);
void huge_page_free(void *page);

/* Megabytes will pass through the pipe, so its writer should be free to run far ahead. */
void hint_wide_pipe(int descriptor);

/* For a reader that has caught up with the writer. If it read on, the writer would have to wake it
 * for each small write, which costs both more than the data does. So it pauses for a moment, but
 * only if the pipe is wide enough for the writer to carry on meanwhile. */
void hint_let_pipe_fill(int descriptor);

#endif
