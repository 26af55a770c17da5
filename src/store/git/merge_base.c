/* Where this branch left the released ones, and what merging it into one will give. */
#include "store/git/finder.h"

#include "config/platform.h"
#include "os/path.h"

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
    FOR_EACH_AT (const struct branch *branch, *branches) {
        *base = branch->commit;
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

static bool has_moved_on(struct finder *finder, const char *tip, bool *has_moved)
{
    file_change_list changes = {0};
    struct raw_diff diff = {.command = arena_printf(finder->run->arena,
                                                    "diff-tree -r -z --no-renames %s %s --",
                                                    finder->baseline->commit, tip)};
    *has_moved = false;
    if (!text_equal(finder->baseline->commit, tip) &&
        !revision_diff(finder->run, diff, &changes, finder->error))
        return false;
    FOR_EACH_AT (const struct file_change *change, changes) {
        const struct file *file = change->after;
        *has_moved |= is_importable(change->path) || (file && file->kind != FILE_REGULAR);
    }
    return true;
}

/* A build may have edited files since it checked out the pull request. `git stash create` makes a
 * commit of those edits, and one of the index, and touches nothing. */
static bool find_own_commit(struct finder *finder, const char **commit)
{
    const char *edits = NULL;
    *commit = finder->head;
    if (!finder->baseline->to &&
        !git_run_for_id(finder->git, "stash create", &edits, finder->error))
        return false;
    if (edits)
        *commit = arena_printf(finder->run->arena, "%s%s", edits, finder->is_staged ? "^2" : "");
    return true;
}

static bool fail_merge(struct finder *finder, struct branch target, const char *cause)
{
    error_set(finder->error, "the pull request cannot be checked as it will be merged into %s: %s",
              target.name, cause);
    return FAIL_HELP(finder->error, "run `git merge %s` on its branch",
                     shell_quote(finder->run->arena, target.name));
}

bool merge_with_target(struct finder *finder, struct branch target)
{
    struct arena *arena = finder->run->arena;
    const char *own;
    bool has_moved = false;
    if (finder->head && !finder->baseline->is_in_target &&
        !has_moved_on(finder, target.commit, &has_moved))
        return false;
    if (!has_moved)
        return true;
    if (!find_own_commit(finder, &own))
        return false;
    /* git prints the tree and then the paths that conflict. It fails if there are any. */
    struct git_output output = {0};
    struct git at_root = {.arena = arena, .folder = finder->git->root};
    git_run(&at_root,
            arena_printf(arena, "merge-tree --write-tree --name-only --no-messages -z %s %s",
                         target.commit, own),
            &output, finder->error);
    struct records records = {output.text.data, output.text.data + output.text.length, NULL};
    const char *tree = output.text.length > 0 ? records_next(&records) : NULL;
    if (!tree || strlen(tree) != strlen(target.commit))
        return fail_merge(
            finder, target,
            arena_printf(arena, "that takes git 2.38 or later (%s)", finder->error->message));
    for (const char *path; (path = records_next(&records));)
        if (is_schema_path(path) || text_starts_with(path_name(path), ".avrolint"))
            return fail_merge(finder, target, arena_printf(arena, "they conflict in %s", path));
    *finder->error = (struct error){0};
    finder->baseline->merged = tree;
    return true;
}
