/* Finds what other released branches have made of the schemas that this change alters. */
#include "check/timeline.h"

#include "subject/twins.h"

/* Another commit, as what differs from the baseline. */
struct elsewhere {
    file_change_list changes;
    struct timeline timeline;
    struct table moves;
    struct table homes; /* of the types that it keeps in another file than the baseline does */
    bool knows_homes;
};

/* Lists what turns that commit into the baseline. Its own files are named after `name`. */
static bool list_changes(struct planner *planner, const char *commit, const char *name,
                         file_change_list *changes)
{
    struct raw_diff diff = {.command = arena_printf(planner->run->arena,
                                                    "diff-tree -r -z --no-renames %s %s --", commit,
                                                    planner->baseline.commit),
                            .old_prefix = name};
    return text_equal(commit, planner->baseline.commit) ||
           revision_diff(planner->run, diff, changes, planner->error);
}

static bool visit(struct planner *planner, const char *commit, const char *name,
                  struct elsewhere *elsewhere)
{
    *elsewhere = (struct elsewhere){.timeline = {.planner = planner}};
    file_change_list all = {0};
    if (!list_changes(planner, commit, name, &all))
        return false;
    for (size_t i = 0; i < all.count; i++)
        if (is_schema_path(all.items[i].path))
            PUSH(planner->run->arena, &elsewhere->changes, all.items[i]);
    timeline_undo(&elsewhere->timeline, &elsewhere->changes);
    return moves_find(planner, &elsewhere->changes, &elsewhere->moves);
}

static const char *path_there(const struct elsewhere *elsewhere, const char *path)
{
    const char *moved = table_get(&elsewhere->moves, path);
    return moved ? moved : path;
}

/* One branch, and the commit where this one parted from it. */
struct fork {
    const char *branch;
    struct elsewhere theirs, ancestor;
};

/* Their file at `their_path` has what the baseline has at `path`. */
static bool add_rival(struct job *job, struct fork *fork, const char *path, const char *their_path,
                      bool is_host)
{
    struct rival rival = {.branch = fork->branch, .is_host = is_host};
    if (!table_get(&fork->theirs.timeline.overlay, their_path))
        return true;
    if (!timeline_version(&fork->theirs.timeline, their_path, &rival.theirs) ||
        !timeline_version(&fork->ancestor.timeline, path_there(&fork->ancestor, path),
                          &rival.ancestor))
        return false;
    if (rival.theirs.document)
        PUSH(fork->theirs.timeline.planner->run->arena, &job->rivals, rival);
    return true;
}

/* The files that the other branch has moved the job's types to. */
static bool add_new_homes(struct planner *planner, struct job *job, struct fork *fork,
                          const char *path)
{
    struct elsewhere *theirs = &fork->theirs;
    if (!table_get(&theirs->timeline.overlay, path))
        return true;
    if (!theirs->knows_homes && !departures_find(planner, &theirs->changes, &theirs->homes))
        return false;
    theirs->knows_homes = true;
    struct table seen = {0};
    table_add(planner->run->arena, &seen, path_there(theirs, path));
    for (size_t i = 0; i < job->document->outline.defines.count; i++) {
        const struct document *home =
            nearest_to(path, table_get(&theirs->homes, job->document->outline.defines.items[i]));
        if (home && table_add(planner->run->arena, &seen, home->path) &&
            !add_rival(job, fork, path, home->path, true))
            return false;
    }
    return true;
}

static bool add_to_job(struct planner *planner, struct job *job, struct fork *fork)
{
    const char *own = job->document->path;
    const char *old = job->olds.count > 0 ? job->olds.items[0].document->path : own;
    bool done = add_rival(job, fork, old, path_there(&fork->theirs, old), false) &&
                (text_equal(old, own) || add_rival(job, fork, own, own, false)) &&
                add_new_homes(planner, job, fork, old);
    for (size_t i = 0; done && i < job->hosts.count; i++) {
        const char *host = job->hosts.items[i].document->path;
        done = add_rival(job, fork, host, path_there(&fork->theirs, host), true);
    }
    return done;
}

static bool add_branch(struct planner *planner, const job_list *jobs, struct branch branch)
{
    const char *parting = NULL;
    struct fork fork = {.branch = branch.name};
    if (!baseline_parting(planner->run, &planner->baseline, branch, &parting, planner->error))
        return false;
    if (!parting)
        return true;
    if (!visit(planner, branch.commit, branch.name, &fork.theirs) ||
        !visit(planner, parting, git_abbreviate(planner->run->arena, parting), &fork.ancestor))
        return false;
    for (size_t i = 0; i < jobs->count; i++)
        if (!add_to_job(planner, jobs->items[i], &fork))
            return false;
    return true;
}

bool add_rivals(struct planner *planner, const job_list *jobs)
{
    for (size_t i = 0; jobs->count > 0 && i < planner->baseline.rivals.count; i++)
        if (!add_branch(planner, jobs, planner->baseline.rivals.items[i]))
            return false;
    return true;
}

static bool bears_on(const struct table *paths, const struct job *job)
{
    const struct source *config = job->document->policy->config->source;
    return table_get(paths, job->document->path) || (config && table_get(paths, config->path)) ||
           (job->olds.count > 0 && table_get(paths, job->olds.items[0].document->path));
}

bool notice_moved_target(struct planner *planner)
{
    struct arena *arena = planner->run->arena;
    const struct baseline *baseline = &planner->baseline;
    file_change_list changes = {0};
    if (!baseline->is_pull_request || planner->plan->jobs.count == 0)
        return true;
    if (!list_changes(planner, baseline->left_at, NULL, &changes))
        return false;
    struct table paths = {0};
    for (size_t i = 0; i < changes.count; i++)
        table_add(arena, &paths, changes.items[i].path);
    const struct document *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < planner->plan->jobs.count; i++)
        if (bears_on(&paths, &planner->plan->jobs.items[i]) && count++ == 0)
            first = planner->plan->jobs.items[i].document;
    if (first)
        run_notice(planner->run,
                   "the target has also changed %s or its configuration, and the result of the "
                   "merge was not checked%s; merge the target into this branch",
                   first->name, and_others(arena, count));
    return true;
}
