#include "plan/untraced.h"

#include "base/path.h"
#include "base/text.h"

/* The path of the baseline's submodule that holds the file, or NULL. */
static const char *submodule_of(const struct planner *planner, const struct file *file)
{
    if (file->git == &planner->run->git)
        return NULL;
    for (const char *at = file->path; strlen(at) > 1; at = path_folder(planner->run->arena, at)) {
        const struct file *holder = origin_find(planner->sides.before, at);
        if (holder && holder->kind == FILE_SUBMODULE)
            return at;
    }
    return NULL;
}

void notice_untraced_file(const struct planner *planner, const struct file *file)
{
    struct run *run = planner->run;
    const char *submodule = submodule_of(planner, file);
    if (submodule)
        run_notice(
            run,
            "\"transitive\" did not compare the earlier versions of the types in the submodule %s",
            run_name(run, submodule));
    else if (file->is_linked || file->kind == FILE_LINK)
        run_notice(run,
                   "\"transitive\" did not compare the versions that %s had as a symbolic link",
                   run_name(run, file->path));
}

/* If the released branch was merged into another and then fast-forwarded to it, as `git pull` and
 * `git push` do, its own earlier commits are no longer first parents. */
void notice_untraced_merge(const struct planner *planner, const struct commit *commit)
{
    const char *branch = planner->baseline.branch;
    if (commit->merged && text_equal(branch_short_name(commit->merged), branch))
        run_notice(planner->run,
                   "\"transitive\" did not compare the versions that %s had before it was merged "
                   "into %s and fast-forwarded",
                   branch, commit->parent);
}
