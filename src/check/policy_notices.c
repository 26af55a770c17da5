/* Tells where a configuration keeps a break from being found. */
#include "check/planner.h"

#include "os/path.h"

/* Whether some break fails a check under the first policy and not under the second. */
static bool is_relaxed(const struct policy *before, const struct policy *after)
{
    for (size_t i = 0; i < RULE_COUNT; i++)
        if ((rules[i]->group == GROUP_EVOLUTION || rules[i]->group == GROUP_RUNTIME) &&
            rule_level(rules[i], before).severity == SEVERITY_ERROR &&
            rule_level(rules[i], after).severity != SEVERITY_ERROR)
            return true;
    return (before->mode & ~after->mode) || (before->clients & ~after->clients) ||
           after->transitive_days < before->transitive_days;
}

/* Whether it lies in the checked tree, and the baseline has no such file. */
static bool is_first_config(const struct planner *planner, const struct config *config)
{
    return config->source && !planner->sides.before->folder && planner->baseline.commit &&
           path_below(planner->before.top, config->source->path) &&
           !origin_find(planner->sides.before, config->source->path);
}

/* A side without a configuration is read by the other side's, but was released by the defaults. */
static bool has_relaxed(const struct planner *planner, const struct policy *before,
                        const struct policy *after)
{
    if (!is_first_config(planner, before->config))
        return is_relaxed(before, after);
    const struct config none = {0};
    struct policy defaults = {.config = &none, .options = before->options};
    policy_resolve(planner->run->arena, &defaults, (override_list){0});
    return is_relaxed(&defaults, after);
}

/* Kept for each pair of policies, since thousands of schemas can share one. */
struct relaxation {
    bool is_judged, is_relaxed;
};

static bool is_edited_and_relaxed(const struct planner *planner, const struct job *job,
                                  struct table *judged)
{
    struct arena *arena = planner->run->arena;
    const struct document *document = job->document;
    for (size_t i = 0; i < job->olds.count; i++) {
        const struct document *old = job->olds.items[i].document;
        if (job->olds.items[i].snapshot != planner->before.snapshot)
            continue;
        struct relaxation *known =
            TABLE_ENSURE_PAIR(arena, judged, old->policy, document->policy, struct relaxation);
        if (!known->is_judged)
            *known = (struct relaxation){true, has_relaxed(planner, old->policy, document->policy)};
        if (known->is_relaxed && (table_get(&planner->bystanders, document->path) ||
                                  !is_same_text(old->text, document->text)))
            return true;
    }
    return false;
}

/* A change can relax the policy that it is checked by, in the configuration or by a move. */
static void notice_relaxed_policies(struct planner *planner)
{
    struct table judged = {0};
    const struct document *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < planner->plan->jobs.count; i++)
        if (is_edited_and_relaxed(planner, &planner->plan->jobs.items[i], &judged) && count++ == 0)
            first = planner->plan->jobs.items[i].document;
    if (first)
        run_notice(planner->run,
                   "this change alters %s and also relaxes its \"mode\", \"rules\", \"clients\" or "
                   "\"transitive\", so a break may go unreported%s",
                   first->name, and_others(planner->run->arena, count));
}

/* The old side obeys a first configuration too, so such a schema is on neither side. */
static void notice_first_exclusions(struct planner *planner)
{
    const char *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < planner->sides.changes.count; i++) {
        struct file_change change = planner->sides.changes.items[i];
        struct error unused;
        const struct policy *policy =
            change.before && change.after && is_schema_path(change.path) &&
                    scope_holds(&planner->plan->scope, change.path) &&
                    !snapshot_find(planner->before.snapshot, change.path)
                ? workspace_policy(planner->old_workspace, change.path, &unused)
                : NULL;
        if (policy && is_first_config(planner, policy->config) &&
            globs_cover(&policy->config->exclude, change.path) &&
            !files_are_same(planner->run->arena, change.before, change.after) && count++ == 0)
            first = change.after->name;
    }
    if (first)
        run_notice(planner->run,
                   "this change alters %s and also excludes it, so it was not checked%s", first,
                   and_others(planner->run->arena, count));
}

static void notice_unused_branches(struct planner *planner)
{
    const string_list *used = &planner->workspace->policy->config->branches;
    for (size_t i = 0; planner->baseline.is_by_branches && i < planner->plan->jobs.count; i++) {
        const struct config *config = planner->plan->jobs.items[i].document->policy->config;
        for (size_t j = 0; j < config->branches.count; j++) {
            if (string_list_has(used, config->branches.items[j]))
                continue;
            run_notice(planner->run,
                       "\"branches\" in %s was not used, since the current folder's configuration "
                       "chooses the baseline",
                       config->source->name);
            return;
        }
    }
}

static bool is_build_file(const char *path)
{
    static const char *const names[] = {"pom.xml",
                                        "build.gradle",
                                        "build.gradle.kts",
                                        "gradle.properties",
                                        "build.sbt",
                                        "libs.versions.toml",
                                        NULL};
    return text_is_among(path_name(path), names);
}

static bool is_in_git(const struct origin *origin, const char *path)
{
    for (size_t i = 0; i < origin->files.count; i++)
        if (path_below(path, origin->files.items[i]->path) ||
            path_below(origin->files.items[i]->path, path))
            return true;
    return false;
}

/* Types that a build unpacks from a jar are the same files on both sides. */
static void notice_unpacked_types(struct planner *planner)
{
    const char *build_file = NULL;
    for (size_t i = 0; !build_file && i < planner->sides.changes.count; i++)
        if (is_build_file(planner->sides.changes.items[i].path))
            build_file = planner->sides.changes.items[i].path;
    for (size_t i = 0; build_file && i < planner->workspace->configs.count; i++) {
        const string_list *paths = &planner->workspace->configs.items[i]->type_paths;
        for (size_t j = 0; j < paths->count; j++)
            if (!is_in_git(planner->sides.after, paths->items[j]))
                run_notice(planner->run,
                           "%s has changed, and the types under %s are not in git, so a new "
                           "version of them was not compared with the old one",
                           run_name(planner->run, build_file),
                           run_name(planner->run, paths->items[j]));
    }
}

void add_policy_notices(struct planner *planner)
{
    notice_relaxed_policies(planner);
    notice_first_exclusions(planner);
    notice_unused_branches(planner);
    notice_unpacked_types(planner);
}
