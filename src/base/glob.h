/* Patterns that match paths and topics; nothing here touches the disk. */
#ifndef AVROLINT_BASE_GLOB_H
#define AVROLINT_BASE_GLOB_H

#include "base/vector.h"

#include <stdbool.h>

/* `?` and `*` stay within a folder, and `**` crosses folders. A backslash takes the next character
 * literally. */
bool glob_matches(const char *pattern, const char *path);

/* The same, but a pattern that matches a folder also covers all that is in it. */
bool glob_covers(const char *pattern, const char *path);
bool globs_cover(const string_list *patterns, const char *path);

#endif
