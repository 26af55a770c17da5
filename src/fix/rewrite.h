/* Makes new documents from the fixes of a batch of findings. */
#ifndef AVROLINT_FIX_REWRITE_H
#define AVROLINT_FIX_REWRITE_H

#include "workspace/snapshot.h"

struct rewrite {
    document_list documents;
    finding_list fixed;
};

/* The findings are in order. One whose fix touches an earlier one's is left for another round. */
bool rewrite_documents(struct arena *arena, const struct snapshot *snapshot,
                       const finding_list *findings, struct rewrite *rewrite, struct error *error);

#endif
