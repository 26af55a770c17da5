/* Tells of changes that could hide a break from a check, and that are no fault of one schema. */
#include "plan/planner.h"

#include "analysis/level.h"
#include "base/path.h"
#include "base/text.h"
#include "origin/folder.h"
#include "origin/git/links.h"
#include "origin/git/objects.h"
#include "rules/table.h"

/* Accepted files are read from the work tree, so a commit could pass here and fail in CI. */
static bool notice_unstaged_acceptances(struct planner *planner)
{
    struct run *run = planner->run;
    for (size_t i = 0; i < planner->workspace->accepted.count; i++) {
        const struct accepted *accepted = planner->workspace->accepted.items[i];
        const char *listed = path_below(run->git.root, accepted->source->path);
        struct git_object blob;
        if (accepted->entries.count == 0 || !listed)
            continue;
        if (!git_read(&run->git, arena_printf(run->arena, ":0:%s", listed), &blob, planner->error))
            return false;
        if (!blob.is_blob ||
            !is_same_text(encoding_decode(run->arena, blob.content).text, accepted->source->text))
            run_notice(run, "what was accepted is not staged; run `git add %s`",
                       shell_quote(run->arena, accepted->source->name));
    }
    return true;
}

/* A submodule's schemas are checked in its own repository, and here only as types that are used. */
static void notice_submodules(struct planner *planner)
{
    const struct snapshot *snapshot = planner->after.snapshot;
    for (size_t i = 0; i < planner->sides.changes.count; i++) {
        const struct file *file = planner->sides.changes.items[i].after;
        if (!file || file->kind != FILE_SUBMODULE)
            continue;
        file_list schemas = {0};
        struct error unused;
        bool is_used = false;
        folder_list(planner->run,
                    (struct folder_search){.name = file->name,
                                           .exclusion = workspace_exclusion(planner->workspace)},
                    &schemas, &unused);
        for (size_t j = 0; j < schemas.count; j++)
            is_used |= snapshot_find(snapshot, schemas.items[j]->path) != NULL;
        if (schemas.count > 0 && !is_used)
            run_notice(planner->run,
                       "the submodule %s has changed, and its schemas were not checked: run "
                       "avrolint in its own repository",
                       file->name);
    }
}

/* git shows no changed file when a link such as `current` is pointed at another folder. */
static void notice_linked_folders(struct planner *planner)
{
    const document_list *olds = &planner->before.snapshot->documents;
    for (size_t i = 0; i < planner->sides.changes.count; i++) {
        struct file_change change = planner->sides.changes.items[i];
        if (!change.before || change.before->kind != FILE_LINK)
            continue;
        const char *folder = links_resolve(planner->sides.before, change.path);
        bool has_schemas = false;
        for (size_t j = 0; !has_schemas && j < olds->count; j++)
            has_schemas = !olds->items[j]->is_library && path_below(folder, olds->items[j]->path);
        if (has_schemas && !text_equal(folder, links_resolve(planner->sides.after, change.path)))
            run_notice(planner->run,
                       "the link %s no longer leads to %s, and what it leads to now was not "
                       "compared with the schemas there",
                       run_name(planner->run, change.path), run_name(planner->run, folder));
    }
}

const char *and_others(struct arena *arena, size_t count)
{
    return count > 1 ? arena_printf(arena, " (the same holds for %zu more)", count - 1) : "";
}

/* Whether some break fails a check under the first policy and not under the second. */
static bool is_relaxed(const struct policy *before, const struct policy *after)
{
    for (size_t i = 0; i < RULE_COUNT; i++)
        if ((rules[i]->group == GROUP_EVOLUTION || rules[i]->group == GROUP_RUNTIME) &&
            rule_level(rules[i], before).severity == SEVERITY_ERROR &&
            rule_level(rules[i], after).severity != SEVERITY_ERROR)
            return true;
    return (before->mode & ~after->mode) || after->transitive_days < before->transitive_days;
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
            *known = (struct relaxation){true, is_relaxed(old->policy, document->policy)};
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
                   "this change alters %s and also relaxes its \"mode\", \"rules\" or "
                   "\"transitive\", so a break may go unreported%s",
                   first->name, and_others(planner->run->arena, count));
}

/* A user can have a stricter policy than the type's own file, or be a key. */
static void notice_users_out_of_scope(struct planner *planner)
{
    const string_list *scope = &planner->plan->scope;
    const document_list *documents = &planner->after.snapshot->documents;
    if (scope->count == 0 || planner->bystanders.count == 0)
        return;
    struct table users = find_bystanders(planner, scope);
    const struct document *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < documents->count; i++)
        if (table_get(&users, documents->items[i]->path) && !documents->items[i]->is_library &&
            !scope_holds(scope, documents->items[i]->path) && count++ == 0)
            first = documents->items[i];
    if (first)
        run_notice(planner->run,
                   "%s uses a type that has changed, but is outside the paths that were checked%s",
                   first->name, and_others(planner->run->arena, count));
}

bool add_notices(struct planner *planner)
{
    notice_submodules(planner);
    notice_linked_folders(planner);
    notice_relaxed_policies(planner);
    notice_users_out_of_scope(planner);
    add_pairing_notices(planner);
    return !planner->request->is_staged || planner->baseline.to ||
           notice_unstaged_acceptances(planner);
}
