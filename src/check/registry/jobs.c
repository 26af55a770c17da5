/* The jobs of `check --against URL`: each local schema, with the versions of its subjects. */
#include "check/registry/registry.h"

#include "check/planner.h"

/* ---- Most shared types are compared only as parts of the schemas that use them. */

/* The documents in the plan's scope and their users, for table_get_pair(document, NULL). */
static struct table wanted_documents(struct arena *arena, const struct plan *plan)
{
    const struct snapshot *snapshot = plan->snapshot;
    struct table wanted = {0};
    document_list pending = {0};
    FOR_EACH (const struct document *document, snapshot->documents)
        if (scope_holds(&plan->scope, document->path))
            PUSH(arena, &pending, document);
    while (pending.count > 0) {
        const struct document *document = pending.items[--pending.count];
        if (!table_add_pair(arena, &wanted, document, NULL) || plan->scope.count == 0)
            continue;
        document_list importers = snapshot_importers(snapshot, document->path);
        FOR_EACH (const struct document *importer, importers)
            PUSH(arena, &pending, importer);
        FOR_EACH (const char *name, document->outline.defines) {
            document_list users = snapshot_users(snapshot, name);
            FOR_EACH (const struct document *user, users)
                if (nearest_definer(snapshot, user, name) == document)
                    PUSH(arena, &pending, user);
        }
    }
    return wanted;
}

/* The documents that one takes its types from directly. */
static document_list suppliers_of(struct arena *arena, const struct snapshot *snapshot,
                                  const struct document *user)
{
    document_list suppliers = {0};
    FOR_EACH (struct need need, user->outline.needs) {
        const struct document *definer = nearest_definer(snapshot, user, need.name);
        if (!definer && need.fallback)
            definer = nearest_definer(snapshot, user, need.fallback);
        if (definer)
            PUSH(arena, &suppliers, definer);
    }
    /* A file that only gathers imports stands for all that they bring. */
    for (size_t i = 0; user->outline.defines.count == 0 && i < user->outline.imports.count; i++) {
        const struct document *imported =
            imported_document(snapshot, user, user->outline.imports.items[i]);
        if (imported)
            PUSH(arena, &suppliers, imported);
    }
    return suppliers;
}

/* Marks the unpaired jobs whose types a compared schema draws on. */
static void mark_covered(struct arena *arena, struct plan *plan)
{
    struct table reached = {0};
    document_list pending = {0};
    FOR_EACH_AT (const struct job *job, plan->jobs)
        if (job->olds.count > 0)
            PUSH(arena, &pending, job->document);
    while (pending.count > 0) {
        document_list suppliers =
            suppliers_of(arena, plan->snapshot, pending.items[--pending.count]);
        FOR_EACH (const struct document *supplier, suppliers)
            if (table_add(arena, &reached, supplier->path))
                PUSH(arena, &pending, supplier);
    }
    FOR_EACH_AT (struct job *job, plan->jobs)
        job->is_covered = job->is_unpaired && table_get(&reached, job->document->path);
}

/* ---- Matching the members with the registry's subjects. */

static bool read_latest(struct registry *registry, const local_list *locals, struct error *error)
{
    struct arena *arena = registry->arena;
    struct table asked = {0};
    lookup_list lookups = {0};
    bool has_own = false;
    FOR_EACH_AT (const struct local *local, *locals) {
        FOR_EACH_AT (struct candidate *candidate, local->candidates) {
            struct lookup *lookup = TABLE_ENSURE(arena, &asked, candidate->subject, struct lookup);
            candidate->lookup = lookup;
            if (!local->is_wanted)
                continue;
            if (!lookup->subject) {
                *lookup = (struct lookup){candidate->subject, LATEST_VERSION, .is_guess = true};
                PUSH(arena, &lookups, lookup);
            }
            lookup->is_guess &= candidate->basis != BASIS_OWN;
            has_own |= candidate->basis == BASIS_OWN;
        }
    }
    /* With nothing that must be read, a wrong address or account must still not pass. */
    return (has_own || registry_probe(registry, error)) &&
           registry_look_up(registry, &lookups, error);
}

static bool mentions(const struct outline *outline, const char *name)
{
    FOR_EACH_AT (const struct need *need, outline->needs)
        if (text_equal(need->name, name))
            return true;
    return name && string_list_has(&outline->defines, name);
}

/* Whether both are one named type, or both are unions with a type in common. */
static bool is_same_kind(const struct member *member, const struct outline *registered)
{
    const struct outline *own = &member->version.document->outline;
    if (registered->root_name)
        return text_equal(registered->root_name, member->name);
    if (own->root_name || own->is_type_set || member->is_shared)
        return false;
    FOR_EACH_AT (const struct need *need, own->needs)
        if (mentions(registered, need->name))
            return true;
    return mentions(registered, member->name);
}

/* Finds out which candidates hold their member, and appends the wanted members' versions. */
static bool judge_candidates(struct workspace *workspace, const struct local *local,
                             registered_list *versions, struct error *error)
{
    FOR_EACH_AT (struct candidate *candidate, local->candidates) {
        struct registered *latest = candidate->lookup->found;
        if (!latest || latest->format)
            continue;
        const struct document *document = registered_document(workspace, latest, error);
        if (!document)
            return false;
        candidate->holds =
            candidate->basis == BASIS_OWN || is_same_kind(local->member, &document->outline);
        if (candidate->holds && local->is_wanted)
            PUSH(workspace->run->arena, versions, latest);
    }
    return true;
}

static bool add_olds(struct workspace *workspace, const struct local *local, struct job *job,
                     struct table *added, struct error *error)
{
    struct arena *arena = workspace->run->arena;
    FOR_EACH_AT (const struct candidate *candidate, local->candidates) {
        struct version old;
        if (!candidate->holds || !table_add_pair(arena, added, job, candidate->lookup))
            continue;
        if (!registered_old(workspace, candidate->lookup->found, job->document->policy, &old,
                            error))
            return false;
        PUSH(arena, &job->olds, old);
    }
    job->is_unpaired &= job->olds.count == 0 && !missing_subject(local);
    return true;
}

/* One for each wanted document. The members are in the order of their documents. */
static bool add_jobs(struct workspace *workspace, const local_list *locals,
                     const struct table *wanted, struct plan *plan, struct error *error)
{
    const document_list *documents = &plan->snapshot->documents;
    for (size_t i = 0, at = 0; i < documents->count; i++) {
        struct job job = {.document = documents->items[i], .is_unpaired = true};
        struct table added = {0};
        for (; at < locals->count && locals->items[at].member->version.document == job.document;
             at++)
            if (locals->items[at].is_wanted &&
                !add_olds(workspace, &locals->items[at], &job, &added, error))
                return false;
        if (!job.document->is_library && !is_reader(job.document) &&
            table_get_pair(wanted, job.document, NULL))
            PUSH(workspace->run->arena, &plan->jobs, job);
    }
    return true;
}

/* Tells of some subjects in the summary by their number, and in a notice by their names. */
static void remark(struct run *run, string_list *remarks, const string_list *subjects,
                   const char *state, const char *consequence)
{
    if (subjects->count == 0)
        return;
    const char *text = arena_printf(run->arena, "%zu subject%s %s", subjects->count,
                                    plural(subjects->count), state);
    PUSH(run->arena, remarks, text);
    run_notice(run, "%s, so %s: %s", text, consequence, text_enumerate(run->arena, subjects));
}

static void remark_on_the_rest(struct run *run, const local_list *locals, struct plan *plan)
{
    struct table seen = {0};
    string_list missing = {0};
    string_list denied = {0};
    FOR_EACH_AT (const struct local *local, *locals) {
        const char *subject = missing_subject(local);
        if (subject && table_add(run->arena, &seen, subject))
            PUSH(run->arena, &missing, subject);
        FOR_EACH_AT (const struct candidate *candidate, local->candidates)
            if (candidate->basis == BASIS_LIKELY && candidate->lookup->is_denied &&
                table_add(run->arena, &seen, candidate->subject))
                PUSH(run->arena, &denied, candidate->subject);
    }
    remark(run, &plan->remarks, &missing, "not found", "taken to be new");
    remark(run, &plan->remarks, &denied, "denied to this account", "not compared");
    if (plan->jobs.count == 0 && !has_readers(plan->snapshot))
        run_notice(run, "there is no schema here to compare with the registry");
}

bool add_registry_jobs(struct workspace *workspace, const struct check_request *request,
                       struct state state, struct plan *plan, struct error *error)
{
    struct run *run = workspace->run;
    struct registry *registry =
        registry_open_whole(run->registries, request->baseline.against, error);
    local_list locals;
    if (!registry || !name_subjects(registry, state_members(run->arena, state), &locals, error))
        return false;
    struct table wanted = wanted_documents(run->arena, plan);
    FOR_EACH_AT (struct local *local, locals)
        local->is_wanted = table_get_pair(&wanted, local->member->version.document, NULL) != NULL;
    if (!follow_associations(registry, &locals, error) || !read_latest(registry, &locals, error))
        return false;
    registered_list versions = {0};
    FOR_EACH_AT (const struct local *local, locals)
        if (!judge_candidates(workspace, local, &versions, error))
            return false;
    if ((!request->allows_new_subjects && !check_doubts(registry, &locals, error)) ||
        !registry_read_references(registry, &versions, error) ||
        !add_jobs(workspace, &locals, &wanted, plan, error) ||
        !plan_obey_levels(workspace, plan, true, error))
        return false;
    mark_covered(run->arena, plan);
    remark_on_the_rest(run, &locals, plan);
    return true;
}

bool registry_find_writers(struct workspace *workspace, const char *address, member_list readers,
                           version_list *found, struct error *error)
{
    struct run *run = workspace->run;
    struct address parsed;
    struct registry *registry = registries_open(run->registries, address, &parsed, error);
    if (!registry || parsed.subject)
        return registry != NULL;
    local_list locals;
    if (!name_subjects(registry, readers, &locals, error))
        return false;
    FOR_EACH_AT (struct local *local, locals)
        local->is_wanted = true;
    registered_list versions = {0};
    bool done =
        follow_associations(registry, &locals, error) && read_latest(registry, &locals, error);
    for (size_t i = 0; done && i < locals.count; i++)
        done = judge_candidates(workspace, &locals.items[i], &versions, error);
    done = done && registry_read_references(registry, &versions, error);
    for (size_t i = 0; done && i < locals.count; i++) {
        struct job job = {.document = readers.items[i]->version.document};
        done = add_olds(workspace, &locals.items[i], &job, &(struct table){0}, error);
        found[i] = job.olds;
    }
    return done;
}

bool add_registry_documents(struct workspace *workspace, const char *address,
                            document_list *documents, string_list *remarks, struct error *error)
{
    struct run *run = workspace->run;
    struct reading reading;
    if (!registry_read_address(run->registries, address, &reading, error))
        return false;
    if (reading.versions.count + reading.skipped.count == 0) {
        error_set(error, "%s shows no subject", address);
        return FAIL_HELP(error, "check the address, its context and the account's permissions");
    }
    string_list not_avro = {0};
    FOR_EACH (struct registered *registered, reading.skipped)
        PUSH(run->arena, &not_avro, registered->subject);
    remark(run, remarks, &not_avro, "in another format than Avro", "skipped");
    remark(run, remarks, &reading.hidden, "listed but not found", "skipped");
    return registered_documents(workspace, &reading, false, documents, error);
}
