/* Follows schemas back through the baseline's history, across moves and deletions. */
#include "plan/timeline.h"

#include "base/path.h"
#include "base/text.h"
#include "origin/git/revision.h"
#include "workspace/load.h"

enum {
    SECONDS_PER_DAY = 24 * 60 * 60,
    COMMITS_SEARCHED = 1000 /* for a field's name, without "transitive" */
};

/* One job's schema at the point of history that has been reached. */
struct lineage {
    struct job *job;
    const char *path;
    const struct snapshot *closure; /* the documents that it draws on there; NULL without a file */
    time_t since;                   /* versions that were replaced before this are left out */
    const struct commit *last_step;
    bool is_inline; /* the file at `path` is another schema, which this one was extracted from */
};

typedef VECTOR(struct lineage *) lineage_list;

struct tracer {
    struct planner *planner;
    bool is_transitive;
    struct timeline timeline;
    lineage_list lineages;
    struct table watchers; /* by path: the lineages that a change there has concerned */
    struct table watched;  /* by watchers and lineage */
    struct table moves;    /* in the commit at hand */
    struct table homes;    /* of the types that it extracted */
    bool knows_moves, knows_homes;
};

static void watch(struct tracer *tracer, struct lineage *lineage, const char *path)
{
    struct arena *arena = tracer->planner->run->arena;
    lineage_list *watchers = TABLE_ENSURE(arena, &tracer->watchers, path, lineage_list);
    if (table_add_pair(arena, &tracer->watched, watchers, lineage))
        PUSH(arena, watchers, lineage);
}

/* The path of the baseline's submodule that holds the file, or NULL. */
static const char *submodule_of(const struct planner *planner, const struct file *file)
{
    if (file->git == &planner->run->git)
        return NULL;
    for (const char *at = file->path; strlen(at) > 1; at = path_folder(planner->run->arena, at)) {
        const struct file *holder = origin_find(planner->sides.before, at);
        if (holder && holder->kind == FILE_SUBMODULE)
            return at;
    }
    return NULL;
}

/* The history lists neither the files inside a submodule nor the edits to a link's target. */
static void notice_if_untraced(const struct tracer *tracer, const struct file *file)
{
    struct run *run = tracer->planner->run;
    if (!tracer->is_transitive)
        return;
    const char *submodule = submodule_of(tracer->planner, file);
    if (submodule)
        run_notice(
            run,
            "\"transitive\" did not compare the earlier versions of the types in the submodule %s",
            run_name(run, submodule));
    else if (file->is_linked || file->kind == FILE_LINK)
        run_notice(run,
                   "\"transitive\" did not compare the versions that %s had as a symbolic link",
                   run_name(run, file->path));
}

static bool find_version(struct tracer *tracer, struct lineage *lineage, struct version *version)
{
    if (!timeline_version(&tracer->timeline, lineage->path, version))
        return false;
    lineage->closure = version->snapshot;
    watch(tracer, lineage, lineage->path);
    for (size_t i = 0; version->snapshot && i < version->snapshot->documents.count; i++) {
        watch(tracer, lineage, version->snapshot->documents.items[i]->path);
        notice_if_untraced(tracer, version->snapshot->documents.items[i]->file);
    }
    return true;
}

/* A record that the commit gave a file of its own had its earlier fields where it was written. */
static bool follow_extraction(struct tracer *tracer, struct lineage *lineage,
                              const struct commit *commit)
{
    const char *name = lineage->job->document->outline.root_name;
    if (!name || !lineage->job->wants_past)
        return true;
    if (!tracer->knows_homes &&
        !extractions_find(tracer->planner, &commit->changes, &tracer->homes))
        return false;
    tracer->knows_homes = true;
    const char *home = table_get(&tracer->homes, name);
    if (home) {
        lineage->path = home;
        lineage->is_inline = true;
    }
    return true;
}

/* `change` is the commit's to the lineage's own path. A schema that the commit moved away from
 * there lives on elsewhere, and is no earlier version of this one. */
static bool follow_move(struct tracer *tracer, struct lineage *lineage, const struct commit *commit,
                        const struct file_change *change)
{
    if (change->before && change->after)
        return true;
    if (!tracer->knows_moves && !moves_find(tracer->planner, &commit->changes, &tracer->moves))
        return false;
    tracer->knows_moves = true;
    const char *other = table_get(&tracer->moves, lineage->path);
    if (other)
        lineage->path = change->after ? other : NULL;
    return other || change->before || follow_extraction(tracer, lineage, commit);
}

static void add_version(struct tracer *tracer, const struct lineage *lineage,
                        struct version version)
{
    struct job *job = lineage->job;
    if (tracer->is_transitive && !lineage->is_inline)
        PUSH(tracer->planner->run->arena, &job->olds, version);
    if (job->wants_past &&
        (!lineage->is_inline ||
         string_list_has(&version.document->outline.defines, job->document->outline.root_name)))
        PUSH(tracer->planner->run->arena, &job->past, version);
}

static bool step_back(struct tracer *tracer, struct lineage *lineage, const struct commit *commit,
                      const char *changed)
{
    if (!lineage->path || lineage->last_step == commit ||
        !(text_equal(changed, lineage->path) ||
          (lineage->closure && snapshot_find(lineage->closure, changed))))
        return true;
    lineage->last_step = commit;
    if (commit->date < lineage->since) {
        lineage->path = NULL;
        return true;
    }
    const struct file_change *own = table_get(&tracer->timeline.overlay, lineage->path);
    const file_change_list *changes = &commit->changes;
    bool is_own = own && own >= changes->items && own < changes->items + changes->count;
    if (is_own && own->before)
        notice_if_untraced(tracer, own->before);
    struct version version = {0};
    if ((is_own && !follow_move(tracer, lineage, commit, own)) ||
        (lineage->path && !find_version(tracer, lineage, &version)))
        return false;
    if (version.document)
        add_version(tracer, lineage, version);
    return true;
}

static bool undo_commit(struct tracer *tracer, const struct commit *commit)
{
    timeline_undo(&tracer->timeline, &commit->changes);
    tracer->moves = tracer->homes = (struct table){0};
    tracer->knows_moves = tracer->knows_homes = false;
    for (size_t i = 0; i < commit->changes.count; i++) {
        const char *path = commit->changes.items[i].path;
        const lineage_list *watchers = table_get(&tracer->watchers, path);
        for (size_t j = 0; watchers && j < watchers->count; j++)
            if (!step_back(tracer, watchers->items[j], commit, path))
                return false;
    }
    return true;
}

static bool start_lineage(struct tracer *tracer, struct job *job, const char *path, time_t since)
{
    struct arena *arena = tracer->planner->run->arena;
    struct lineage *lineage = NEW(arena, struct lineage);
    *lineage = (struct lineage){.job = job, .path = path, .since = since};
    PUSH(arena, &tracer->lineages, lineage);
    struct version version;
    return find_version(tracer, lineage, &version);
}

/* A new file is followed too, in case it was deleted once. */
static bool start_lineages(struct tracer *tracer, struct job *job)
{
    int32_t days = job->document->policy->transitive_days;
    time_t since =
        days == 0 || days == ALL_HISTORY ? 0 : time(NULL) - (time_t)days * SECONDS_PER_DAY;
    size_t first = tracer->lineages.count;
    for (size_t i = 0; i < job->olds.count; i++)
        if (job->olds.items[i].snapshot == tracer->planner->before.snapshot &&
            !start_lineage(tracer, job, job->olds.items[i].document->path, since))
            return false;
    return tracer->lineages.count > first || start_lineage(tracer, job, job->document->path, since);
}

/* Reading them one by one would wait for git each time, and in a partial clone for the network. */
static bool read_watched(struct tracer *tracer, const commit_list *commits)
{
    file_list files = {0};
    for (size_t i = 0; i < commits->count; i++) {
        for (size_t j = 0; j < commits->items[i].changes.count; j++) {
            struct file_change change = commits->items[i].changes.items[j];
            if (change.before && change.before->kind == FILE_REGULAR &&
                table_get(&tracer->watchers, change.path))
                PUSH(tracer->planner->run->arena, &files, change.before);
        }
    }
    return documents_read(tracer->planner->old_workspace, &files, tracer->planner->error);
}

/* An option of git log that ends it where the last lineage does. */
static const char *limit_of(const struct tracer *tracer)
{
    struct arena *arena = tracer->planner->run->arena;
    time_t since = tracer->lineages.items[0]->since;
    for (size_t i = 1; i < tracer->lineages.count; i++)
        since = tracer->lineages.items[i]->since < since ? tracer->lineages.items[i]->since : since;
    if (!tracer->is_transitive)
        return arena_printf(arena, "--max-count=%d", COMMITS_SEARCHED);
    return since > 0 ? arena_printf(arena, "--max-age=%lld", (long long)since) : "";
}

/* Such a clone would fetch the folders of each commit one by one. */
static bool is_treeless(struct git *git)
{
    struct git_output output;
    struct error unused;
    return git->is_partial &&
           git_run(git, "config --get-regexp ^remote[.].*[.]partialclonefilter$ tree:", &output,
                   &unused);
}

static bool check_depth(const struct tracer *tracer, const commit_list *commits)
{
    struct planner *planner = tracer->planner;
    if (!planner->run->git.is_shallow || commits->count == 0 ||
        commits->items[commits->count - 1].has_parent)
        return true;
    if (!tracer->is_transitive)
        return FAIL(planner->error, "this clone is shallow");
    error_set(planner->error, "--transitive needs %s history, and this clone is shallow",
              *limit_of(tracer) ? "more" : "the whole");
    return FAIL_HELP(planner->error, "run `git fetch --unshallow origin`");
}

bool add_history(struct planner *planner, const job_list *jobs)
{
    if (jobs->count == 0)
        return true;
    struct tracer tracer = {.planner = planner,
                            .is_transitive = jobs->items[0]->document->policy->transitive_days > 0,
                            .timeline = {.planner = planner}};
    if (!tracer.is_transitive && is_treeless(&planner->run->git))
        return FAIL(planner->error, "this clone lacks the trees of earlier commits");
    for (size_t i = 0; i < jobs->count; i++)
        if (!start_lineages(&tracer, jobs->items[i]))
            return false;
    commit_list commits = {0};
    if (!revision_history(planner->run, planner->baseline.commit, limit_of(&tracer), &commits,
                          planner->error) ||
        !read_watched(&tracer, &commits))
        return false;
    for (size_t i = 0; i < commits.count; i++)
        if (!undo_commit(&tracer, &commits.items[i]))
            return false;
    return check_depth(&tracer, &commits);
}
