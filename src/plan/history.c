/* Follows schemas back through the baseline's history, across moves and deletions. */
#include "plan/timeline.h"

#include "base/text.h"
#include "origin/git/revision.h"
#include "workspace/load.h"

enum {
    SECONDS_PER_DAY = 24 * 60 * 60
};

/* One job's schema at the point of history that has been reached. */
struct lineage {
    struct job *job;
    const char *path;
    const struct snapshot *closure; /* the documents that it draws on there; NULL without a file */
    time_t since;                   /* versions that were replaced before this are left out */
    const struct commit *last_step;
};

typedef VECTOR(struct lineage *) lineage_list;

struct tracer {
    struct planner *planner;
    struct timeline timeline;
    lineage_list lineages;
    struct table watchers; /* by path: the lineages that a change there has concerned */
    struct table watched;  /* by watchers and lineage */
    struct table moves;    /* in the commit at hand */
    bool knows_moves;
};

static void watch(struct tracer *tracer, struct lineage *lineage, const char *path)
{
    struct arena *arena = tracer->planner->run->arena;
    lineage_list *watchers = TABLE_ENSURE(arena, &tracer->watchers, path, lineage_list);
    if (table_add_pair(arena, &tracer->watched, watchers, lineage))
        PUSH(arena, watchers, lineage);
}

static bool find_version(struct tracer *tracer, struct lineage *lineage, struct version *version)
{
    if (!timeline_version(&tracer->timeline, lineage->path, version))
        return false;
    lineage->closure = version->snapshot;
    watch(tracer, lineage, lineage->path);
    for (size_t i = 0; version->snapshot && i < version->snapshot->documents.count; i++)
        watch(tracer, lineage, version->snapshot->documents.items[i]->path);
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
    return true;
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
    struct version version = {0};
    if ((is_own && !follow_move(tracer, lineage, commit, own)) ||
        (lineage->path && !find_version(tracer, lineage, &version)))
        return false;
    if (version.document)
        PUSH(tracer->planner->run->arena, &lineage->job->olds, version);
    return true;
}

static bool undo_commit(struct tracer *tracer, const struct commit *commit)
{
    timeline_undo(&tracer->timeline, &commit->changes);
    tracer->moves = (struct table){0};
    tracer->knows_moves = false;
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
    if (job->kind == JOB_DELETED || days == 0)
        return true;
    time_t since = days == ALL_HISTORY ? 0 : time(NULL) - (time_t)days * SECONDS_PER_DAY;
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

static bool read_commits(struct tracer *tracer, commit_list *commits)
{
    struct planner *planner = tracer->planner;
    time_t since = tracer->lineages.items[0]->since;
    for (size_t i = 1; i < tracer->lineages.count; i++)
        since = tracer->lineages.items[i]->since < since ? tracer->lineages.items[i]->since : since;
    const char *limit =
        since > 0 ? arena_printf(planner->run->arena, "--max-age=%lld", (long long)since) : "";
    if (!revision_history(planner->run, planner->baseline.commit, limit, commits, planner->error))
        return false;
    if (!planner->run->git.is_shallow || commits->count == 0 ||
        commits->items[commits->count - 1].has_parent)
        return true;
    error_set(planner->error, "--transitive needs %s history, and this clone is shallow",
              since > 0 ? "more" : "the whole");
    return FAIL_HELP(planner->error, "run `git fetch --unshallow origin`");
}

bool add_history(struct planner *planner)
{
    struct tracer tracer = {.planner = planner, .timeline = {.planner = planner}};
    for (size_t i = 0; i < planner->plan->jobs.count; i++)
        if (!start_lineages(&tracer, &planner->plan->jobs.items[i]))
            return false;
    if (tracer.lineages.count > 0 && planner->sides.before->folder)
        run_notice(planner->run,
                   "a folder has no history, so \"transitive\" found no earlier versions");
    if (tracer.lineages.count == 0 || !planner->baseline.commit)
        return true;

    commit_list commits = {0};
    if (!read_commits(&tracer, &commits) || !read_watched(&tracer, &commits))
        return false;
    for (size_t i = 0; i < commits.count; i++)
        if (!undo_commit(&tracer, &commits.items[i]))
            return false;
    return true;
}
