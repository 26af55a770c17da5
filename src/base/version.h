/* The Makefile reads this too. It cannot come from git: pre-commit's clone has no tags. */
#ifndef AVROLINT_BASE_VERSION_H
#define AVROLINT_BASE_VERSION_H

#define AVROLINT_VERSION "2.0.0"

#endif
