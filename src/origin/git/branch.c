#include "origin/git/branch.h"

#include "base/glob.h"
#include "base/text.h"

static const char *const PREFIXES[] = {"refs/remotes/origin/", "refs/heads/", "refs/remotes/"};

static const char *shorten(const char *reference)
{
    return strchr(reference + strlen("refs/"), '/') + 1;
}

bool branches_list(struct git *git, const char *commit, branch_list *branches, struct error *error)
{
    const char *command =
        arena_printf(git->arena,
                     "for-each-ref --format=%%(objectname):%%(refname):%%(symref):%%(HEAD)%s%s "
                     "refs/heads refs/remotes",
                     commit ? " --contains " : "", commit ? commit : "");
    struct git_output output;
    if (!git_run(git, command, &output, error))
        return false;
    string_list lines = text_split(git->arena, output.text.data, '\n');
    for (size_t i = 0; i < lines.count; i++) {
        string_list words = text_split(git->arena, lines.items[i], ':');
        if (words.count != 4)
            continue;
        bool is_symbolic = text_starts_with(words.items[2], "refs/remotes/");
        PUSH(git->arena, branches,
             (struct branch){shorten(words.items[is_symbolic ? 2 : 1]), words.items[0],
                             words.items[1], *words.items[3] == '*'});
    }
    return true;
}

const struct branch *branch_named(struct arena *arena, const branch_list *all, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++) {
        const char *reference = arena_printf(arena, "%s%s", PREFIXES[i], name);
        for (size_t j = 0; j < all->count; j++)
            if (text_equal(all->items[j].reference, reference))
                return &all->items[j];
    }
    return NULL;
}

const char *branch_short_name(const char *name)
{
    return text_starts_with(name, "origin/") ? name + strlen("origin/") : name;
}

static bool is_named_by(struct arena *arena, const branch_list *all, const struct branch *branch,
                        const char *pattern)
{
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++) {
        if (!text_starts_with(branch->reference, PREFIXES[i]))
            continue;
        const char *name = branch->reference + strlen(PREFIXES[i]);
        if (glob_matches(pattern, name) && branch_named(arena, all, name) == branch)
            return true;
    }
    return false;
}

static bool has_origin(const branch_list *all)
{
    for (size_t i = 0; i < all->count; i++)
        if (text_starts_with(all->items[i].reference, "refs/remotes/origin/"))
            return true;
    return false;
}

/* A local branch that merely fits a glob, such as a new hotfix/x, must not be its own baseline. */
static bool is_unpublished(const struct branch *branch, const char *pattern, bool is_cloned)
{
    return is_cloned && strpbrk(pattern, "*?") &&
           text_starts_with(branch->reference, "refs/heads/");
}

branch_list branches_released(struct arena *arena, const branch_list *all,
                              const string_list *patterns)
{
    static const char *const usual[] = {"origin/HEAD", "main", "master", "trunk", "develop"};
    branch_list released = {0};
    bool is_cloned = has_origin(all);
    for (size_t i = 0; i < patterns->count; i++)
        for (size_t j = 0; j < all->count; j++)
            if (!is_unpublished(&all->items[j], patterns->items[i], is_cloned) &&
                is_named_by(arena, all, &all->items[j], patterns->items[i]))
                PUSH(arena, &released, all->items[j]);

    for (size_t i = 0; patterns->count + released.count == 0 && i < COUNT_OF(usual); i++) {
        const struct branch *branch = branch_named(arena, all, usual[i]);
        if (branch)
            PUSH(arena, &released, *branch);
    }
    return released;
}
