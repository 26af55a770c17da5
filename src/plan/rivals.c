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

static bool visit(struct planner *planner, const char *commit, const char *name,
                  struct elsewhere *elsewhere)
{
    struct raw_diff diff = {.command = arena_printf(planner->run->arena,
                                                    "diff-tree -r -z --no-renames %s %s --", commit,
                                                    planner->baseline.commit),
                            .old_prefix = name};
    *elsewhere = (struct elsewhere){.timeline = {.planner = planner}};
    file_change_list all = {0};
    if (!text_equal(commit, planner->baseline.commit) &&
        !revision_diff(planner->run, diff, &all, planner->error))
        return false;
    for (size_t i = 0; i < all.count; i++)
        if (is_schema_path(all.items[i].path))
            PUSH(planner->run->arena, &elsewhere->changes, all.items[i]);
    timeline_undo(&elsewhere->timeline, &elsewhere->changes);
    return moves_find(planner, &elsewhere->changes, &elsewhere->moves);
}

static const char *path_there(const struct elsewhere *elsewhere, const struct job *job)
{
    const char *path =
        job->olds.count > 0 ? job->olds.items[0].document->path : job->document->path;
    const char *moved = table_get(&elsewhere->moves, path);
    return moved ? moved : path;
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
        struct rival rival = {.branch = branch.name};
        if (!table_get(&theirs.timeline.overlay, path_there(&theirs, job)))
            continue;
        if (!timeline_version(&theirs.timeline, path_there(&theirs, job), &rival.theirs) ||
            !timeline_version(&ancestor.timeline, path_there(&ancestor, job), &rival.ancestor))
            return false;
        if (rival.theirs.document)
            PUSH(planner->run->arena, &job->rivals, rival);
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
