/* The plan of `check` and of a promotion: the schemas that a change touches, and those that use
 * their types. */
#include "check/planner.h"

#include "check/registry/registry.h"
#include "os/path.h"
#include "store/registry/registry.h"

bool scope_holds(const string_list *scope, const char *path)
{
    FOR_EACH (const char *folder, *scope)
        if (path_below(folder, path))
            return true;
    return scope->count == 0;
}

/* ---- Following a change from the files that define types to the files that use them. */

struct spread {
    struct arena *arena;
    struct state sides[2];
    struct table followed; /* the names whose users are in `users` */
    struct table users;    /* by a definer: a document_list of its users */
    struct table reached;  /* by the path on the new side */
    document_list pending; /* of the new side */
};

static void follow_name(struct spread *spread, const struct snapshot *snapshot, const char *name)
{
    document_list users = snapshot_users(snapshot, name);
    if (users.count == 0 || !table_add_pair(spread->arena, &spread->followed, users.items, NULL))
        return;
    FOR_EACH (const struct document *user, users) {
        const struct document *definer = nearest_definer(snapshot, user, name);
        document_list *known =
            TABLE_ENSURE_PAIR(spread->arena, &spread->users, definer, snapshot, document_list);
        PUSH(spread->arena, known, user);
    }
}

static void reach_users(struct spread *spread, struct state side, const struct document *definer)
{
    if (!definer)
        return;
    FOR_EACH (const char *name, definer->outline.defines)
        follow_name(spread, side.snapshot, name);
    const document_list *named = table_get_pair(&spread->users, definer, side.snapshot);
    const document_list lists[] = {snapshot_importers(side.snapshot, definer->path),
                                   named ? *named : (document_list){0}};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        FOR_EACH (const struct document *candidate, lists[i]) {
            const struct document *user =
                state_counterpart(spread->arena, side, candidate, spread->sides[1]);
            if (user && table_add(spread->arena, &spread->reached, user->path))
                PUSH(spread->arena, &spread->pending, user);
        }
    }
}

/* A user counts on either side, since the change may have given it another definer. */
struct table find_affected(const struct planner *planner, const string_list *scope)
{
    struct arena *arena = planner->run->arena;
    struct spread spread = {.arena = arena, .sides = {planner->before.state, planner->after.state}};
    for (size_t side = 0; side < COUNT_OF(spread.sides); side++) {
        struct state own = spread.sides[side];
        FOR_EACH (const struct document *document, own.snapshot->documents) {
            const struct document *twin =
                state_counterpart(arena, own, document, spread.sides[!side]);
            if ((!twin || !is_same_text(twin->text, document->text)) &&
                scope_holds(scope, document->path))
                reach_users(&spread, own, document);
        }
    }
    while (spread.pending.count > 0) {
        const struct document *user = spread.pending.items[--spread.pending.count];
        reach_users(&spread, spread.sides[1], user);
        reach_users(&spread, spread.sides[0],
                    state_counterpart(arena, spread.sides[1], user, spread.sides[0]));
    }
    return spread.reached;
}

/* ---- From the join to jobs. */

static bool differs_at(const struct planner *planner, const char *path)
{
    const struct origin *before = planner->before.origin;
    const struct origin *after = planner->after.origin;
    return path && before && after && text_equal(before->top, after->top) &&
           !files_are_same(planner->run->arena, origin_find(before, path),
                           origin_find(after, path));
}

bool has_new_config(struct planner *planner, const struct document *document)
{
    struct table *judged = &planner->judged;
    const struct config *config = document->policy->config;
    if (config->source && table_add_pair(planner->run->arena, judged, config, NULL) &&
        (differs_at(planner, config->source->path) || differs_at(planner, config->envelope)))
        table_add_pair(planner->run->arena, judged, config, config);
    return table_get_pair(judged, config, config) != NULL;
}

static bool is_touched(struct planner *planner, const struct pair *pair)
{
    const struct document *old =
        pair->olds.count == 1 ? pair->olds.items[0].version.document : NULL;
    return !old || pair->endings.count > 0 ||
           old != state_counterpart(planner->run->arena, planner->after.state, pair->document,
                                    planner->before.state) ||
           !is_same_text(old->text, pair->document->text) || has_new_config(planner, old) ||
           has_new_config(planner, pair->document);
}

/* A schema that moved out of the scope is still compared, and so is one that moved into it. */
static bool is_in_scope(const string_list *scope, const struct pair *pair)
{
    FOR_EACH_AT (const struct predecessor *old, pair->olds)
        if (scope_holds(scope, old->version.document->path))
            return true;
    return scope_holds(scope, pair->document->path);
}

/* A deleted file is named by its path, like any other, and obeys the policy that is there now. */
static void as_deleted(const struct planner *planner, struct job *job)
{
    const struct origin *after = planner->after.origin;
    const struct file *remaining = after ? origin_find(after, job->document->path) : NULL;
    job->kind = JOB_DELETED;
    job->is_excluded = remaining && remaining->kind == FILE_REGULAR;
    if (job->document->file->registered)
        return;
    struct document *renamed = document_copy(planner->run->arena, job->document);
    if (planner->request)
        renamed->name = run_name(planner->run, renamed->path);
    job->document = workspace_govern(planner->after.workspace, renamed);
}

static struct job job_of(struct arena *arena, const struct pair *pair, enum job_kind kind)
{
    struct job job = {.kind = kind,
                      .document = pair->document,
                      .beginnings = pair->beginnings,
                      .endings = pair->endings};
    for (size_t i = 0; i < pair->olds.count; i++) {
        PUSH(arena, &job.olds, pair->olds.items[i].version);
        PUSH(arena, &job.links, (struct link){pair->olds.items[i].roots, i});
    }
    return job;
}

static int compare_jobs(const void *left, const void *right)
{
    const struct job *one = left;
    const struct job *other = right;
    return one->kind != other->kind ? compare_sizes(one->kind, other->kind)
                                    : strcmp(one->document->path, other->document->path);
}

/* A rename, as an IDE makes it, ends one subject and begins another. The help then names the new
 * file, if there can be no doubt which. */
static void name_newcomer(struct plan *plan)
{
    const char *newcomer = NULL;
    size_t count = 0;
    FOR_EACH_AT (struct job *job, plan->jobs)
        FOR_EACH (const struct member *beginning, job->beginnings)
            if (beginning->predecessors.count == 0 && count++ == 0)
                newcomer = job->document->name;
    for (size_t i = 0; count == 1 && i < plan->jobs.count; i++)
        plan->jobs.items[i].newcomer = newcomer;
}

/* A file that moves to another topic ends a subject, but its faults are no news. */
static void find_former_texts(struct planner *planner)
{
    struct arena *arena = planner->run->arena;
    struct table deleted = {0};
    FOR_EACH_AT (const struct pair *pair, planner->join.pairs)
        if (pair->is_deleted)
            *table_slot(arena, &deleted, pair->document->text.data) = (void *)pair->document;
    for (size_t i = 0; deleted.count > 0 && i < planner->plan->jobs.count; i++) {
        struct job *job = &planner->plan->jobs.items[i];
        const struct document *old = table_get(&deleted, job->document->text.data);
        if (job->olds.count == 0 && !job->former.document && old &&
            is_same_text(old->text, job->document->text))
            job->former = (struct version){planner->before.state.snapshot, old};
    }
}

/* A schema gets a job unless it is out of scope, or nothing that it depends on has changed. The
 * users of a type in the scope are in it too, since one may be a key, or have a stricter policy. */
static void add_jobs(struct planner *planner)
{
    struct arena *arena = planner->run->arena;
    const string_list *scope = &planner->plan->scope;
    planner->join = states_join(arena, planner->before.state, planner->after.state);
    planner->affected = find_affected(planner, &(string_list){0});
    planner->drawn_in = scope->count > 0 ? find_affected(planner, scope) : planner->affected;
    planner->judged = (struct table){0};
    FOR_EACH_AT (const struct pair *pair, planner->join.pairs) {
        if (!is_in_scope(scope, pair) && !table_get(&planner->drawn_in, pair->document->path))
            continue;
        bool is_bystander = !is_touched(planner, pair);
        /* A type that has lost its last user begins a subject, which may be coming back. */
        bool is_freed = pair->beginnings.count > 0 && planner->before.commit;
        if (is_bystander && !is_freed && !table_get(&planner->affected, pair->document->path))
            continue;
        struct job job = job_of(arena, pair, is_bystander ? JOB_BYSTANDER : JOB_TOUCHED);
        if (pair->is_deleted)
            as_deleted(planner, &job);
        PUSH(arena, &planner->plan->jobs, job);
    }
    SORT(&planner->plan->jobs, compare_jobs);
    name_newcomer(planner->plan);
    find_former_texts(planner);
}

/* ---- `check`. */

/* Rejects a mistyped PATH: it would match nothing, and the check would pass. */
static void add_to_scope(struct planner *planner, const char *name)
{
    struct run *run = planner->run;
    const char *path = run_path(run, name);
    const char *top = planner->after.state.top;
    if (!disk_exists(name) && !has_file_under(planner->before.origin, path) &&
        !has_file_under(planner->after.origin, path)) {
        RUN_FAIL(run, "there is no file or folder %s", name);
        RUN_HELP(run, "to name a revision, write `--against REV`");
    }
    if (!path_below(top, path) && !path_below(path, top))
        RUN_FAIL(run, "%s is outside %s, which is what is being checked", name, top);
    PUSH(run->arena, &planner->plan->scope, path);
}

/* A fix is written to the work tree. So where that has the text that git gave, its file takes the
 * place of git's, and the fix keeps that file's line ends and encoding. */
static void prefer_work_tree(struct planner *planner)
{
    struct run *run = planner->run;
    document_list replacements = {0};
    FOR_EACH_AT (const struct job *job, planner->plan->jobs) {
        if (job->kind == JOB_DELETED || !job->document->file->object)
            continue;
        struct file *file =
            file_new(run->arena, job->document->path, job->document->name, job->document->name);
        file->git = &run->git;
        struct error unused;
        struct error *own = run_divert(run, &unused);
        const struct document *on_disk =
            disk_is_regular(file->location) ? document_load(planner->after.workspace, file) : NULL;
        run->error = own;
        if (!on_disk || !is_same_text(encoding_decode(run->arena, on_disk->text).text,
                                      encoding_decode(run->arena, job->document->text).text))
            continue;
        struct document *replacement = document_copy(run->arena, on_disk);
        replacement->policy = job->document->policy;
        PUSH(run->arena, &replacements, replacement);
    }
    *planner->plan = plan_replace(run->arena, planner->plan, replacements);
}

static bool start_plan(struct planner *planner)
{
    const struct check_request *request = planner->request;
    load_sides(planner);
    if (has_failed(planner->run))
        return false;
    replace_broken_olds(planner);
    *planner->plan = (struct plan){.snapshot = planner->after.state.snapshot,
                                   .released = planner->before.state.snapshot,
                                   .baseline = planner->baseline.label,
                                   .baseline_reason = planner->baseline.reason};
    FOR_EACH (const char *path, request->paths)
        add_to_scope(planner, path);
    if (!is_address(request->baseline.against))
        add_jobs(planner);
    return !has_failed(planner->run);
}

/* The baseline is chosen before the configurations that are being checked can be read: the staged
 * one, and those in the folders of the changed schemas. Tells whether they name other branches. */
static bool revise_branches(struct planner *planner)
{
    struct arena *arena = planner->run->arena;
    const struct plan *plan = planner->plan;
    string_list used = planner->branches;
    string_list wanted = planner->after.workspace->policy->config->branches;
    size_t own = wanted.capacity = wanted.count;
    FOR_EACH_AT (struct job *job, plan->jobs)
        FOR_EACH (const char *named, job->document->policy->config->branches)
            if (!string_list_has(&wanted, named))
                PUSH(arena, &wanted, named);
    if (own == 0 && wanted.count > 0 && planner->baseline.branch)
        PUSH(arena, &wanted, planner->baseline.branch);
    planner->branches = wanted;
    FOR_EACH (const char *branch, used)
        if (!string_list_has(&wanted, branch))
            return true;
    return used.count != wanted.count;
}

bool plan_check(struct workspace *workspace, const struct check_request *request, struct plan *plan)
{
    struct planner planner = {.request = request,
                              .run = workspace->run,
                              .branches = workspace->policy->config->branches,
                              .after.workspace = workspace,
                              .plan = plan};
    if (!start_plan(&planner) ||
        (planner.baseline.is_by_branches && revise_branches(&planner) && !start_plan(&planner)))
        return false;
    if (is_address(request->baseline.against))
        add_registry_jobs(&planner);
    else
        add_other_versions(&planner);
    add_changed_readers(&planner);
    plan_check_libraries(workspace, plan);
    add_notices(&planner);
    if (request->is_for_fix)
        prefer_work_tree(&planner);
    return !has_failed(planner.run);
}

bool plan_promotion(struct side before, struct side after, struct plan *plan, struct join *join,
                    string_list *notices)
{
    struct run *run = after.workspace->run;
    struct planner planner = {.run = run, .before = before, .after = after, .plan = plan};
    /* The history is followed by path, which takes two sides whose paths start at one folder. */
    if (!text_equal(before.state.top, after.state.top))
        planner.before.commit = NULL;
    plan->snapshot = after.state.snapshot;
    plan->released = before.state.snapshot;

    string_list of_run = run->notices;
    run->notices = *notices;
    add_jobs(&planner);
    if (before.origin)
        add_other_versions(&planner);
    add_changed_readers(&planner);
    if (before.origin)
        add_notices(&planner);
    *join = planner.join;
    *notices = run->notices;
    run->notices = of_run;
    return !has_failed(run);
}
