/* Versions that are kept side by side: files whose paths differ only in a number, as "v2", "V2",
 * "v1.1", "-1.1.0" or a whole name "2.avsc" writes it. Results belong to the arena. */
#ifndef AVROLINT_SUBJECT_SERIES_H
#define AVROLINT_SUBJECT_SERIES_H

#include "base/base.h"

/* One way to read a path as a member of a series. */
struct numbering {
    const char *series; /* the path without the number and its separator, or the extension */
    const char *number; /* "1.1" */
};

typedef VECTOR(struct numbering) numbering_list;

/* The readings of a relative path, those of its last number first. */
numbering_list numberings_of(struct arena *arena, const char *path);

/* The path as the first version of the series that its numbered siblings form. Its number is "". */
struct numbering unnumbered(struct arena *arena, const char *path);

/* The first of its numberings, or else the path as unnumbered. */
struct numbering series_place(struct arena *arena, const char *path);

/* The same for an absolute path, on a side that is read from `top`. */
struct numbering series_place_under(struct arena *arena, const char *top, const char *path);

/* "" comes first, and "1.9" before "1.10". */
int compare_numbers(const char *left, const char *right);

#endif
