/* Applies fixes to a plan's snapshot, and analyses the result, until nothing changes. It writes no
 * file. */
#ifndef AVROLINT_FIX_FIXER_H
#define AVROLINT_FIX_FIXER_H

#include "analysis/plan.h"

struct fixes {
    struct plan plan;        /* with the fixed documents in place */
    document_list documents; /* those that were fixed */
    size_t count;
    string_list effects; /* what the fixes that were made will mean for consumers */
};

/* The result belongs to the arena. The plan stays as it was. */
bool fixes_make(struct arena *arena, const struct plan *plan, struct fixes *fixes,
                struct error *error);

/* The bytes to save a fixed document as: in the encoding that its file had. */
struct bytes fixed_bytes(struct arena *arena, const struct document *document);

#endif
