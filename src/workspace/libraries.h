/* The files that only define types for others: those under -I, "typePaths" and "shared". */
#ifndef AVROLINT_WORKSPACE_LIBRARIES_H
#define AVROLINT_WORKSPACE_LIBRARIES_H

#include "workspace/workspace.h"

/* Where to look, besides -I and the "typePaths" of the documents' configurations. */
struct library_search {
    bool takes_shared;  /* the files that those configurations list under "shared" */
    const char *folder; /* all schemas under this absolute path; or NULL */

    /* A library that is under version control comes from `origin`. If only `other` has it, its
     * absence is meant, and it is not taken from the disk either. Both may be NULL. */
    const struct origin *origin, *other;
};

/* The documents, and the libraries too if any document needs a name. NULL on failure. */
const struct snapshot *snapshot_with_libraries(struct workspace *workspace, document_list documents,
                                               struct library_search search, struct error *error);

/* Fails if -I, or the policy's "typePaths", names something that is not there. */
bool libraries_check(const struct workspace *workspace, const struct policy *policy,
                     struct error *error);

/* Whether -I or the policy's "typePaths" takes in this absolute path. */
bool is_library_path(const struct workspace *workspace, const struct policy *policy,
                     const char *path);

#endif
