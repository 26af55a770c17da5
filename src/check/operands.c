/* The plans of `lint` and `diff`, whose files the user names. */

#include "check/planner.h"
#include "check/registry/registry.h"

bool plan_check_libraries(const struct workspace *workspace, const struct plan *plan)
{
    struct table checked = {0};
    FOR_EACH_AT (const struct job *job, plan->jobs)
        if (table_add_pair(workspace->run->arena, &checked, job->document->policy->config, NULL))
            libraries_check(workspace, job->document->policy);
    libraries_check(workspace, workspace->policy);
    return !has_failed(workspace->run);
}

static void list_operand(struct workspace *workspace, const char *name, file_list *files)
{
    struct run *run = workspace->run;
    struct exclusion exclusion = workspace_exclusion(workspace);
    const char *path = run_path(run, name);
    if (disk_is_folder(name)) {
        file_list listed =
            folder_list(run, (struct folder_search){name, path, .exclusion = exclusion});
        drop_other_parties(workspace, path, &listed);
        APPEND(run->arena, files, listed);
    } else if (!excludes(exclusion, path)) {
        const struct file *file = table_get(&run->unsaved, path);
        file = file ? file : operand_read(run, name).file;
        if (file)
            PUSH(run->arena, files, file);
    }
}

static void check_input_is_read_once(struct run *run, const string_list *operands)
{
    size_t count = 0;
    FOR_EACH (const char *operand, *operands)
        count += text_equal(operand, "-");
    if (count > 1)
        RUN_FAIL(run, "standard input (-) can be only one of the operands");
}

static void fail_empty(const struct workspace *workspace, const string_list *operands)
{
    bool has_exclude = false;
    FOR_EACH (const struct config *config, workspace->configs)
        has_exclude |= config->exclude.count > 0;
    RUN_FAIL(workspace->run, "found no schema in %s",
             text_enumerate(workspace->run->arena, operands));
    RUN_HELP(workspace->run,
             "avrolint looks for *.avsc, *.avdl and *.avpr, except what git ignores%s",
             has_exclude ? " and what \"exclude\" in " CONFIG_NAME " names" : "");
}

bool plan_lint(struct workspace *workspace, const string_list *operands, struct plan *plan)
{
    struct run *run = workspace->run;
    file_list files = {0};
    document_list documents = {0};
    *plan = (struct plan){0};
    check_input_is_read_once(run, operands);
    FOR_EACH (const char *name, *operands)
        if (is_address(name))
            add_registry_documents(workspace, name, &documents, &plan->remarks);
        else
            list_operand(workspace, name, &files);
    if (files.count + documents.count + plan->remarks.count == 0)
        fail_empty(workspace, operands);
    documents_load(workspace, &files, &documents);
    struct library_search search = {.takes_shared = true, .takes_neighbours = true};
    plan->snapshot = snapshot_with_libraries(workspace, documents, search);
    FOR_EACH (const struct document *document, plan->snapshot->documents)
        if (!document->is_library)
            PUSH(run->arena, &plan->jobs, (struct job){.document = document});
    return add_linted_readers(workspace, operands, plan) && plan_check_libraries(workspace, plan);
}

/* A schema from git takes the types that it lacks from its own revision. Another old one takes them
 * from the files that the `newer` one does: a search might find the new schema itself. */
static struct version make_version(struct workspace *workspace, const struct operand *operand,
                                   const struct document *document, const struct snapshot *newer)
{
    if (document->file->registered)
        return registered_version(document);
    struct run *run = workspace->run;
    document_list documents = {0};
    struct library_search search = {.takes_shared = true, .takes_neighbours = !newer};
    PUSH(run->arena, &documents, document);
    if (newer && !operand->commit)
        FOR_EACH (const struct document *other, newer->documents)
            if (other->is_library && !other->file->object && !other->file->registered)
                PUSH(run->arena, &documents, other);
    if (operand->commit && document->outline.needs.count + document->outline.imports.count > 0) {
        struct origin *revision = revision_origin(&run->git, operand->commit, operand->revision);
        links_follow(revision, workspace_exclusion(workspace));
        search = (struct library_search){.folder = revision->top, .origin = revision};
    }
    return (struct version){snapshot_with_libraries(workspace, documents, search), document};
}

bool plan_diff(struct workspace *workspace, const string_list *operands, struct plan *plan)
{
    struct run *run = workspace->run;
    struct operand *read = NEW_ARRAY(run->arena, struct operand, operands->count);
    check_input_is_read_once(run, operands);
    for (size_t i = 0; i < operands->count; i++)
        read[i] = operand_read(run, operands->items[i]);
    if (has_failed(run))
        return false;

    size_t old_count = operands->count - 1;
    struct operand *newest = &read[old_count];
    for (size_t i = old_count; !newest->file->subject && i-- > 0;)
        newest->file->subject = read[i].file->subject;
    struct job job = {.document = document_load(workspace, newest->file)};
    if (!job.document)
        return false;
    *plan = (struct plan){.snapshot = make_version(workspace, newest, job.document, NULL).snapshot};
    /* An old version is read by the new one's policy, wherever it happens to be saved. */
    for (size_t i = old_count; i-- > 0;) {
        const struct document *old = document_under(workspace, read[i].file, job.document->policy);
        if (!old)
            return false;
        PUSH(run->arena, &job.olds, make_version(workspace, &read[i], old, plan->snapshot));
    }

    plan->baseline = old_count > 1 ? arena_printf(run->arena, "%zu old versions", old_count)
                     : text_equal(operands->items[0], "-") ? "standard input"
                                                           : operands->items[0];
    PUSH(run->arena, &plan->jobs, job);
    if (is_reader(job.document))
        take_olds_as_writers(run, plan);
    return plan_obey_levels(workspace, plan, false) && plan_check_libraries(workspace, plan);
}

struct plan plan_replace(struct arena *arena, const struct plan *plan, document_list replacements)
{
    struct plan result = *plan;
    result.snapshot = snapshot_replace(arena, plan->snapshot, replacements);
    result.jobs.count = result.jobs.capacity = 0;
    FOR_EACH (struct job job, plan->jobs) {
        version_list olds = {0};
        /* A version added together with the next one is old to it, and yet on this side. */
        FOR_EACH (struct version old, job.olds) {
            if (old.snapshot == plan->snapshot)
                old = (struct version){result.snapshot,
                                       snapshot_find(result.snapshot, old.document->path)};
            PUSH(arena, &olds, old);
        }
        job.olds = olds;
        if (job.kind != JOB_DELETED)
            job.document = snapshot_find(result.snapshot, job.document->path);
        PUSH(arena, &result.jobs, job);
    }
    return result;
}
