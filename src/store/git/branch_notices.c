/* Tells where the released branches may not be the ones that were found. */
#include "store/git/finder.h"

#include "config/config.h"

/* If all of them are missing, the search for a baseline says so itself. */
void notice_missing_branches(struct finder *finder, const branch_list *all,
                             const branch_list *released)
{
    for (size_t i = 0; released->count > 0 && i < finder->patterns->count; i++) {
        const char *name = finder->patterns->items[i];
        if (!strpbrk(name, "*?") && !branch_named(finder->run->arena, all, name))
            run_notice(
                finder->run,
                "the released branch `%s` is not in this clone, so nothing was compared with it",
                name);
    }
}

/* The default is wrong in a fork whose own main is stale, or after the main branch was renamed. */
bool notice_nearer_branches(struct finder *finder, const branch_list *all,
                            const branch_list *released)
{
    struct arena *arena = finder->run->arena;
    const char *base = finder->baseline->commit;
    if (finder->patterns->count > 0 || !base || text_equal(base, finder->head) ||
        !finder->baseline->left_at)
        return true;
    branch_list others = branches_like_released(arena, all, released);
    for (size_t i = 0; i < others.count; i++) {
        const char *shared;
        if (!git_run_for_id(finder->git,
                            arena_printf(arena, "merge-base %s %s %s", finder->head, base,
                                         others.items[i].commit),
                            &shared, finder->error))
            return false;
        if (!shared || text_equal(shared, base))
            continue;
        run_notice(finder->run,
                   "this branch has commits of %s that the baseline lacks; if that branch is "
                   "released, name it under \"branches\" in " CONFIG_NAME,
                   others.items[i].name);
        break;
    }
    return true;
}
