#include "commands/init/init.h"

#include "store/git/git.h"

static const char *without_origin(const char *name)
{
    return text_starts_with(name, "origin/") ? name + strlen("origin/") : name;
}

bool default_branch_find(struct run *run, const char **name, struct error *error)
{
    branch_list all = {0};
    *name = NULL;
    if (!run->repository)
        return true;
    if (!git_open(&run->git, error) || !branches_list(&run->git, NULL, &all, error))
        return false;

    /* Before the first commit, git knows only the name that the first branch will have. */
    if (all.count == 0) {
        struct git_output output;
        if (!git_run(&run->git, "branch --show-current", &output, error))
            return false;
        size_t length = strcspn(output.text.data, "\n");
        *name = length > 0 ? arena_copy(run->arena, output.text.data, length) : NULL;
        return true;
    }
    /* The current branch is never a guess: a feature branch would become its own baseline. */
    branch_list usual = branches_released(run->arena, &all, &(string_list){0});
    if (usual.count > 0 || all.count == 1)
        *name = without_origin(usual.count > 0 ? usual.items[0].name : all.items[0].name);
    return true;
}
