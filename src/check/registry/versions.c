/* A registry's versions as documents, and what their subjects' levels add to a plan. */
#include "check/registry/registry.h"

const struct document *registered_document(struct workspace *workspace,
                                           struct registered *registered, struct error *error)
{
    struct arena *arena = workspace->run->arena;
    void **slot = table_slot_pair(arena, workspace->documents, registered, NULL);
    if (!*slot)
        *slot = document_new(arena, registered_file(arena, registered), registered->schema, error);
    return *slot;
}

bool registered_version(struct workspace *workspace, const struct document *document,
                        struct version *version, struct error *error)
{
    struct arena *arena = workspace->run->arena;
    registered_list pins = registered_dependencies(arena, document->file->registered);
    document_list documents = {0};
    PUSH(arena, &documents, document);
    FOR_EACH (struct registered *pin, pins) {
        const struct document *pinned = registered_document(workspace, pin, error);
        if (!pinned)
            return false;
        struct document *library = document_copy(arena, pinned);
        library->policy = document->policy;
        library->is_library = true;
        PUSH(arena, &documents, library);
    }
    *version = (struct version){snapshot_new(arena, documents), document};
    return true;
}

bool registered_old(struct workspace *workspace, struct registered *registered,
                    const struct policy *policy, struct version *version, struct error *error)
{
    const struct document *plain = registered_document(workspace, registered, error);
    if (!plain)
        return false;
    struct document *document = document_copy(workspace->run->arena, plain);
    document->policy = policy;
    return registered_version(workspace, document, version, error);
}

/* ---- All that was read at an address, for one snapshot. */

struct collector {
    struct workspace *workspace;
    bool is_named_by_subject;
    registered_list versions; /* those that were read, and then those that are only pinned */
    size_t read_count;
    struct table files;      /* by version */
    struct table referenced; /* the subjects that a reference names */
};

static const struct file *file_of(struct collector *collector, struct registered *version)
{
    struct arena *arena = collector->workspace->run->arena;
    void **slot = table_slot_pair(arena, &collector->files, version, NULL);
    if (*slot)
        return *slot;
    struct file *file = *slot = registered_file(arena, version);
    bool is_latest = collector->versions.count < collector->read_count;
    if (collector->is_named_by_subject) {
        file->name =
            is_latest ? version->subject
                      : arena_printf(arena, "%s, version %d", version->subject, version->version);
        file->path = arena_printf(arena, "%s.avsc", address_encode(arena, file->name));
    }
    PUSH(arena, &collector->versions, version);
    return file;
}

/* The paths of the versions that this one takes its types from. */
static const string_list *pins_of(struct collector *collector, const struct registered *version)
{
    struct arena *arena = collector->workspace->run->arena;
    registered_list dependencies = registered_dependencies(arena, version);
    string_list *paths = NEW(arena, string_list);
    FOR_EACH (struct registered *dependency, dependencies) {
        const char *path = file_of(collector, dependency)->path;
        PUSH(arena, paths, path);
        table_add(arena, &collector->referenced, dependency->subject);
    }
    return paths;
}

/* The subject of a shared type may have any name, even one that reads like a topic's. */
static bool holds_shared_type(const struct collector *collector, const char *subject)
{
    return table_get(&collector->referenced, subject) && !strchr(subject, '-');
}

static const struct document *make_document(struct collector *collector, size_t index,
                                            const string_list *pins, struct error *error)
{
    static const struct table nobody = {0};
    struct arena *arena = collector->workspace->run->arena;
    const struct registered *version = collector->versions.items[index];
    struct file *file = table_get_pair(&collector->files, version, NULL);
    if (holds_shared_type(collector, version->subject))
        file->subject = NULL;
    struct document *document = document_new(arena, file, version->schema, error);
    if (!document)
        return NULL;
    document->pins = pins;
    document->borrowers = &nobody;
    document->is_library = index >= collector->read_count;
    return workspace_govern(collector->workspace, document, error);
}

bool registered_documents(struct workspace *workspace, const struct reading *reading,
                          bool is_named_by_subject, document_list *documents, struct error *error)
{
    struct arena *arena = workspace->run->arena;
    struct collector collector = {.workspace = workspace,
                                  .is_named_by_subject = is_named_by_subject,
                                  .read_count = reading->versions.count};
    FOR_EACH (struct registered *version, reading->versions)
        file_of(&collector, version);
    /* The list of versions grows as their pins are found. */
    VECTOR(const string_list *) pins = {0};
    FOR_EACH (struct registered *version, collector.versions)
        PUSH(arena, &pins, pins_of(&collector, version));

    for (size_t i = 0; i < pins.count; i++) {
        const struct document *document = make_document(&collector, i, pins.items[i], error);
        if (!document)
            return false;
        PUSH(arena, documents, document);
    }
    return true;
}

/* ---- Compatibility levels. */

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

/* A window cannot be applied to versions that have no dates. So all are compared, but a break that
 * the latest has too, which may be years old, is no news. The registry itself excuses none. */
static void link_to_latest(struct arena *arena, struct job *job, const struct registered *latest)
{
    size_t released = job->olds.count - 1;
    for (size_t i = 0; job->document->policy->transitive_days != ALL_HISTORY && i < released; i++)
        if (job->olds.items[i].document->file->registered == latest)
            released = i;
    while (job->links.count < job->olds.count) {
        struct link link = job_link(job, job->links.count);
        PUSH(arena, &job->links, link);
    }
    job->links.items[job->olds.count - 1].released = released;
}

static bool add_earlier_versions(struct workspace *workspace, const struct registered *latest,
                                 struct job *job, struct error *error)
{
    /* The lists may be shared with whoever paired the schemas, so they are copied to grow. */
    job->olds.capacity = job->olds.count;
    job->links.capacity = job->links.count;
    FOR_EACH (struct registered *registered, latest->earlier) {
        struct version old;
        if (registered->format) {
            run_notice(workspace->run, "%s is not Avro, so it was not compared",
                       registered->address);
            continue;
        }
        if (!registered_old(workspace, registered, job->document->policy, &old, error))
            return false;
        PUSH(workspace->run->arena, &job->olds, old);
        link_to_latest(workspace->run->arena, job, latest);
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
    FOR_EACH_AT (const struct difference *difference, differences)
        if (!is_generators_doing(difference))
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
    FOR_EACH (struct registered *registered, transitive)
        for (size_t j = 0; j < registered->earlier.count; j++)
            PUSH(arena, &earlier, registered->earlier.items[j]);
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
    FOR_EACH_AT (struct job *job, plan->jobs)
        FOR_EACH_AT (const struct version *old, job->olds)
            if (old->document->file->registered)
                add_to_batch(arena, &batches, plan->snapshot, job, *old);
    if (batches.count == 0)
        return true;
    FOR_EACH_AT (const struct batch *batch, batches)
        if (!obey_batch(workspace, batch, adds_history, error))
            return false;

    document_list governed = {0};
    FOR_EACH_AT (const struct job *job, plan->jobs)
        PUSH(arena, &governed, job->document);
    plan->snapshot = snapshot_replace(arena, plan->snapshot, governed);
    return true;
}

/* ---- The earlier writers of readers. */

static bool add_earlier_of(struct workspace *workspace, struct subscription *subscription,
                           struct writer latest, struct error *error)
{
    struct arena *arena = workspace->run->arena;
    struct registered *registered = latest.version.document->file->registered;
    struct job job = {.document = subscription->reader.document};
    if (!registry_read_earlier(registered->registry, &(registered_list){&registered, 1, 1},
                               error) ||
        !registry_read_references(registered->registry, &registered->earlier, error) ||
        !add_earlier_versions(workspace, registered, &job, error))
        return false;
    FOR_EACH_AT (const struct version *old, job.olds) {
        struct writer writer = {*old, latest.roots, .is_earlier = true};
        PUSH(arena, &writer.released, (struct predecessor){writer.version, writer.roots});
        PUSH(arena, &subscription->writers, writer);
    }
    return true;
}

bool add_registered_writers(struct workspace *workspace, struct plan *plan, struct error *error)
{
    FOR_EACH_AT (struct subscription *subscription, plan->subscriptions) {
        if (!subscription->is_examined ||
            subscription->reader.document->policy->transitive_days == 0)
            continue;
        for (size_t j = 0, count = subscription->writers.count; j < count; j++) {
            struct writer writer = subscription->writers.items[j];
            if (writer.version.document->file->registered &&
                !add_earlier_of(workspace, subscription, writer, error))
                return false;
        }
    }
    return true;
}
