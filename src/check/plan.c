#include "check/check.h"

struct plan plan_replace(struct arena *arena, const struct plan *plan, document_list replacements)
{
    struct plan result = *plan;
    result.snapshot = snapshot_replace(arena, plan->snapshot, replacements);
    result.jobs.items = NEW_ARRAY(arena, struct job, plan->jobs.count);
    result.jobs.capacity = plan->jobs.count;
    for (size_t i = 0; i < plan->jobs.count; i++) {
        struct job job = plan->jobs.items[i];
        version_list olds = {0};
        /* A version that was added together with the next one is old to it, and yet on this side.
         */
        for (size_t j = 0; j < job.olds.count; j++) {
            struct version old = job.olds.items[j];
            if (old.snapshot == plan->snapshot)
                old = (struct version){result.snapshot,
                                       snapshot_find(result.snapshot, old.document->path)};
            PUSH(arena, &olds, old);
        }
        job.olds = olds;
        if (job.kind != JOB_DELETED)
            job.document = snapshot_find(result.snapshot, job.document->path);
        result.jobs.items[i] = job;
    }
    return result;
}
