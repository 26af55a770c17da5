#include "check/levels.h"

#include "check/registered.h"

/* The subjects of the jobs' old versions in one registry. The three lists go together. */
struct batch {
    struct registry *registry;
    const struct snapshot *snapshot; /* of the jobs */
    registered_list versions;
    version_list olds;
    VECTOR(struct job *) jobs;
};

typedef VECTOR(struct batch) batch_list;

static void add_to_batch(struct arena *arena, batch_list *batches, const struct snapshot *snapshot,
                         struct job *job, struct version version)
{
    struct registered *old = version.document->file->registered;
    size_t at = 0;
    while (at < batches->count && batches->items[at].registry != old->registry)
        at++;
    if (at == batches->count)
        PUSH(arena, batches, (struct batch){.registry = old->registry, .snapshot = snapshot});
    PUSH(arena, &batches->items[at].versions, old);
    PUSH(arena, &batches->items[at].olds, version);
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

static bool add_earlier_versions(struct workspace *workspace, const struct registered *latest,
                                 struct job *job, struct error *error)
{
    /* The list may be shared with whoever paired the schemas, so it must be copied to grow. */
    job->olds.capacity = job->olds.count;
    for (size_t i = 0; i < latest->earlier.count; i++) {
        struct registered *registered = latest->earlier.items[i];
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

/* Java's code generator adds this to the schema that producers register. */
static bool is_generators_doing(const struct difference *difference)
{
    return text_equal(difference->what, "attribute") && !difference->after &&
           text_starts_with(difference->before, "\"avro.java.string\"");
}

static bool has_same_type(struct arena *arena, const struct schema *old,
                          const struct schema *schema)
{
    const struct type *type = schema->root;
    if (schema->is_type_set) {
        struct table visible = visible_types(arena, schema);
        type = old->root->name.full ? table_get(&visible, old->root->name.full) : NULL;
    }
    if (!type)
        return false;
    difference_list differences = differences_between(arena, old->root, type);
    for (size_t i = 0; i < differences.count; i++)
        if (!is_generators_doing(&differences.items[i]))
            return false;
    return true;
}

/* Whether the job's schema is that version already. A registry then answers with the id that it
 * has, and compares nothing. A schema that cannot be loaded is left for the analysis to report. */
static bool is_registered(const struct snapshot *snapshot, const struct job *job,
                          struct version old)
{
    struct arena scratch = {0};
    struct error unused;
    const struct schema *before = version_load(&scratch, old, &unused);
    const struct schema *after =
        version_load(&scratch, (struct version){snapshot, job->document}, &unused);
    bool is_same = before && after && has_same_type(&scratch, before, after);
    arena_free(&scratch);
    return is_same;
}

static bool needs_history(const struct batch *batch, size_t index)
{
    const struct job *job = batch->jobs.items[index];
    struct version old = batch->olds.items[index];
    return (batch->versions.items[index]->level.is_transitive ||
            job->document->policy->transitive_days > 0) &&
           old.document->file->registered->version > 1 && !is_registered(batch->snapshot, job, old);
}

static bool obey_batch(struct workspace *workspace, const struct batch *batch, bool adds_history,
                       struct error *error)
{
    struct arena *arena = workspace->run->arena;
    if (!registry_read_levels(batch->registry, &batch->versions, error))
        return false;
    /* All of these are chosen first, so that one tenant's level does not count for another's. */
    registered_list transitive = {0};
    bool *is_transitive = NEW_ARRAY(arena, bool, batch->versions.count);
    for (size_t i = 0; adds_history && i < batch->versions.count; i++)
        if ((is_transitive[i] = needs_history(batch, i)))
            PUSH(arena, &transitive, batch->versions.items[i]);
    if (!registry_read_earlier(batch->registry, &transitive, error))
        return false;
    registered_list earlier = {0};
    for (size_t i = 0; i < transitive.count; i++)
        for (size_t j = 0; j < transitive.items[i]->earlier.count; j++)
            PUSH(arena, &earlier, transitive.items[i]->earlier.items[j]);
    if (!registry_read_references(batch->registry, &earlier, error))
        return false;

    for (size_t i = 0; i < batch->versions.count; i++) {
        struct job *job = batch->jobs.items[i];
        job->document = under_level(arena, job->document, batch->versions.items[i]->level);
        if (is_transitive[i] &&
            !add_earlier_versions(workspace, batch->versions.items[i], job, error))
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
                add_to_batch(arena, &batches, plan->snapshot, job, job->olds.items[j]);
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
