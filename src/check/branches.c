/* Gives jobs what the other released branches have made of their schemas. */
#include "check/planner.h"

#include "os/path.h"

/* Another commit, as what differs from the baseline. */
struct elsewhere {
    file_change_list changes;
    struct timeline timeline;
    struct state changed; /* its versions of those files; read on first use */
};

/* Its own files are named after `name`. */
static void visit(struct planner *planner, const char *commit, const char *name,
                  struct elsewhere *elsewhere)
{
    struct raw_diff diff = {.from = commit, .to = planner->before.commit, .old_prefix = name};
    *elsewhere =
        (struct elsewhere){revision_diff(planner->run, diff), .timeline.baseline = planner->before};
    timeline_undo(&elsewhere->timeline, &elsewhere->changes);
}

static struct state changed_state(struct arena *arena, struct elsewhere *elsewhere)
{
    string_list paths = {0};
    FOR_EACH (struct file_change change, elsewhere->changes)
        if (is_schema_path(change.path))
            PUSH(arena, &paths, change.path);
    return timeline_state(&elsewhere->timeline, arena, &paths);
}

/* One branch, and the commit where this one parted from it. */
struct fork {
    const char *branch;
    struct elsewhere theirs, ancestor;
};

/* What that branch has made of the baseline's file at `path`, wherever it has moved its types. */
static void add_branch_rivals(struct planner *planner, struct job *job, struct fork *fork,
                              const char *path, bool is_host)
{
    struct rival rival = {.branch = fork->branch, .is_host = is_host};
    if (!table_get(&fork->theirs.timeline.overlay, path))
        return;
    rival.version = timeline_version(&fork->theirs.timeline, path);
    rival.ancestor = timeline_version(&fork->ancestor.timeline, path);
    if (has_failed(planner->run))
        return;
    const struct document *theirs = rival.version.document;
    const struct document *released = snapshot_find(planner->before.state.snapshot, path);
    if (theirs)
        job_add_rival(planner, job, rival);
    if (!released || (theirs && theirs->outline.defines.count >= released->outline.defines.count))
        return;
    if (!fork->theirs.changed.snapshot)
        fork->theirs.changed = changed_state(planner->run->arena, &fork->theirs);
    if (has_failed(planner->run))
        return;
    /* Seen from the baseline, the files that took its types are those that would lose them. */
    document_list homes = hosts_of(planner->run->arena, fork->theirs.changed, planner->before.state,
                                   released, theirs);
    rival.is_host = true;
    FOR_EACH (const struct document *home, homes) {
        rival.version = (struct version){fork->theirs.changed.snapshot, home};
        job_add_rival(planner, job, rival);
    }
}

static void add_branch(struct planner *planner, const inquiry_list *inquiries, struct branch branch)
{
    const char *parting = baseline_parting(planner->run, &planner->baseline, branch);
    struct fork fork = {.branch = branch.name};
    if (!parting)
        return;
    visit(planner, branch.commit, branch.name, &fork.theirs);
    visit(planner, parting, git_abbreviate(planner->run->arena, parting), &fork.ancestor);
    FOR_EACH_AT (const struct inquiry *inquiry, *inquiries) {
        struct job *job = inquiry->job;
        const char *own = job->document->path;
        const char *old = job->olds.count > 0 ? job->olds.items[0].document->path : own;
        add_branch_rivals(planner, job, &fork, old, false);
        if (!text_equal(old, own))
            add_branch_rivals(planner, job, &fork, own, false);
        FOR_EACH (struct version host, job->hosts)
            add_branch_rivals(planner, job, &fork, host.document->path, true);
    }
}

void add_branches(struct planner *planner, const inquiry_list *inquiries)
{
    inquiry_list contested = {0};
    FOR_EACH_AT (const struct inquiry *inquiry, *inquiries)
        if (inquiry->may_conflict)
            PUSH(planner->run->arena, &contested, *inquiry);
    for (size_t i = 0; contested.count > 0 && i < planner->baseline.rivals.count; i++) {
        struct error obstacle;
        struct error *own = run_divert(planner->run, &obstacle);
        add_branch(planner, &contested, planner->baseline.rivals.items[i]);
        planner->run->error = own;
        if (*obstacle.message)
            run_notice(planner->run, "other branches were not searched for conflicts: %s",
                       obstacle.message);
    }
}
