/* Finds the released commit that `check` compares with. */
#include "store/git/git.h"

#include "config/platform.h"
#include "os/path.h"

struct finder {
    struct run *run;
    struct arena *arena;
    struct git *git;
    struct baseline_request request;
    struct ci ci;
    branch_list branches; /* all of them */
    const char *head_name, *merge_head;
    struct baseline *baseline;
};

/* ---- Asking git. */

static const char *commit_of(struct finder *finder, const char *revision)
{
    return revision ? git_find_commit(finder->git, revision) : NULL;
}

static const char *parent_of(struct finder *finder, const char *commit)
{
    return commit ? commit_of(finder, arena_printf(finder->arena, "%s^", commit)) : NULL;
}

static bool has_branch_at(const branch_list *branches, const char *commit)
{
    FOR_EACH (struct branch branch, *branches)
        if (text_equal(branch.commit, commit))
            return true;
    return false;
}

/* ---- Telling the user. */

/* Our Jenkins files already try this fetch, so there the likely cause is missing credentials. */
static const char *why_fetch_fails(void)
{
    return environment_get("JENKINS_URL")
               ? ". In Jenkins, a fetch from a private repository needs the checkout's "
                 "credentialsId: give it to avroLint, or to the Jenkinsfile's FETCH_CREDENTIALS_ID"
               : "";
}

/* Does nothing in a clone with full history. */
static void fail_if_shallow(struct finder *finder, const char *wanted)
{
    if (!finder->git->is_shallow)
        return;
    RUN_FAIL(finder->run, "this clone is too shallow to hold %s", wanted);
    RUN_HELP(finder->run, "run `git fetch --unshallow origin`, or clone with full history%s",
             why_fetch_fails());
}

static void fail_missing(struct finder *finder, const char *branch)
{
    const char *refspec =
        arena_printf(finder->arena, "+refs/heads/%s:refs/remotes/origin/%s", branch, branch);
    RUN_FAIL(finder->run, "the branch `%s`, which holds the old schemas, is not in this clone",
             branch);
    RUN_HELP(
        finder->run,
        "run `git fetch %sorigin %s`, or name the released branches under \"branches\" in %s%s",
        finder->git->is_shallow ? "--unshallow " : "", shell_quote(finder->arena, refspec),
        CONFIG_NAME, why_fetch_fails());
}

static void fail_unrelated(struct finder *finder, const char *branch)
{
    fail_if_shallow(finder,
                    arena_printf(finder->arena, "the commit where this branch left %s", branch));
    RUN_FAIL(finder->run, "%s and %s have no commit in common", finder->head_name, branch);
    RUN_HELP(finder->run, "name the baseline itself with --against");
}

static void settle(struct finder *finder, const char *name, const char *commit, const char *reason)
{
    struct baseline *baseline = finder->baseline;
    FOR_EACH (struct branch branch, baseline->rivals)
        if (text_equal(branch.name, name) ||
            (!baseline->branch && text_equal(branch.commit, baseline->head)))
            baseline->branch = branch_short_name(&branch);
    baseline->commit = commit;
    baseline->reason = reason;
    baseline->label =
        commit ? arena_printf(finder->arena, "%s (%s)", name, git_abbreviate(finder->arena, commit))
               : "nothing (there is no earlier commit)";
}

/* ---- Where this branch left others. */

/* A branch that has merged in a second released branch shares a different commit with each. Takes
 * the one on the line that the branch started from. `others` is the branches' commits. */
static const char *choose_base(struct finder *finder, const char *tip, const char *others,
                               string_list bases)
{
    const char *start = parent_of(
        finder, git_answer(git_run(finder->git, "rev-list --first-parent --reverse %s --not%s", tip,
                                   others)));
    const char *chosen = bases.items[0];
    for (size_t i = bases.count; start && i-- > 0;)
        if (text_equal(git_answer(git_run(finder->git, "merge-base %s %s", start, bases.items[i])),
                       start))
            chosen = bases.items[i];
    run_notice(finder->run,
               "this branch has merged more than one released state, and only %s is "
               "the baseline; to compare with another branch, add --merge-base",
               git_abbreviate(finder->arena, chosen));
    return chosen;
}

/* The nearest commit that `tip` has in common with any of the branches, or NULL. */
static const char *merge_base_of(struct finder *finder, const char *tip, branch_list branches)
{
    if (!tip || has_branch_at(&branches, tip))
        return tip;
    struct buffer others = {.arena = finder->arena};
    FOR_EACH (struct branch branch, branches)
        buffer_printf(&others, " %s", branch.commit);
    struct git_output bases =
        git_run(finder->git, "merge-base --all %s%s", tip, buffer_text(&others));
    return bases.records.count > 1 && branches.count > 1
               ? choose_base(finder, tip, buffer_text(&others), bases.records)
               : git_answer(bases);
}

/* During a merge, what is being merged in counts as part of this branch. */
static const char *find_merge_base(struct finder *finder, branch_list branches)
{
    const char *own = merge_base_of(finder, finder->baseline->head, branches);
    const char *incoming = merge_base_of(finder, finder->merge_head, branches);
    if (!own || !incoming)
        return own ? own : incoming;
    /* The later of the two; if neither holds the other, this branch's own. */
    return git_answer(git_run(finder->git, "merge-base --independent %s %s", own, incoming));
}

static void use_merge_base(struct finder *finder, struct branch branch, const char *reason)
{
    const char *base = finder->baseline->head
                           ? find_merge_base(finder, (branch_list){&branch, 1, 1})
                           : branch.commit;
    finder->baseline->left_at = branch.commit;
    PUSH(finder->arena, &finder->baseline->rivals, branch);
    if (!base)
        fail_unrelated(finder, branch.name);
    settle(finder, branch.name, base, reason);
}

const char *baseline_parting(struct run *run, const struct baseline *baseline, struct branch rival)
{
    if (!baseline->head || text_equal(rival.commit, baseline->commit) ||
        text_equal(rival.commit, baseline->head))
        return NULL;
    const char *shared =
        text_equal(rival.commit, baseline->left_at)
            ? baseline->commit
            : git_answer(git_run(&run->git, "merge-base %s %s", baseline->head, rival.commit));
    return text_equal(shared, rival.commit) ? NULL : shared;
}

/* ---- A pull request. */

/* Whether the target has had a change that may matter since this branch left it. */
static bool has_moved_on(struct finder *finder, struct branch target)
{
    struct raw_diff diff = {.from = finder->baseline->commit, .to = target.commit};
    file_change_list changes = revision_diff(finder->run, diff);
    FOR_EACH (struct file_change change, changes)
        if (is_importable(change.path) || (change.after && change.after->kind != FILE_REGULAR))
            return true;
    return false;
}

static void fail_merge(struct finder *finder, struct branch target, const char *cause)
{
    RUN_FAIL(finder->run, "the pull request cannot be checked as it will be merged into %s: %s",
             target.name, cause);
    RUN_HELP(finder->run, "run `git merge %s` on its branch",
             shell_quote(finder->arena, target.name));
}

/* Makes the target's tip the baseline, and the result of the merge the new side. */
static void use_merge(struct finder *finder, struct branch target)
{
    struct arena *arena = finder->arena;
    /* A build may have edited files since it checked out the pull request. This makes a commit of
     * those edits, and one of the index, and touches nothing. */
    const char *edits =
        finder->baseline->to ? NULL : git_answer(git_run(finder->git, "stash create"));
    struct git at_root = {finder->run, .folder = finder->git->root};
    struct error refusal;
    struct error *own = run_divert(finder->run, &refusal);
    /* git prints the tree, and then the paths that conflict. */
    struct git_output merge = git_run(
        &at_root, "merge-tree --write-tree --name-only --no-messages -z %s %s%s", target.commit,
        edits ? edits : finder->baseline->head, edits && finder->request.is_staged ? "^2" : "");
    finder->run->error = own;
    const char *tree = finder->baseline->merged = git_answer(merge);
    if (!tree || strlen(tree) != strlen(target.commit))
        fail_merge(finder, target,
                   arena_printf(arena, "that takes git 2.38 or later (%s)", refusal.message));
    for (size_t i = 1; i < merge.records.count; i++) {
        const char *path = merge.records.items[i];
        if (is_schema_path(path) || text_starts_with(path_name(path), ".avrolint"))
            fail_merge(finder, target, arena_printf(arena, "they conflict in %s", path));
    }
    settle(finder, target.name, target.commit,
           "the pull request is checked as it will be merged into it");
}

static void use_target_commit(struct finder *finder, const char *revision)
{
    const char *commit = commit_of(finder, revision);
    settle(finder, "the target", commit, "CI names the commit that this change starts from");
    if (commit)
        return;
    fail_if_shallow(finder, "the commit that this change starts from");
    RUN_FAIL(finder->run, "the commit `%s`, which this change starts from, is not in this clone",
             revision);
    RUN_HELP(finder->run, "run `git fetch origin %s`", shell_quote(finder->arena, revision));
}

static void use_target(struct finder *finder, struct branch target)
{
    struct baseline *baseline = finder->baseline;
    const char *stated = finder->ci.merge_base;
    const char *base =
        stated && baseline->head
            ? git_answer(git_run(finder->git, "merge-base %s %s", baseline->head, target.commit))
            : NULL;
    /* In a fork, the branch of the target's name is the fork's own. It then does not agree with
     * what CI says of the merge base, and the real target is out of reach. */
    if (!text_equal(stated, base)) {
        use_target_commit(finder, stated);
        return;
    }
    use_merge_base(finder, target, "it is where this branch left the pull request's target");
    baseline->is_in_target = text_equal(baseline->commit, baseline->head);
    if (baseline->head && !baseline->is_in_target && has_moved_on(finder, target))
        use_merge(finder, target);
}

/* In the build of a fork, origin is the fork, whose own branch of that name may hold the change. */
static const struct branch *find_target(const struct finder *finder, const char *name)
{
    struct arena *arena = finder->arena;
    const struct branch *upstream =
        environment_get("CHANGE_FORK")
            ? branch_named(arena, &finder->branches, arena_printf(arena, "upstream/%s", name))
            : NULL;
    return upstream ? upstream : branch_named(arena, &finder->branches, name);
}

/* ---- The released branches. */

/* The name of the first of the branches whose history holds the commit. */
static const char *name_of_holder(struct finder *finder, branch_list branches, const char *commit)
{
    branch_list holders = branches.count > 1 ? branches_list(finder->git, commit) : branches;
    FOR_EACH (struct branch branch, branches)
        FOR_EACH (struct branch holder, holders)
            if (text_equal(branch.reference, holder.reference))
                return branch.name;
    return branches.items[0].name;
}

/* A released branch is being built, so what is new is what came since its last good build. */
static void use_previous_build(struct finder *finder)
{
    const char *commit = commit_of(finder, finder->ci.previous);
    if (commit) {
        settle(finder, "the previous build", commit, "CI is building a released branch");
        return;
    }
    if (finder->ci.previous)
        fail_if_shallow(finder, "the commit of the previous build");
    const char *parent = parent_of(finder, finder->baseline->head);
    if (parent)
        run_notice(finder->run,
                   "the last successful build is not known, so only the latest commit is "
                   "checked; earlier commits went unchecked");
    else
        fail_if_shallow(finder, "the previous commit");
    settle(finder, "the previous commit", parent,
           "CI is building a released branch, and names no previous build");
}

static void use_released(struct finder *finder, branch_list released)
{
    struct baseline *baseline = finder->baseline;
    const char *base = find_merge_base(finder, released);
    bool has_own_commits = base && !text_equal(base, baseline->head);
    /* A push of a released branch, to a remote that is not origin, must still be checked. */
    const char *pushed = has_own_commits || finder->ci.is_running
                             ? NULL
                             : commit_of(finder, finder->ci.pushed_before);
    if (pushed) {
        settle(finder, "what was pushed before", pushed, "a released branch is being pushed");
    } else if (base && !has_own_commits && finder->ci.is_running) {
        use_previous_build(finder);
    } else if (base) {
        baseline->left_at = released.count == 1 ? released.items[0].commit : NULL;
        settle(finder, name_of_holder(finder, released, base), base,
               "it is the latest commit that this branch shares with a released one");
    } else if (finder->ci.is_running || finder->git->is_shallow) {
        fail_unrelated(finder, released.items[0].name);
    } else {
        /* Such as a branch of web pages, which will never be merged. */
        run_notice(finder->run,
                   "no commit in common with %s was found, so committed changes "
                   "went unchecked",
                   released.items[0].name);
        settle(finder, finder->head_name, baseline->head,
               "no released branch has a commit in common with it");
    }
}

/* What a released branch receives is new to its consumers, even if another one has released it. */
static branch_list narrow_to_destination(const struct finder *finder, branch_list released)
{
    const char *destination = finder->baseline->to ? finder->ci.pushed_branch : NULL;
    FOR_EACH (struct branch branch, finder->branches)
        if (branch.is_checked_out && !finder->baseline->to)
            destination = branch.name;
    FOR_EACH_AT (struct branch *branch, released)
        if (text_equal(branch_short_name(branch), destination))
            return (branch_list){branch, 1, 1};
    return released;
}

/* A branch that started from a released one which the clone lacks would get the wrong baseline. */
static void check_all_released(struct finder *finder)
{
    if (has_branch_at(&finder->baseline->rivals, finder->baseline->head))
        return;
    FOR_EACH (const char *name, *finder->request.branches) {
        if (strpbrk(name, "*?") || branch_named(finder->arena, &finder->branches, name))
            continue;
        if (finder->ci.is_running)
            fail_missing(finder, name);
        run_notice(finder->run,
                   "the released branch `%s` is not in this clone, so nothing was "
                   "compared with it",
                   name);
    }
}

/* The default is wrong in a fork whose own main is stale, or after the main branch was renamed. */
static void notice_nearer_branch(struct finder *finder, const branch_list *released)
{
    const struct baseline *baseline = finder->baseline;
    if (!baseline->left_at || text_equal(baseline->commit, baseline->head))
        return;
    FOR_EACH (struct branch other, finder->branches) {
        const char *name = strchr(other.name, '/');
        if (!text_starts_with(other.reference, "refs/remotes/") ||
            !(text_equal(name, "/main") || text_equal(name, "/master")) ||
            has_branch_at(released, other.commit))
            continue;
        const char *shared = git_answer(git_run(finder->git, "merge-base %s %s %s", baseline->head,
                                                baseline->commit, other.commit));
        if (shared && !text_equal(shared, baseline->commit)) {
            run_notice(finder->run,
                       "this branch has commits of %s that the baseline lacks; if that branch is "
                       "released, name it under \"branches\" in " CONFIG_NAME,
                       other.name);
            return;
        }
    }
}

static void use_branches(struct finder *finder, branch_list released)
{
    const string_list *patterns = finder->request.branches;
    /* A repository that is no clone, and has one branch, has nothing else to release from. */
    if (released.count + patterns->count == 0 && finder->branches.count == 1 &&
        finder->branches.items[0].is_checked_out && !finder->ci.is_running)
        released = finder->branches;
    finder->baseline->is_by_branches = true;
    if (!finder->baseline->head) {
        settle(finder, NULL, NULL, "nothing is committed yet");
    } else if (released.count == 0) {
        fail_missing(finder, patterns->count > 0 ? patterns->items[0] : "main");
    } else {
        use_released(finder, narrow_to_destination(finder, released));
        check_all_released(finder);
        if (patterns->count == 0)
            notice_nearer_branch(finder, &released);
    }
}

/* ---- The choice among them. */

static void choose_baseline(struct finder *finder)
{
    const struct ci *ci = &finder->ci;
    finder->branches = branches_list(finder->git, NULL);
    branch_list released =
        branches_released(finder->arena, &finder->branches, finder->request.branches);
    const struct branch *target = ci->target ? find_target(finder, ci->target) : NULL;
    FOR_EACH (struct branch branch, released)
        if (!target || !text_equal(branch.commit, target->commit))
            PUSH(finder->arena, &finder->baseline->rivals, branch);
    if (ci->target_commit && target)
        PUSH(finder->arena, &finder->baseline->rivals, *target);

    if (ci->target_commit)
        use_target_commit(finder, ci->target_commit);
    else if (target)
        use_target(finder, *target);
    else if (ci->target)
        fail_missing(finder, ci->target);
    else if (ci->merge_base)
        use_target_commit(finder, ci->merge_base);
    else
        use_branches(finder, released);
}

struct baseline baseline_find(struct run *run, struct baseline_request request)
{
    const char *to = request.to ? request.to : environment_get("PRE_COMMIT_TO_REF");
    struct branch named = {.name = request.against ? request.against : request.merge_base,
                           .reference = ""};
    git_open(&run->git);
    struct baseline baseline = {.to = to ? git_require_commit(&run->git, to) : NULL};
    named.commit = named.name ? git_require_commit(&run->git, named.name) : NULL;
    if (has_failed(run))
        return baseline;

    struct finder finder = {run,
                            run->arena,
                            &run->git,
                            request,
                            ci_read(run->arena),
                            .head_name = to ? to : "HEAD",
                            .baseline = &baseline};
    baseline.head = to ? baseline.to : commit_of(&finder, "HEAD");
    if (!to)
        finder.merge_head =
            commit_of(&finder, finder.ci.incoming ? finder.ci.incoming : "MERGE_HEAD");
    if (request.against)
        settle(&finder, named.name, named.commit, "--against names it");
    else if (request.merge_base)
        use_merge_base(&finder, named, "it is where this branch left what --merge-base names");
    else
        choose_baseline(&finder);
    return baseline;
}
