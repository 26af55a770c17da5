/* Finds what other released branches have made of the schemas that this change alters. */
#include "plan/timeline.h"

#include "base/text.h"
#include "origin/git/revision.h"
#include "platform/file_name.h"

/* Another commit, as what differs from the baseline. */
struct elsewhere {
    file_change_list changes;
    struct timeline timeline;
    struct table moves;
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

/* `path` is one that the job's schema has here, or had in the baseline. */
static bool add_rival(struct job *job, const char *path, const char *branch,
                      struct elsewhere *theirs, struct elsewhere *ancestor)
{
    struct rival rival = {.branch = branch};
    if (!table_get(&theirs->timeline.overlay, path_there(theirs, path)))
        return true;
    if (!timeline_version(&theirs->timeline, path_there(theirs, path), &rival.theirs) ||
        !timeline_version(&ancestor->timeline, path_there(ancestor, path), &rival.ancestor))
        return false;
    if (rival.theirs.document)
        PUSH(theirs->timeline.planner->run->arena, &job->rivals, rival);
    return true;
}

static bool add_branch(struct planner *planner, const job_list *jobs, struct branch branch)
{
    const char *parting = NULL;
    struct elsewhere theirs;
    struct elsewhere ancestor;
    if (!baseline_parting(planner->run, &planner->baseline, branch, &parting, planner->error))
        return false;
    if (!parting)
        return true;
    if (!visit(planner, branch.commit, branch.name, &theirs) ||
        !visit(planner, parting, git_abbreviate(planner->run->arena, parting), &ancestor))
        return false;
    for (size_t i = 0; i < jobs->count; i++) {
        struct job *job = jobs->items[i];
        const char *own = job->document->path;
        const char *old = job->olds.count > 0 ? job->olds.items[0].document->path : own;
        if (!add_rival(job, old, branch.name, &theirs, &ancestor) ||
            (!text_equal(old, own) && !add_rival(job, own, branch.name, &theirs, &ancestor)))
            return false;
    }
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
