/* What the steps of the pairing share. Nothing outside this folder needs it. */
#ifndef AVROLINT_SUBJECT_PAIRER_H
#define AVROLINT_SUBJECT_PAIRER_H

#include "subject/pairing.h"
#include "subject/series.h"

/* One document of one side. */
struct candidate {
    struct version version;
    const char *path;       /* from its side's top */
    struct candidate *twin; /* the other side's at the same path */

    /* Of a new one. */
    VECTOR(struct candidate *) olds;
    bool has_moved;

    bool is_continued; /* of an old one */
    bool is_taken;     /* by an earlier clue in this search for moves */

    /* Known only for those that the path does not settle. */
    struct topic_source topic;
    numbering_list numberings;
};

typedef VECTOR(struct candidate *) candidate_list;

/* Candidates of both sides. */
struct candidates {
    candidate_list olds, news;
};

struct pairer {
    struct arena *arena;
    struct candidates all;
    struct candidates unpaired; /* those without a twin: the deleted and the added */
};

void continue_from(struct arena *arena, struct candidate *new_one, struct candidate *old_one);

/* Files that moved: first those that kept their version's number, and later any others. */
void pair_moves(struct pairer *pairer, bool keeps_number);

/* Topics that the configuration has pointed at another file. */
void pair_topics(struct pairer *pairer);

/* Types that have moved into or out of a set of types. */
void pair_types(struct pairer *pairer);

/* Takes the added versions that follow a released one out of the search for moves. */
void reserve_series(struct pairer *pairer);
void pair_series(struct pairer *pairer);

#endif
