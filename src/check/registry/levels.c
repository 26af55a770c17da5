/* What the compatibility levels of a registry's subjects add to a plan. */
#include "check/registry/registry.h"

static const struct document *under_level(struct arena *arena, const struct document *document,
                                          struct compatibility level)
{
    const struct policy *own = document->policy;
    unsigned mode = own->mode | level.mode;
    int32_t days = level.is_transitive ? ALL_HISTORY : own->transitive_days;
    if (mode == own->mode && days == own->transitive_days)
        return document;
    struct policy *policy = NEW_COPY(arena, struct policy, own);
    policy->mode = mode;
    policy->transitive_days = days;
    struct document *governed = document_copy(arena, document);
    governed->policy = policy;
    return governed;
}

/* A window cannot be applied to versions that have no dates. So all are compared, but a break that
 * the latest has too, which may be years old, is no news. The registry itself excuses none. */
static void add_earlier_olds(struct run *run, struct job *job, size_t latest)
{
    const struct policy *policy = job->document->policy;
    version_list olds =
        registered_earlier(run, job->olds.items[latest].document->file->registered, policy);
    /* The lists may be shared with whoever paired the schemas, so they are copied to grow. */
    job->olds.capacity = job->olds.count;
    job->links.capacity = job->links.count;
    while (job->links.count < job->olds.count) {
        struct link link = job_link(job, job->links.count);
        PUSH(run->arena, &job->links, link);
    }
    FOR_EACH (struct version old, olds) {
        size_t released = policy->transitive_days == ALL_HISTORY ? job->olds.count : latest;
        PUSH(run->arena, &job->links, (struct link){.released = released});
        PUSH(run->arena, &job->olds, old);
    }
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
    FOR_EACH_AT (const struct difference *difference, differences)
        if (!is_generators_doing(difference))
            return false;
    return true;
}

/* If the job's schema is that version already, a registry answers with the id that it has, and
 * compares nothing.   */
static bool needs_history(const struct plan *plan, const struct job *job, struct version old)
{
    const struct registered *latest = old.document->file->registered;
    if (latest->version == 1 ||
        (!latest->level.is_transitive && job->document->policy->transitive_days == 0))
        return false;
    struct arena scratch = {0};
    const struct schema *before = version_load(&scratch, old);
    const struct schema *after =
        version_load(&scratch, (struct version){plan->snapshot, job->document});
    bool is_same = has_same_type(&scratch, before, after);
    arena_free(&scratch);
    return !is_same;
}

/* One of a job's old versions, which a registry has. */
struct deployed {
    struct registered *version;
    struct job *job;
    size_t index;
    bool needs_history;
};

static void obey_registry(struct run *run, struct plan *plan, struct registry *registry,
                          bool adds_history)
{
    VECTOR(struct deployed) olds = {0};
    registered_list versions = {0};
    FOR_EACH_AT (struct job *job, plan->jobs) {
        for (size_t i = 0; i < job->olds.count; i++) {
            struct registered *version = job->olds.items[i].document->file->registered;
            if (version && version->registry == registry) {
                PUSH(run->arena, &olds, (struct deployed){version, job, .index = i});
                PUSH(run->arena, &versions, version);
            }
        }
    }
    registry_read_levels(registry, versions);
    /* All of these are chosen first, so that one tenant's level does not count for another's. */
    registered_list transitive = {0};
    FOR_EACH_AT (struct deployed *old, olds) {
        old->needs_history =
            adds_history && needs_history(plan, old->job, old->job->olds.items[old->index]);
        if (old->needs_history)
            PUSH(run->arena, &transitive, old->version);
    }
    registry_read_earlier(registry, transitive);
    if (has_failed(run))
        return;
    FOR_EACH (struct deployed old, olds) {
        old.job->document = under_level(run->arena, old.job->document, old.version->level);
        if (old.needs_history)
            add_earlier_olds(run, old.job, old.index);
    }
}

bool plan_obey_levels(struct workspace *workspace, struct plan *plan, bool adds_history)
{
    struct run *run = workspace->run;
    struct table obeyed = {0};
    document_list governed = {0};
    FOR_EACH_AT (const struct job *job, plan->jobs) {
        FOR_EACH (struct version old, job->olds) {
            const struct registered *version = old.document->file->registered;
            if (version && table_add(run->arena, &obeyed, version->registry->base))
                obey_registry(run, plan, version->registry, adds_history);
        }
        PUSH(run->arena, &governed, job->document);
    }
    if (obeyed.count > 0)
        plan->snapshot = snapshot_replace(run->arena, plan->snapshot, governed);
    return !has_failed(run);
}
