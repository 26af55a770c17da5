
#include "config/config.h"
#include "store/git/finder.h"

static bool settle(struct finder *finder, const char *name, const char *commit, const char *reason)
{
    struct arena *arena = finder->run->arena;
    finder->baseline->reason = reason;
    FOR_EACH (struct branch branch, finder->baseline->rivals)
        if (text_equal(branch.name, name) ||
            (!finder->baseline->branch && text_equal(branch.commit, finder->head)))
            finder->baseline->branch = branch_short_name(&branch);
    finder->baseline->commit = commit;
    finder->baseline->label =
        commit ? arena_printf(arena, "%s (%s)", name, git_abbreviate(arena, commit))
               : "nothing (there is no earlier commit)";
    return true;
}

/* Our Jenkins files already try this fetch, so in Jenkins the likely cause is missing credentials.
 */
static const char *why_fetch_fails(void)
{
    return environment_get("JENKINS_URL")
               ? ". In Jenkins, a fetch from a private repository needs the checkout's "
                 "credentialsId: give it to avroLint, or to the Jenkinsfile's FETCH_CREDENTIALS_ID"
               : "";
}

static bool fail_shallow(struct finder *finder, const char *wanted)
{
    error_set(finder->error, "this clone is too shallow to hold %s", wanted);
    return FAIL_HELP(finder->error,
                     "run `git fetch --unshallow origin`, or clone with full history%s",
                     why_fetch_fails());
}

static bool fail_missing(struct finder *finder, const char *branch)
{
    const char *refspec = shell_quote(
        finder->run->arena,
        arena_printf(finder->run->arena, "+refs/heads/%s:refs/remotes/origin/%s", branch, branch));
    error_set(finder->error, "the branch `%s`, which holds the old schemas, is not in this clone",
              branch);
    return FAIL_HELP(finder->error,
                     "run `git fetch %sorigin %s`, or name the released branches under "
                     "\"branches\" in " CONFIG_NAME "%s",
                     finder->git->is_shallow ? "--unshallow " : "", refspec, why_fetch_fails());
}

static bool fail_unrelated(struct finder *finder, const char *branch)
{
    if (finder->git->is_shallow)
        return fail_shallow(finder, arena_printf(finder->run->arena,
                                                 "the commit where this branch left %s", branch));
    error_set(finder->error, "%s and %s have no commit in common", finder->head_name, branch);
    return FAIL_HELP(finder->error, "name the baseline itself with --against");
}

static bool use_merge_base(struct finder *finder, struct branch branch, const char *reason)
{
    const char *base = branch.commit;
    if (finder->head &&
        !find_merge_base(finder, &(branch_list){.items = &branch, .count = 1}, &base))
        return false;
    finder->baseline->left_at = branch.commit;
    PUSH(finder->run->arena, &finder->baseline->rivals, branch);
    return base ? settle(finder, branch.name, base, reason) : fail_unrelated(finder, branch.name);
}

/* Names the commit after the first of the branches whose history holds it. */
static bool settle_on_branch(struct finder *finder, const branch_list *branches, const char *commit)
{
    static const char reason[] =
        "it is the latest commit that this branch shares with a released one";
    branch_list holders = {0};
    finder->baseline->left_at = branches->count == 1 ? branches->items[0].commit : NULL;
    if (branches->count > 1 && !branches_list(finder->git, commit, &holders, finder->error))
        return false;
    FOR_EACH_AT (const struct branch *branch, *branches)
        FOR_EACH_AT (const struct branch *holder, holders)
            if (text_equal(branch->reference, holder->reference))
                return settle(finder, branch->name, commit, reason);
    return settle(finder, branches->items[0].name, commit, reason);
}

static bool use_first_parent(struct finder *finder)
{
    const char *parent;
    if (!git_find_commit(finder->git, arena_printf(finder->run->arena, "%s^", finder->head),
                         &parent, finder->error))
        return false;
    if (!parent && finder->git->is_shallow)
        return fail_shallow(finder, "the previous commit");
    if (parent)
        run_notice(finder->run,
                   "the last successful build is not known, so only the latest commit is "
                   "checked; earlier commits went unchecked");
    return settle(finder, "the previous commit", parent,
                  "CI is building a released branch, and names no previous build");
}

/* A released branch is being built, so what is new is what came since its last good build. */
static bool use_previous_build(struct finder *finder)
{
    const char *revision = ci_previous_commit(finder->run->arena);
    const char *commit = NULL;
    if (revision && !git_find_commit(finder->git, revision, &commit, finder->error))
        return false;
    if (commit)
        return settle(finder, "the previous build", commit, "CI is building a released branch");
    if (revision && finder->git->is_shallow)
        return fail_shallow(finder, "the commit of the previous build");
    return use_first_parent(finder);
}

/* A push of a released branch, to a remote that is not origin, must still be checked. */
static bool find_pushed_before(struct finder *finder, const char **commit)
{
    const char *from =
        environment_get("PRE_COMMIT_TO_REF") ? environment_get("PRE_COMMIT_FROM_REF") : NULL;
    return !from || git_find_commit(finder->git, from, commit, finder->error);
}

/* `base` is the merge base with the released branches, which is HEAD or NULL. */
static bool fall_back_locally(struct finder *finder, const branch_list *released, const char *base)
{
    const char *pushed = NULL;
    if (!find_pushed_before(finder, &pushed))
        return false;
    if (pushed)
        return settle(finder, "what was pushed before", pushed,
                      "a released branch is being pushed");
    if (base)
        return settle_on_branch(finder, released, base);
    if (finder->git->is_shallow)
        return fail_unrelated(finder, released->items[0].name);
    /* Such as a branch of web pages, which will never be merged. */
    run_notice(finder->run,
               "no commit in common with %s was found, so committed changes went unchecked",
               released->items[0].name);
    return settle(finder, finder->head_name, finder->head,
                  "no released branch has a commit in common with it");
}

static bool use_released_branch(struct finder *finder, branch_list released)
{
    const string_list *patterns = finder->patterns;
    if (!finder->head)
        return settle(finder, NULL, NULL, "nothing is committed yet");
    if (released.count == 0)
        return fail_missing(finder, patterns->count > 0 ? patterns->items[0] : "main");
    const char *base = NULL;
    if (!find_merge_base(finder, &released, &base))
        return false;
    if (base && !text_equal(base, finder->head))
        return settle_on_branch(finder, &released, base);
    if (!ci_is_running())
        return fall_back_locally(finder, &released, base);
    return base ? use_previous_build(finder) : fail_unrelated(finder, released.items[0].name);
}

/* A branch that started from a released one which the clone lacks would get the wrong baseline. */
static bool check_all_released(struct finder *finder, const branch_list *all)
{
    FOR_EACH_AT (const struct branch *rival, finder->baseline->rivals)
        if (text_equal(rival->commit, finder->head))
            return true;
    for (size_t i = 0; finder->head && i < finder->patterns->count; i++) {
        const char *name = finder->patterns->items[i];
        if (strpbrk(name, "*?") || branch_named(finder->run->arena, all, name))
            continue;
        if (ci_is_running())
            return fail_missing(finder, name);
        run_notice(finder->run,
                   "the released branch `%s` is not in this clone, so nothing was compared with it",
                   name);
    }
    return true;
}

/* The default is wrong in a fork whose own main is stale, or after the main branch was renamed. */
static bool notice_nearer_branches(struct finder *finder, const branch_list *all,
                                   const branch_list *released)
{
    struct arena *arena = finder->run->arena;
    const char *base = finder->baseline->commit;
    if (finder->patterns->count > 0 || !base || text_equal(base, finder->head) ||
        !finder->baseline->left_at)
        return true;
    branch_list others = branches_like_released(arena, all, released);
    FOR_EACH_AT (const struct branch *other, others) {
        const char *shared;
        if (!git_run_for_id(
                finder->git,
                arena_printf(arena, "merge-base %s %s %s", finder->head, base, other->commit),
                &shared, finder->error))
            return false;
        if (!shared || text_equal(shared, base))
            continue;
        run_notice(finder->run,
                   "this branch has commits of %s that the baseline lacks; if that branch is "
                   "released, name it under \"branches\" in " CONFIG_NAME,
                   other->name);
        break;
    }
    return true;
}

static bool use_target_commit(struct finder *finder, const char *revision)
{
    const char *commit;
    if (!git_find_commit(finder->git, revision, &commit, finder->error))
        return false;
    if (commit)
        return settle(finder, "the target", commit,
                      "CI names the commit that this change starts from");
    if (finder->git->is_shallow)
        return fail_shallow(finder, "the commit that this change starts from");
    error_set(finder->error, "the commit `%s`, which this change starts from, is not in this clone",
              revision);
    return FAIL_HELP(finder->error, "run `git fetch origin %s`",
                     shell_quote(finder->run->arena, revision));
}

/* In the build of a fork, origin is the fork, whose own branch of that name may hold the change. */
static const struct branch *target_among(struct arena *arena, const branch_list *all,
                                         const char *name)
{
    const struct branch *upstream =
        environment_get("CHANGE_FORK")
            ? branch_named(arena, all, arena_printf(arena, "upstream/%s", name))
            : NULL;
    return upstream ? upstream : branch_named(arena, all, name);
}

static bool use_target(struct finder *finder, struct branch target)
{
    struct baseline *baseline = finder->baseline;
    if (!use_merge_base(finder, target, "it is where this branch left the pull request's target"))
        return false;
    baseline->is_in_target = text_equal(baseline->commit, finder->head);
    if (!merge_with_target(finder, target))
        return false;
    return !baseline->merged || settle(finder, target.name, target.commit,
                                       "the pull request is checked as it will be merged into it");
}

/* In a fork, the branch of the target's name is the fork's own. It then does not agree with what CI
 * says of the merge base, and the real target is out of reach. */
static bool use_pull_request(struct finder *finder, const char *name, const struct branch *target)
{
    const char *stated = ci_merge_base();
    const char *base = NULL;
    if (!target && name)
        return fail_missing(finder, name);
    if (stated && target && finder->head &&
        !git_run_for_id(
            finder->git,
            arena_printf(finder->run->arena, "merge-base %s %s", finder->head, target->commit),
            &base, finder->error))
        return false;
    return !target || (stated && !text_equal(stated, base)) ? use_target_commit(finder, stated)
                                                            : use_target(finder, *target);
}

/* The branch that is being pushed to, or else the one that is checked out; NULL if unknown. */
static const char *destination_of(const struct finder *finder, const branch_list *all)
{
    const char *pushed_to = environment_get("PRE_COMMIT_REMOTE_BRANCH");
    if (finder->baseline->to)
        return pushed_to && text_starts_with(pushed_to, "refs/heads/")
                   ? pushed_to + strlen("refs/heads/")
                   : NULL;
    FOR_EACH_AT (const struct branch *branch, *all)
        if (branch->is_checked_out)
            return branch->name;
    return NULL;
}

/* What a released branch receives is new to its consumers, even if another one has released it. */
static branch_list narrow_to_destination(const struct finder *finder, const branch_list *all,
                                         branch_list released)
{
    const char *destination = destination_of(finder, all);
    FOR_EACH_AT (struct branch *branch, released)
        if (text_equal(branch_short_name(branch), destination))
            return (branch_list){.items = branch, .count = 1};
    return released;
}

static bool use_branches(struct finder *finder)
{
    struct arena *arena = finder->run->arena;
    branch_list all = {0};
    if (!branches_list(finder->git, NULL, &all, finder->error))
        return false;
    branch_list released = branches_released(arena, &all, finder->patterns);
    const char *commit = ci_target_commit(arena);
    const char *name = ci_target_branch();
    const struct branch *target = name ? target_among(arena, &all, name) : NULL;
    FOR_EACH_AT (const struct branch *branch, released)
        if (!target || !text_equal(branch->commit, target->commit))
            PUSH(arena, &finder->baseline->rivals, *branch);
    if (commit && target)
        PUSH(arena, &finder->baseline->rivals, *target);
    if (commit)
        return use_target_commit(finder, commit);
    if (name || ci_merge_base())
        return use_pull_request(finder, name, target);
    /* A repository that is no clone, and has one branch, has nothing else to release from. */
    if (released.count + finder->patterns->count == 0 && all.count == 1 &&
        all.items[0].is_checked_out && !ci_is_running())
        released = all;
    finder->baseline->is_by_branches = true;
    return use_released_branch(finder, narrow_to_destination(finder, &all, released)) &&
           check_all_released(finder, &all) && notice_nearer_branches(finder, &all, &released);
}

static bool find_merge_head(struct finder *finder)
{
    const char *incoming = ci_incoming_commit(finder->run->arena);
    return git_find_commit(finder->git, incoming ? incoming : "MERGE_HEAD", &finder->merge_head,
                           finder->error);
}

static bool find_head(struct finder *finder, const char *to)
{
    finder->head_name = to ? to : "HEAD";
    if (!to)
        return git_find_commit(finder->git, "HEAD", &finder->head, finder->error) &&
               find_merge_head(finder);
    if (!git_require_commit(finder->git, to, &finder->head, finder->error))
        return false;
    finder->baseline->to = finder->head;
    return true;
}

bool baseline_find(struct run *run, struct baseline_request request, struct baseline *baseline,
                   struct error *error)
{
    *baseline = (struct baseline){0};
    struct finder finder = {.run = run,
                            .git = &run->git,
                            .patterns = request.branches,
                            .is_staged = request.is_staged,
                            .baseline = baseline,
                            .error = error};
    if (!git_open(finder.git, error) ||
        !find_head(&finder, request.to ? request.to : environment_get("PRE_COMMIT_TO_REF")))
        return false;

    baseline->head = finder.head;
    struct branch named = {.name = request.against ? request.against : request.merge_base,
                           .reference = ""};
    if (!named.name)
        return use_branches(&finder);
    if (!git_require_commit(finder.git, named.name, &named.commit, error))
        return false;
    return request.against ? settle(&finder, named.name, named.commit, "--against names it")
                           : use_merge_base(&finder, named,
                                            "it is where this branch left what --merge-base names");
}
