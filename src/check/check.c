/* The plan of `check`: the schemas that a change touches, and those that use their types. */
#include "check/planner.h"

#include "check/deployed.h"
#include "os/path.h"
#include "store/registry/registry.h"

static bool has_file_under(const struct origin *origin, const char *path)
{
    for (size_t i = 0; i < origin->files.count; i++)
        if (path_below(path, origin->files.items[i]->path))
            return true;
    return false;
}

/* Rejects a mistyped PATH: it would match nothing, and the check would pass. */
static bool add_to_scope(struct planner *planner, const char *name)
{
    const char *path = run_path(planner->run, name);
    const char *top = planner->after.top;
    if (!disk_exists(name) && !has_file_under(planner->sides.before, path) &&
        !has_file_under(planner->sides.after, path)) {
        error_set(planner->error, "there is no file or folder %s", name);
        return FAIL_HELP(planner->error, "to name a revision, write `--against REV`");
    }
    if (!path_below(top, path) && !path_below(path, top))
        return FAIL(planner->error, "%s is outside %s, which is what is being checked", name, top);
    PUSH(planner->run->arena, &planner->plan->scope, path);
    return true;
}

/* A schema that moved out of the scope is still compared, and so is one that moved into it. */
static bool is_in_scope(const string_list *scope, const struct pair *pair)
{
    for (size_t i = 0; i < pair->olds.count; i++)
        if (scope_holds(scope, pair->olds.items[i].document->path))
            return true;
    return scope_holds(scope, pair->document->path);
}

static bool differs_at(const struct planner *planner, const char *path)
{
    return path && !files_are_same(planner->run->arena, origin_find(planner->sides.before, path),
                                   origin_find(planner->sides.after, path));
}

/* What tells a schema that must be examined from one that need not be. */
struct accountant {
    struct planner *planner;
    struct table judged, changed; /* configurations */
};

static bool has_new_config(struct accountant *accountant, const struct document *document)
{
    struct arena *arena = accountant->planner->run->arena;
    const struct config *config = document->policy->config;
    if (config->source && table_add_pair(arena, &accountant->judged, config, NULL) &&
        (differs_at(accountant->planner, config->source->path) ||
         differs_at(accountant->planner, config->envelope)))
        table_add_pair(arena, &accountant->changed, config, NULL);
    return table_get_pair(&accountant->changed, config, NULL) != NULL;
}

static bool is_touched(struct accountant *accountant, const struct pair *pair)
{
    const struct document *old = pair->olds.count == 1 ? pair->olds.items[0].document : NULL;
    return !old || !text_equal(old->path, pair->document->path) ||
           !is_same_text(old->text, pair->document->text) || has_new_config(accountant, old) ||
           has_new_config(accountant, pair->document);
}

/* A deleted file is named by its path, like any other, and obeys the policy that is there now. */
static bool as_deleted(struct planner *planner, struct job *job)
{
    struct document *renamed = document_copy(planner->run->arena, job->document);
    renamed->name = run_name(planner->run, renamed->path);
    const struct file *remaining = origin_find(planner->sides.after, renamed->path);
    job->kind = JOB_DELETED;
    job->is_excluded = remaining && remaining->kind == FILE_REGULAR;
    job->document = workspace_govern(planner->workspace, renamed, planner->error);
    return job->document != NULL;
}

/* Every schema of either side passes through here. It gets a job unless it is out of scope, or
 * nothing that it depends on has changed. The analysis gives an account of each job. */
static bool account_for(struct accountant *accountant, const struct pair *pair)
{
    struct planner *planner = accountant->planner;
    struct job job = {.kind = JOB_TOUCHED, .document = pair->document, .olds = pair->olds};
    if (!is_in_scope(&planner->plan->scope, pair))
        return true;
    if (pair->is_deleted && !as_deleted(planner, &job))
        return false;
    if (!pair->is_deleted && !is_touched(accountant, pair)) {
        if (!table_get(&planner->bystanders, pair->document->path))
            return true;
        job.kind = JOB_BYSTANDER;
    }
    PUSH(planner->run->arena, &planner->plan->jobs, job);
    return true;
}

static int compare_jobs(const void *left, const void *right)
{
    const struct job *one = left;
    const struct job *other = right;
    return one->kind != other->kind ? compare_sizes(one->kind, other->kind)
                                    : strcmp(one->document->path, other->document->path);
}

static bool add_jobs(struct planner *planner)
{
    pair_list pairs = pair_sides(planner->run->arena, planner->before, planner->after);
    struct accountant accountant = {.planner = planner};
    planner->bystanders = find_bystanders(planner, &(string_list){0});
    for (size_t i = 0; i < pairs.count; i++)
        if (!account_for(&accountant, &pairs.items[i]))
            return false;
    SORT(&planner->plan->jobs, compare_jobs);
    return true;
}

/* A fix is written to the work tree. So where that has the text that git gave, its file takes the
 * place of git's, and the fix keeps that file's line ends and encoding. */
static void prefer_work_tree(struct planner *planner)
{
    struct run *run = planner->run;
    document_list replacements = {0};
    for (size_t i = 0; i < planner->plan->jobs.count; i++) {
        const struct job *job = &planner->plan->jobs.items[i];
        if (job->kind == JOB_DELETED || !job->document->file->object)
            continue;
        struct file *file =
            file_new(run->arena, job->document->path, job->document->name, job->document->name);
        file->git = &run->git;
        struct error unused;
        const struct document *on_disk = disk_is_regular(file->location)
                                             ? document_load(planner->workspace, file, &unused)
                                             : NULL;
        if (!on_disk || !is_same_text(encoding_decode(run->arena, on_disk->text).text,
                                      encoding_decode(run->arena, job->document->text).text))
            continue;
        struct document *replacement = document_copy(run->arena, on_disk);
        replacement->policy = job->document->policy;
        PUSH(run->arena, &replacements, replacement);
    }
    *planner->plan = plan_replace(run->arena, planner->plan, replacements);
}

bool plan_check(struct workspace *workspace, const struct check_request *request, struct plan *plan,
                struct error *error)
{
    struct planner planner = {.request = request,
                              .run = workspace->run,
                              .workspace = workspace,
                              .plan = plan,
                              .error = error};
    if (!load_sides(&planner))
        return false;
    *plan = (struct plan){.snapshot = planner.after.snapshot,
                          .baseline = planner.baseline.label,
                          .baseline_reason = planner.baseline.reason,
                          .is_adopting = true};
    for (size_t i = 0; i < request->paths.count; i++)
        if (!add_to_scope(&planner, request->paths.items[i]))
            return false;
    const char *against = request->baseline.against;
    bool has_jobs = is_address(against) ? add_deployed_jobs(workspace, against, plan, error)
                                        : add_jobs(&planner) && add_memory(&planner);
    if (!has_jobs || !plan_check_libraries(workspace, plan, error) || !add_notices(&planner))
        return false;
    if (request->is_for_fix)
        prefer_work_tree(&planner);
    return true;
}
