/* The jobs of `check --against URL`: each local schema, with the versions of its subjects. */
#include "check/registry/registry.h"

/* Appends the documents that one takes its types from directly, and NULL for those not found. */
static void add_suppliers(struct arena *arena, const struct snapshot *snapshot,
                          const struct document *user, document_list *suppliers)
{
    FOR_EACH (struct need need, user->outline.needs)
        PUSH(arena, suppliers, need_definer(snapshot, user, need));
    /* A file that only gathers imports stands for all that they bring. */
    if (user->outline.defines.count == 0)
        FOR_EACH (const char *import, user->outline.imports)
            PUSH(arena, suppliers, imported_document(snapshot, user, import));
}

/* Most shared types are compared only as parts of the schemas that use them. */
static void mark_covered(struct arena *arena, struct plan *plan)
{
    struct table reached = {0};
    document_list suppliers = {0};
    FOR_EACH_AT (const struct job *job, plan->jobs)
        if (job->olds.count > 0)
            add_suppliers(arena, plan->snapshot, job->document, &suppliers);
    FOR_EACH (const struct document *supplier, suppliers)
        if (supplier && table_add(arena, &reached, supplier->path))
            add_suppliers(arena, plan->snapshot, supplier, &suppliers);
    FOR_EACH_AT (struct job *job, plan->jobs)
        job->is_covered = job->is_unpaired && table_get(&reached, job->document->path);
}

static bool read_references(struct registry *registry, local_list locals)
{
    registered_list versions = {0};
    FOR_EACH_AT (const struct local *local, locals)
        FOR_EACH_AT (const struct candidate *candidate, local->candidates)
            if (local->is_wanted && candidate->holds)
                PUSH(registry->arena, &versions, candidate->lookup->found);
    registry_read_references(registry, versions);
    return !has_failed(registry->run);
}

/* Appends the versions that hold the member, but for those that the list has been given already. */
static void add_versions(struct arena *arena, const struct local *local, version_list *versions,
                         struct table *added)
{
    const struct policy *policy = local->member->version.document->policy;
    FOR_EACH_AT (const struct candidate *candidate, local->candidates)
        if (candidate->holds && table_add_pair(arena, added, versions, candidate->lookup))
            PUSH(arena, versions, registered_old(candidate->lookup->found, policy));
}

void add_registered_writers(struct registry *registry, subscription_list subscriptions)
{
    struct arena *arena = registry->arena;
    local_list locals = {0};
    FOR_EACH (const struct subscription *subscription, subscriptions)
        PUSH(arena, &locals, (struct local){.member = subscription->member, .is_wanted = true});
    find_subjects(registry, locals);
    if (!read_references(registry, locals))
        return;
    for (size_t i = 0; i < locals.count; i++) {
        const struct member *reader = locals.items[i].member;
        const char *name = is_whole_topic(reader) ? NULL : reader->name;
        version_list versions = {0};
        add_versions(arena, &locals.items[i], &versions, &(struct table){0});
        FOR_EACH (struct version version, versions) {
            struct writer writer = {.version = version, .roots = {name, name}};
            writer.topic = document_topic(arena, version.document, NULL).name;
            PUSH(arena, &subscriptions.items[i]->writers, writer);
        }
    }
}

/* Gives each document in the scope, and each user of one, a job that is as yet unpaired. The table
 * leads from a document to its job. */
static struct table add_unpaired_jobs(struct planner *planner)
{
    struct arena *arena = planner->run->arena;
    struct plan *plan = planner->plan;
    struct table users =
        plan->scope.count > 0 ? find_affected(planner, &plan->scope) : (struct table){0};
    FOR_EACH (const struct document *document, plan->snapshot->documents)
        if (is_writer(document) &&
            (scope_holds(&plan->scope, document->path) || table_get(&users, document->path)))
            PUSH(arena, &plan->jobs, (struct job){.document = document, .is_unpaired = true});
    struct table jobs = {0};
    FOR_EACH_AT (struct job *job, plan->jobs)
        *table_slot_pair(arena, &jobs, job->document, NULL) = job;
    return jobs;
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

static void remark_on_the_rest(struct run *run, local_list locals, struct plan *plan)
{
    struct table seen = {0};
    string_list missing = {0};
    string_list denied = {0};
    FOR_EACH_AT (const struct local *local, locals) {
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

void add_registry_jobs(struct planner *planner)
{
    struct run *run = planner->run;
    const struct check_request *request = planner->request;
    struct registry *registry = registry_open_whole(run, request->baseline.against);
    if (!registry)
        return;
    struct table jobs = add_unpaired_jobs(planner);
    member_list members = state_members(run->arena, planner->after.state);
    local_list locals = {0};
    FOR_EACH (const struct member *member, members) {
        bool has_job = table_get_pair(&jobs, member->version.document, NULL) != NULL;
        PUSH(run->arena, &locals, (struct local){.member = member, .is_wanted = has_job});
    }
    find_subjects(registry, locals);
    if (!request->allows_new_subjects)
        check_doubts(registry, locals);
    if (!read_references(registry, locals))
        return;
    struct table added = {0};
    FOR_EACH_AT (const struct local *local, locals) {
        struct job *job = table_get_pair(&jobs, local->member->version.document, NULL);
        if (!job)
            continue;
        add_versions(run->arena, local, &job->olds, &added);
        job->is_unpaired &= job->olds.count == 0 && !missing_subject(local);
    }
    mark_covered(run->arena, planner->plan);
    plan_obey_levels(planner->after.workspace, planner->plan, true);
    remark_on_the_rest(run, locals, planner->plan);
}

void add_registry_documents(struct workspace *workspace, const char *address,
                            document_list *documents, string_list *remarks)
{
    struct run *run = workspace->run;
    struct reading reading = registry_read_address(run, address);
    if (reading.versions.count + reading.skipped.count == 0) {
        RUN_FAIL(run, "%s shows no subject", address);
        RUN_HELP(run, "check the address, its context and the account's permissions");
    }
    string_list not_avro = {0};
    FOR_EACH (const struct registered *skipped, reading.skipped)
        PUSH(run->arena, &not_avro, skipped->subject);
    remark(run, remarks, &not_avro, "in another format than Avro", "skipped");
    remark(run, remarks, &reading.hidden, "listed but not found", "skipped");
    registered_documents(workspace, &reading, false, documents);
}
