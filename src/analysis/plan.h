/* What a run examines. `diff`, `lint`, `check` and `docs` differ only in their plans. A plan holds
 * all that its analysis needs, so the analysis reads nothing. */
#ifndef AVROLINT_ANALYSIS_PLAN_H
#define AVROLINT_ANALYSIS_PLAN_H

#include "workspace/snapshot.h"

enum job_kind {
    JOB_TOUCHED,   /* the user named it, or it or its configuration has changed */
    JOB_BYSTANDER, /* only a type that it uses has changed, so its old faults are not told */
    JOB_DELETED,   /* the document is the old one */
};

/* A schema as another released branch has it, and as it was when the two branches parted. */
struct rival {
    const char *branch;
    struct version theirs, ancestor;
    bool is_host; /* theirs is another schema, which only has some of the same types */
};

/* In place of an old version's index: the version that is being checked. */
#define THE_NEW_VERSION SIZE_MAX

struct job {
    enum job_kind kind;
    bool is_excluded; /* a deleted one whose file is still there */
    const struct document *document;
    version_list olds;         /* to compare it with, the nearest first */
    VECTOR(size_t) successors; /* for each of those, which one replaced it; see job_successor */
    bool is_unpaired;          /* it has no old version, and yet is not known to be new */
    bool is_covered;           /* it is unpaired, but a schema that uses its types is compared */

    bool wants_past;         /* it adds a field */
    version_list past;       /* versions before the baseline's, to search for a field's name */
    version_list hosts;      /* the baseline's other files that its types have just moved from */
    version_list hosts_past; /* versions of other files that once had its types, to search too */
    VECTOR(struct rival) rivals;
};

struct plan {
    const struct snapshot *snapshot;
    VECTOR(struct job) jobs;
    const char *baseline;        /* in words; NULL if nothing is compared */
    const char *baseline_reason; /* how `check` chose it */
    string_list scope;           /* the absolute paths that `check` was narrowed to */
    string_list remarks;         /* for the summary, such as "2 subjects not found" */

    /* The old versions are the team's own past: one that cannot be read is only a warning, and a
     * fault that it already had is less loud. */
    bool is_adopting;
};

static inline bool job_is_new(const struct job *job)
{
    return job->olds.count == 0 && !job->is_unpaired;
}

/* The index of the version that replaced an old one. A schema can come from several files, so its
 * old versions form a tree. Unless the history was searched, they are one line. */
static inline size_t job_successor(const struct job *job, size_t index)
{
    if (index < job->successors.count)
        return job->successors.items[index];
    return index > 0 ? index - 1 : THE_NEW_VERSION;
}

/* The same plan on a snapshot that has these documents in place of those at their paths. */
struct plan plan_replace(struct arena *arena, const struct plan *plan, document_list replacements);

#endif
