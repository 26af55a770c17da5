#include "check/untraced.h"

void notice_untraced_file(const struct planner *planner, const struct file *file)
{
    struct run *run = planner->run;
    const struct file *submodule =
        file->git == &run->git ? NULL : submodule_holding(planner->sides.before, file->path);
    if (submodule)
        run_notice(
            run,
            "\"transitive\" did not compare the earlier versions of the types in the submodule %s",
            run_name(run, submodule->path));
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
    if (branch &&
        (text_equal(commit->merged, branch) ||
         text_equal(commit->merged, arena_printf(planner->run->arena, "origin/%s", branch))))
        run_notice(planner->run,
                   "\"transitive\" did not compare the versions that %s had before it was merged "
                   "into %s and fast-forwarded",
                   branch, commit->parent);
}
