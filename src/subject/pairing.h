/* Which old schemas each new one continues. `check`, its history and `docs` all pair here. */
#ifndef AVROLINT_SUBJECT_PAIRING_H
#define AVROLINT_SUBJECT_PAIRING_H

#include "store/document.h"

/* A snapshot, and the folder that its documents' paths are read from. */
struct side {
    const struct snapshot *snapshot;
    const char *top;
};

struct pair {
    const struct document *document;
    version_list olds; /* the nearest first; none for a new schema */
    bool is_deleted;   /* the document is an old one that nothing continues */
};

typedef VECTOR(struct pair) pair_list;

/* Every document of either side, libraries aside, is in the result: a new one as the document of
 * one pair, and an old one among the olds of a pair or else as deleted. */
pair_list pair_sides(struct arena *arena, struct side before, struct side after);

#endif
