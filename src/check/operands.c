/* The plans of `lint` and `diff`, whose files the user names. */

#include "check/readers.h"
#include "check/registry/registry.h"

bool plan_check_libraries(const struct workspace *workspace, const struct plan *plan,
                          struct error *error)
{
    struct table checked = {0};
    for (size_t i = 0; i <= plan->jobs.count; i++) {
        const struct policy *policy =
            i < plan->jobs.count ? plan->jobs.items[i].document->policy : workspace->policy;
        if (table_add_pair(workspace->run->arena, &checked, policy->config, NULL) &&
            !libraries_check(workspace, policy, error))
            return false;
    }
    return true;
}

static bool list_operand(struct workspace *workspace, const char *name, file_list *files,
                         struct error *error)
{
    struct run *run = workspace->run;
    struct exclusion exclusion = workspace_exclusion(workspace);
    if (disk_is_folder(name)) {
        size_t start = files->count;
        bool done = folder_list(run, (struct folder_search){.name = name, .exclusion = exclusion},
                                files, error);
        drop_other_parties(workspace, run_path(run, name), files, start);
        return done;
    }
    bool is_excluded;
    const char *path = run_path(run, name);
    struct operand operand = {.file = table_get(&run->unsaved, path)};
    if (!exclusion_test(exclusion, path, &is_excluded, error) ||
        (!is_excluded && !operand.file && !operand_read(run, name, &operand, error)))
        return false;
    if (!is_excluded)
        PUSH(run->arena, files, operand.file);
    return true;
}

static bool reads_input_once(const string_list *operands, struct error *error)
{
    size_t count = 0;
    FOR_EACH (const char *operand, *operands)
        count += text_equal(operand, "-");
    return count < 2 || FAIL(error, "standard input (-) can be only one of the operands");
}

static bool fail_empty(const struct workspace *workspace, const string_list *operands,
                       struct error *error)
{
    bool has_exclude = false;
    FOR_EACH (const struct config *config, workspace->configs)
        has_exclude |= config->exclude.count > 0;
    error_set(error, "found no schema in %s", text_enumerate(workspace->run->arena, operands));
    return FAIL_HELP(error,
                     "avrolint looks for *.avsc, *.avdl and *.avpr, except what git ignores%s",
                     has_exclude ? " and what \"exclude\" in " CONFIG_NAME " names" : "");
}

bool plan_lint(struct workspace *workspace, const string_list *operands, struct plan *plan,
               struct error *error)
{
    file_list files = {0};
    document_list documents = {0};
    string_list remarks = {0};
    if (!reads_input_once(operands, error))
        return false;
    FOR_EACH (const char *name, *operands)
        if (is_address(name) ? !add_registry_documents(workspace, name, &documents, &remarks, error)
                             : !list_operand(workspace, name, &files, error))
            return false;
    if (files.count + documents.count + remarks.count == 0)
        return fail_empty(workspace, operands, error);
    if (!documents_load(workspace, &files, &documents, error))
        return false;
    struct library_search search = {.takes_shared = true, .takes_neighbours = true};
    *plan = (struct plan){.remarks = remarks,
                          .snapshot = snapshot_with_libraries(workspace, documents, search, error)};
    for (size_t i = 0; plan->snapshot && i < plan->snapshot->documents.count; i++)
        if (!plan->snapshot->documents.items[i]->is_library)
            PUSH(workspace->run->arena, &plan->jobs,
                 (struct job){.document = plan->snapshot->documents.items[i]});
    return plan->snapshot && add_linted_readers(workspace, operands, plan, error) &&
           plan_check_libraries(workspace, plan, error);
}

/* A schema from git takes the types that it lacks from its own revision. Another old one takes them
 * from the files that the `newer` one does: a search might find the new schema itself. */
static bool make_version(struct workspace *workspace, const struct operand *operand,
                         const struct document *document, const struct snapshot *newer,
                         struct version *version, struct error *error)
{
    if (document->file->registered) {
        *version = registered_version(document);
        return true;
    }
    struct run *run = workspace->run;
    document_list documents = {0};
    struct library_search search = {.takes_shared = true, .takes_neighbours = !newer};
    PUSH(run->arena, &documents, document);
    for (size_t i = 0; newer && !operand->commit && i < newer->documents.count; i++) {
        const struct document *other = newer->documents.items[i];
        if (other->is_library && !other->file->object && !other->file->registered)
            PUSH(run->arena, &documents, other);
    }
    if (operand->commit && document->outline.needs.count + document->outline.imports.count > 0) {
        struct origin *revision =
            revision_origin(run, &run->git, operand->commit, operand->revision, error);
        if (!revision || !links_follow(revision, workspace_exclusion(workspace), error))
            return false;
        search = (struct library_search){.folder = revision->top, .origin = revision};
    }
    version->document = document;
    version->snapshot = snapshot_with_libraries(workspace, documents, search, error);
    return version->snapshot != NULL;
}

/* An old version is read by the new one's policy, wherever it happens to be saved. */
static bool add_old(struct workspace *workspace, const struct operand *operand,
                    const struct snapshot *newer, struct job *job, struct error *error)
{
    const struct document *document =
        document_under(workspace, operand->file, job->document->policy, error);
    struct version version;
    if (!document || !make_version(workspace, operand, document, newer, &version, error))
        return false;
    PUSH(workspace->run->arena, &job->olds, version);
    return true;
}

bool plan_diff(struct workspace *workspace, const string_list *operands, struct plan *plan,
               struct error *error)
{
    struct arena *arena = workspace->run->arena;
    struct operand *read = NEW_ARRAY(arena, struct operand, operands->count);
    if (!reads_input_once(operands, error))
        return false;
    for (size_t i = 0; i < operands->count; i++)
        if (!operand_read(workspace->run, operands->items[i], &read[i], error))
            return false;

    size_t old_count = operands->count - 1;
    struct operand *newest = &read[old_count];
    for (size_t i = old_count; !newest->file->subject && i-- > 0;)
        newest->file->subject = read[i].file->subject;
    struct job job = {.document = document_load(workspace, newest->file, error)};
    struct version version;
    if (!job.document || !make_version(workspace, newest, job.document, NULL, &version, error))
        return false;
    for (size_t i = old_count; i-- > 0;)
        if (!add_old(workspace, &read[i], version.snapshot, &job, error))
            return false;

    *plan = (struct plan){.snapshot = version.snapshot};
    plan->baseline = old_count > 1 ? arena_printf(arena, "%zu old versions", old_count)
                     : text_equal(operands->items[0], "-") ? "standard input"
                                                           : operands->items[0];
    PUSH(arena, &plan->jobs, job);
    if (is_reader(job.document))
        take_olds_as_writers(workspace->run, plan);
    return plan_obey_levels(workspace, plan, false) && plan_check_libraries(workspace, plan, error);
}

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
        FOR_EACH (struct version old, job.olds) {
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
