/* The Makefile reads this too. It cannot come from git: pre-commit's clone has no tags. */
#ifndef AVROLINT_BASE_VERSION_H
#define AVROLINT_BASE_VERSION_H

#define AVROLINT_VERSION "1.1.0"

#endif
