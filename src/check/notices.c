/* What a check cannot judge, and tells its user instead: a change of the configuration or of a
 * role, which a reviewer should see, and types that this repository does not hold. */
#include "check/planner.h"

#include "os/path.h"
#include "store/git/git.h"

/* One notice stands for all the schemas of its kind, since there may be thousands. */
static void tell(struct planner *planner, string_list names, const char *before, const char *after)
{
    if (names.count > 1)
        run_notice(planner->run, "%s%s%s (the same holds for %zu more)", before, names.items[0],
                   after, names.count - 1);
    else if (names.count > 0)
        run_notice(planner->run, "%s%s%s", before, names.items[0], after);
}

/* Whether it lies in the checked tree, and the baseline has no such file. */
static bool is_first_config(const struct planner *planner, const struct config *config)
{
    return config->source && !planner->before.origin->folder && planner->before.commit &&
           path_below(planner->before.state.top, config->source->path) &&
           !origin_find(planner->before.origin, config->source->path);
}

static void notice_role_changes(struct planner *planner)
{
    struct arena *arena = planner->run->arena;
    string_list shared = {0};
    string_list topicless = {0};
    string_list readers = {0};
    FOR_EACH (struct role_change change, planner->join.role_changes) {
        const struct document *document = change.after->version.document;
        if (!scope_holds(&planner->plan->scope, document->path))
            continue;
        if (is_reader(document))
            PUSH(arena, &readers, document->name);
        else if (change.after->is_shared)
            PUSH(arena, &shared,
                 arena_printf(
                     arena, "`%s` in %s",
                     text_clip(arena, change.after->name ? change.after->name : "the schema"),
                     document->name));
        else
            PUSH(arena, &topicless,
                 arena_printf(
                     arena, "%s is no longer the schema of the topic %s",
                     text_equal(change.before->path, change.after->path)
                         ? document->name
                         : arena_printf(arena, "%s (once %s)", document->name, change.before->path),
                     text_clip(arena, change.before->topic.name)));
    }
    /* The old side obeys a first configuration too, so the join sees no change there. */
    FOR_EACH_AT (const struct job *job, planner->plan->jobs) {
        const struct document *former = job->former.document;
        if (former && is_reader(former) && is_first_config(planner, former->policy->config))
            PUSH(arena, &readers, job->document->name);
    }
    tell(planner, readers, "", " is now a reader, so it is no longer compared with its own past");
    tell(planner, shared, "", " is now a shared type, so it may be deleted without a reason");
    tell(planner, topicless, "", ", and now goes by its full name");
}

/* Whether some break fails a check under the first policy and not under the second. */
static bool is_relaxed(const struct policy *before, const struct policy *after)
{
    for (size_t i = 0; i < RULE_COUNT; i++)
        if ((rules[i]->group == GROUP_EVOLUTION || rules[i]->group == GROUP_RUNTIME ||
             rules[i]->group == GROUP_CONSUMERS) &&
            rule_level(rules[i], before).severity == SEVERITY_ERROR &&
            rule_level(rules[i], after).severity != SEVERITY_ERROR)
            return true;
    return (before->mode & ~after->mode) || (before->clients & ~after->clients) ||
           after->transitive_days < before->transitive_days;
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

/* `judged` keeps the answer for each pair of policies, since thousands of schemas can share one. */
static bool is_edited_and_relaxed(const struct planner *planner, const struct job *job,
                                  struct table *judged)
{
    static const bool answers[] = {false, true};
    const struct document *document = job->document;
    FOR_EACH_AT (const struct version *version, job->olds) {
        const struct document *old = version->document;
        if (version->snapshot != planner->before.state.snapshot)
            continue;
        void **answer = table_slot_pair(planner->run->arena, judged, old->policy, document->policy);
        if (!*answer)
            *answer = (void *)&answers[has_relaxed(planner, old->policy, document->policy)];
        if (*answer == &answers[true] && (table_get(&planner->affected, document->path) ||
                                          !is_same_text(old->text, document->text)))
            return true;
    }
    return false;
}

/* A change can relax the policy that it is checked by, in the configuration or by a move. */
static void notice_relaxed_policies(struct planner *planner)
{
    struct table judged = {0};
    string_list relaxed = {0};
    FOR_EACH_AT (const struct job *job, planner->plan->jobs)
        if (is_edited_and_relaxed(planner, job, &judged))
            PUSH(planner->run->arena, &relaxed, job->document->name);
    tell(planner, relaxed, "this change alters ",
         " and also relaxes its \"mode\", \"rules\", \"clients\" or \"transitive\", so a break may "
         "go unreported");
}

/* The old side obeys a first configuration too, so such a schema is on neither side. */
static void notice_first_exclusions(struct planner *planner)
{
    string_list excluded = {0};
    FOR_EACH (struct file_change change, planner->changes) {
        if (!change.before || !change.after || !is_schema_path(change.path) ||
            !scope_holds(&planner->plan->scope, change.path) ||
            snapshot_find(planner->before.state.snapshot, change.path))
            continue;
        const struct policy *policy = workspace_policy(planner->before.workspace, change.path);
        if (is_first_config(planner, policy->config) &&
            globs_cover(&policy->config->exclude, change.path) &&
            !files_are_same(planner->run->arena, change.before, change.after))
            PUSH(planner->run->arena, &excluded, change.after->name);
    }
    tell(planner, excluded, "this change alters ", " and also excludes it, so it was not checked");
}

/* Types that a build unpacks from a jar are the same files on both sides. */
static void notice_unpacked_types(struct planner *planner)
{
    static const char *const build_files[] = {"pom.xml",
                                              "build.gradle",
                                              "build.gradle.kts",
                                              "gradle.properties",
                                              "build.sbt",
                                              "libs.versions.toml",
                                              NULL};
    const char *build_file = NULL;
    FOR_EACH (struct file_change change, planner->changes)
        if (!build_file && text_is_among(path_name(change.path), build_files))
            build_file = change.path;
    if (!build_file)
        return;
    FOR_EACH (const struct config *config, planner->after.workspace->configs)
        FOR_EACH (const char *path, config->type_paths)
            if (!has_file_around(&planner->after.origin->files, path))
                run_notice(planner->run,
                           "%s has changed, and the types under %s are not in git, so a new "
                           "version of them was not compared with the old one",
                           run_name(planner->run, build_file), run_name(planner->run, path));
}

static bool has_schemas_on_disk(const struct planner *planner, const char *name)
{
    struct error unused;
    struct error *own = run_divert(planner->run, &unused);
    file_list schemas =
        folder_list(planner->run,
                    (struct folder_search){name, .exclusion.workspace = planner->after.workspace});
    planner->run->error = own;
    return schemas.count > 0;
}

/* A submodule's schemas are checked in its own repository, and here only as types that are used. */
static void notice_submodules(struct planner *planner)
{
    struct run *run = planner->run;
    FOR_EACH (struct file_change change, planner->changes) {
        if ((change.after ? change.after : change.before)->kind != FILE_SUBMODULE)
            continue;
        const char *name = run_name(run, change.path);
        bool is_used = has_document_under(planner->after.state.snapshot, change.path);
        if (!change.after && is_used &&
            !has_document_under(planner->before.state.snapshot, change.path))
            run_notice(run, "the schemas under %s count as new, since it was a submodule before",
                       name);
        else if (change.after && !is_used && has_schemas_on_disk(planner, name))
            run_notice(run,
                       "the submodule %s has changed, and its schemas were not checked: run "
                       "avrolint in its own repository",
                       name);
        else if (change.after && change.before && !is_used &&
                 !disk_exists(path_join(run->arena, name, ".git")))
            run_notice(run,
                       "the submodule %s has changed, but is not checked out, so no schema in it "
                       "was checked",
                       name);
    }
}

/* A folder whose configuration is invalid has none. */
static bool has_schema_under(struct planner *planner, const struct origin *origin, const char *path)
{
    bool is_found = false;
    for (size_t i = 0; !is_found && i < origin->files.count; i++) {
        const char *file = origin->files.items[i]->path;
        struct error flaw;
        struct error *own = run_divert(planner->run, &flaw);
        is_found = path_below(path, file) && is_schema_path(file) &&
                   !excludes(workspace_exclusion(planner->after.workspace), file) && !*flaw.message;
        planner->run->error = own;
    }
    return is_found;
}

/* A path that holds nothing to check could never fail the check. That is a mistake if there are
 * schemas, which git does not show. If nothing has changed, the sides were not listed. */
static void check_paths(struct planner *planner)
{
    struct run *run = planner->run;
    const string_list *scope = &planner->plan->scope;
    const struct origin *before = planner->before.origin;
    if (scope->count > 0 && before->files.count == 0 && planner->before.commit)
        before = revision_origin(&run->git, planner->before.commit, NULL);
    for (size_t i = 0; i < scope->count; i++) {
        const char *path = scope->items[i];
        const char *name = planner->request->paths.items[i];
        if (has_schema_under(planner, planner->after.origin, path) ||
            has_schema_under(planner, before, path) ||
            has_document_under(planner->before.state.snapshot, path))
            continue;
        if (excludes(workspace_exclusion(planner->after.workspace), path) ||
            !(disk_is_folder(name) ? has_schemas_on_disk(planner, name) : is_schema_path(path))) {
            run_notice(run,
                       "%s was not checked: it holds no *.avsc, *.avdl or *.avpr file that is not "
                       "excluded",
                       name);
            continue;
        }
        RUN_FAIL(run, "%s cannot be checked: git ignores it, or has it in another repository%s",
                 name, planner->request->is_staged ? ", or it is not staged" : "");
        RUN_HELP(run,
                 "run check in that repository, or name both versions: `avrolint diff OLD NEW`");
    }
}

/* Whoever has just accepted a break, or run `init`, must learn why the commit does not show it. */
static void notice_unstaged_settings(struct planner *planner)
{
    static const char *const names[] = {CONFIG_NAME, ACCEPTED_NAME};
    struct run *run = planner->run;
    struct table seen = {0};
    FOR_EACH_AT (const struct job *job, planner->plan->jobs) {
        const char *root = job->document->policy->root;
        bool is_first = table_add(run->arena, &seen, root);
        for (size_t j = 0; is_first && j < COUNT_OF(names); j++) {
            const char *path = path_join(run->arena, root, names[j]);
            const char *name = run_name(run, path);
            if (disk_is_regular(name) && path_below(planner->after.state.top, path) &&
                !files_are_same(run->arena, file_new(run->arena, path, name, name),
                                origin_find(planner->after.origin, path)))
                run_notice(run,
                           "%s counts as it is staged; to include your edits, run `git add %s`",
                           name, shell_quote(run->arena, name));
        }
    }
}

void add_notices(struct planner *planner)
{
    notice_role_changes(planner);
    notice_relaxed_policies(planner);
    notice_first_exclusions(planner);
    notice_unpacked_types(planner);
    notice_submodules(planner);
    if (!planner->request)
        return;
    if (planner->request->is_staged)
        notice_unstaged_settings(planner);
    check_paths(planner);
}
