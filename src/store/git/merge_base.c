/* Where this branch left the released ones. */
#include "store/git/finder.h"

/* A branch that has merged in a second released branch shares a different commit with each. Takes
 * the one on the line that the branch started from. `released` is the branches' commits. */
static bool choose_base(struct finder *finder, const char *tip, const char *released,
                        const string_list *bases, const char **base)
{
    struct arena *arena = finder->run->arena;
    struct git_output own;
    const char *start = NULL;
    if (!git_run(finder->git,
                 arena_printf(arena, "rev-list --first-parent --reverse %s --not%s", tip, released),
                 &own, finder->error) ||
        !git_find_commit(
            finder->git,
            arena_printf(arena, "%.*s^", (int)strcspn(own.text.data, "\n"), own.text.data), &start,
            finder->error))
        return false;
    for (size_t i = bases->count; start && i-- > 0;) {
        const char *common;
        if (!git_run_for_id(finder->git,
                            arena_printf(arena, "merge-base %s %s", start, bases->items[i]),
                            &common, finder->error))
            return false;
        *base = text_equal(common, start) ? bases->items[i] : *base;
    }
    run_notice(finder->run,
               "this branch has merged more than one released state, and only %s is the baseline; "
               "to compare with another branch, add --merge-base",
               git_abbreviate(arena, *base));
    return true;
}

/* The nearest commit that `tip` has in common with any of the branches, or NULL. */
static bool merge_base_of(struct finder *finder, const char *tip, const branch_list *branches,
                          const char **base)
{
    struct arena *arena = finder->run->arena;
    struct buffer released = {.arena = arena};
    for (size_t i = 0; i < branches->count; i++) {
        *base = branches->items[i].commit;
        if (text_equal(*base, tip))
            return true;
        buffer_printf(&released, " %s", *base);
    }
    struct git_output output;
    if (!git_run(finder->git,
                 arena_printf(arena, "merge-base --all %s%s", tip, buffer_text(&released)), &output,
                 finder->error))
        return false;
    string_list bases = text_split(arena, output.text.data, '\n');
    while (bases.count > 0 && !*bases.items[bases.count - 1])
        bases.count--;
    *base = bases.count > 0 ? bases.items[0] : NULL;
    return bases.count < 2 || branches->count < 2 ||
           choose_base(finder, tip, buffer_text(&released), &bases, base);
}

bool find_merge_base(struct finder *finder, const branch_list *branches, const char **base)
{
    const char *incoming = NULL;
    if (!merge_base_of(finder, finder->head, branches, base) ||
        (finder->merge_head && !merge_base_of(finder, finder->merge_head, branches, &incoming)))
        return false;
    if (!incoming || !*base) {
        *base = incoming ? incoming : *base;
        return true;
    }
    /* The later of the two; if neither holds the other, this branch's own. */
    const char *command =
        arena_printf(finder->run->arena, "merge-base --independent %s %s", *base, incoming);
    return git_run_for_id(finder->git, command, base, finder->error);
}

bool baseline_parting(struct run *run, const struct baseline *baseline, struct branch rival,
                      const char **parting, struct error *error)
{
    *parting = NULL;
    if (!baseline->head || text_equal(rival.commit, baseline->commit) ||
        text_equal(rival.commit, baseline->head))
        return true;
    if (text_equal(rival.commit, baseline->left_at))
        *parting = baseline->commit;
    else if (!git_run_for_id(
                 &run->git,
                 arena_printf(run->arena, "merge-base %s %s", baseline->head, rival.commit),
                 parting, error))
        return false;
    if (text_equal(*parting, rival.commit))
        *parting = NULL;
    return true;
}
