/* Which of several twins, such as each environment's copy of a file, belongs with a path. */
#ifndef AVROLINT_SUBJECT_TWINS_H
#define AVROLINT_SUBJECT_TWINS_H

#include "store/document.h"

/* Negative if `one` is nearer to `from` than `other` is, and zero if nothing tells. The nearer one
 * is fewer folders up, or else has more of its folders' names. All three paths are absolute. */
int compare_nearness(const char *from, const char *one, const char *other);

/* The first of the nearest. It is NULL if the list is, or is empty. */
const struct document *nearest_to(const char *path, const document_list *documents);

#endif
