/* Time, for measuring waits. */
#ifndef AVROLINT_BASE_CLOCK_H
#define AVROLINT_BASE_CLOCK_H

#include <stdint.h>

/* Counts from an arbitrary moment, and never goes back. */
int64_t clock_milliseconds(void);

#endif
