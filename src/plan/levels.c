#include "plan/levels.h"

#include "plan/registered.h"

/* The subjects of the jobs' old versions in one registry. The two lists go together. */
struct batch {
    struct registry *registry;
    subject_list subjects;
    VECTOR(struct job *) jobs;
};

typedef VECTOR(struct batch) batch_list;

static void add_to_batch(struct arena *arena, batch_list *batches, struct job *job,
                         struct registered *old)
{
    size_t at = 0;
    while (at < batches->count && batches->items[at].registry != old->registry)
        at++;
    if (at == batches->count)
        PUSH(arena, batches, (struct batch){.registry = old->registry});
    struct subject *subject = NEW(arena, struct subject);
    subject->name = old->subject;
    PUSH(arena, &subject->versions, old);
    PUSH(arena, &batches->items[at].subjects, subject);
    PUSH(arena, &batches->items[at].jobs, job);
}

static const struct document *under_level(struct arena *arena, const struct document *document,
                                          struct compatibility level)
{
    const struct policy *own = document->policy;
    unsigned mode = own->mode | level.mode;
    int32_t days = level.is_transitive ? ALL_HISTORY : own->transitive_days;
    if (mode == own->mode && days == own->transitive_days)
        return document;
    struct policy *policy = NEW(arena, struct policy);
    *policy = *own;
    policy->mode = mode;
    policy->transitive_days = days;
    struct document *governed = document_copy(arena, document);
    governed->policy = policy;
    return governed;
}

static bool add_earlier_versions(struct workspace *workspace, const struct subject *subject,
                                 struct job *job, struct error *error)
{
    /* The list may be shared with whoever paired the schemas, so it must be copied to grow. */
    job->olds.capacity = job->olds.count;
    for (size_t i = 1; i < subject->versions.count; i++) {
        struct registered *registered = subject->versions.items[i];
        struct version old;
        if (registered->format) {
            run_notice(workspace->run, "%s is not Avro, so it was not compared",
                       registered->address);
            continue;
        }
        if (!registered_old(workspace, registered, job->document->policy, &old, error))
            return false;
        PUSH(workspace->run->arena, &job->olds, old);
    }
    return true;
}

static bool obey_batch(struct workspace *workspace, const struct batch *batch, bool adds_history,
                       struct error *error)
{
    struct arena *arena = workspace->run->arena;
    if (!registry_read_levels(batch->registry, &batch->subjects, error))
        return false;
    /* All of these are chosen first, so that one tenant's level does not count for another's. */
    subject_list transitive = {0};
    for (size_t i = 0; adds_history && i < batch->subjects.count; i++)
        if (batch->subjects.items[i]->level.is_transitive ||
            batch->jobs.items[i]->document->policy->transitive_days > 0)
            PUSH(arena, &transitive, batch->subjects.items[i]);
    if (!registry_read_history(batch->registry, &transitive, error) ||
        !registry_read_references(batch->registry, &transitive, error))
        return false;

    for (size_t i = 0; i < batch->subjects.count; i++) {
        struct job *job = batch->jobs.items[i];
        job->document = under_level(arena, job->document, batch->subjects.items[i]->level);
        if (!add_earlier_versions(workspace, batch->subjects.items[i], job, error))
            return false;
    }
    return true;
}

bool plan_obey_levels(struct workspace *workspace, struct plan *plan, bool adds_history,
                      struct error *error)
{
    struct arena *arena = workspace->run->arena;
    batch_list batches = {0};
    for (size_t i = 0; i < plan->jobs.count; i++) {
        struct job *job = &plan->jobs.items[i];
        for (size_t j = 0; j < job->olds.count; j++)
            if (job->olds.items[j].document->file->registered)
                add_to_batch(arena, &batches, job, job->olds.items[j].document->file->registered);
    }
    if (batches.count == 0)
        return true;
    for (size_t i = 0; i < batches.count; i++)
        if (!obey_batch(workspace, &batches.items[i], adds_history, error))
            return false;

    document_list governed = {0};
    for (size_t i = 0; i < plan->jobs.count; i++)
        PUSH(arena, &governed, plan->jobs.items[i].document);
    plan->snapshot = snapshot_replace(arena, plan->snapshot, governed);
    return true;
}
