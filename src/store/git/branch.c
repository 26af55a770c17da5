#include "store/git/git.h"

static const char ORIGIN[] = "refs/remotes/origin/";
static const char REMOTES[] = "refs/remotes/";
static const char *const PREFIXES[] = {ORIGIN, "refs/heads/", REMOTES};

/* Its branches keep their names, and are listed once more under origin's references. */
static void adopt_only_remote(struct arena *arena, branch_list *branches)
{
    const char *remote = NULL;
    size_t length = 0;
    FOR_EACH_AT (const struct branch *branch, *branches) {
        const char *reference = branch->reference;
        if (!text_starts_with(reference, REMOTES))
            continue;
        if (!remote) {
            remote = reference;
            length = strlen(REMOTES) + strcspn(reference + strlen(REMOTES), "/") + 1;
        }
        if (strncmp(reference, remote, length) != 0 || strlen(reference) < length ||
            text_starts_with(reference, ORIGIN))
            return;
    }
    for (size_t i = 0, count = branches->count; i < count; i++) {
        struct branch branch = branches->items[i];
        if (!text_starts_with(branch.reference, REMOTES))
            continue;
        branch.reference = arena_printf(arena, "%s%s", ORIGIN, branch.reference + length);
        PUSH(arena, branches, branch);
    }
}

branch_list branches_list(struct git *git, const char *commit)
{
    struct arena *arena = git->run->arena;
    branch_list branches = {0};
    struct git_output output =
        git_run(git,
                "for-each-ref --format=%%(objectname):%%(refname):%%(symref):%%(HEAD)%s%s "
                "refs/heads refs/remotes",
                commit ? " --contains " : "", commit ? commit : "");
    FOR_EACH (const char *line, output.records) {
        string_list words = text_split(arena, line, ':');
        if (words.count != 4)
            continue;
        const char *target = words.items[text_starts_with(words.items[2], REMOTES) ? 2 : 1];
        const char *name = strchr(target + strlen("refs/"), '/') + 1;
        PUSH(arena, &branches,
             (struct branch){name, words.items[0], words.items[1], *words.items[3] == '*'});
    }
    adopt_only_remote(arena, &branches);
    return branches;
}

const struct branch *branch_named(struct arena *arena, const branch_list *all, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++) {
        const char *reference = arena_printf(arena, "%s%s", PREFIXES[i], name);
        FOR_EACH_AT (const struct branch *branch, *all)
            if (text_equal(branch->reference, reference))
                return branch;
    }
    return NULL;
}

const char *branch_short_name(const struct branch *branch)
{
    return text_starts_with(branch->reference, ORIGIN) ? strchr(branch->name, '/') + 1
                                                       : branch->name;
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

branch_list branches_released(struct arena *arena, const branch_list *all,
                              const string_list *patterns)
{
    static const char *const usual[] = {"origin/HEAD", "main", "master", "trunk", "develop"};
    branch_list released = {0};
    bool is_cloned = false;
    FOR_EACH (struct branch branch, *all)
        is_cloned |= text_starts_with(branch.reference, ORIGIN);
    FOR_EACH (const char *pattern, *patterns) {
        /* A local branch that merely fits a glob, such as a new hotfix/x, must not be its own
         * baseline. */
        bool takes_local = !is_cloned || !strpbrk(pattern, "*?");
        FOR_EACH_AT (const struct branch *branch, *all)
            if ((takes_local || text_starts_with(branch->reference, REMOTES)) &&
                is_named_by(arena, all, branch, pattern))
                PUSH(arena, &released, *branch);
    }
    for (size_t i = 0; patterns->count + released.count == 0 && i < COUNT_OF(usual); i++) {
        const struct branch *branch = branch_named(arena, all, usual[i]);
        if (branch)
            PUSH(arena, &released, *branch);
    }
    return released;
}
