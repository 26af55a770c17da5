/* git's hooks: `init --hook` installs them, and `init` says how. */
#include "commands/init/init.h"
#include "os/path.h"

#define HOOK_COMMAND "avrolint check --staged --quiet"

/* scripts/hooks/git-hook */
extern const char asset_git_hook[];

/* For a merge, git runs only the second. */
static const char *const hooks[] = {"pre-commit", "pre-merge-commit"};

static const char FRAMEWORK_ADVICE[] = "add this to the repos in .pre-commit-config.yaml:\n"
                                       "  - repo: local\n"
                                       "    hooks:\n"
                                       "      - id: avrolint\n"
                                       "        name: avrolint\n"
                                       "        entry: " HOOK_COMMAND "\n"
                                       "        language: system\n"
                                       "        pass_filenames: false\n"
                                       "        always_run: true\n"
                                       "        verbose: true\n"
                                       "        stages: [pre-commit, pre-merge-commit, pre-push]\n"
                                       "To check merges too, run:\n"
                                       "  pre-commit install -t pre-commit -t pre-merge-commit\n";

void write_hook_advice(struct buffer *out, const struct run *run)
{
    if (!run->repository) {
        buffer_puts(out, "\nThis is no git repository, so compare with a folder of the released "
                         "schemas:\n  avrolint check --against DIR\n");
        return;
    }
    bool has_framework =
        disk_exists(path_join(run->arena, run->repository, ".pre-commit-config.yaml"));
    buffer_printf(out, "\nCommit the file. To check each commit, %s",
                  has_framework ? FRAMEWORK_ADVICE
                                : "run this in each clone:\n  avrolint init --hook\n");
}

/* Whether a line that is no comment runs the check. */
static bool runs_check(struct arena *arena, const char *path)
{
    string_list lines = text_split(arena, disk_peek(arena, path, MAX_SOURCE_SIZE).data, '\n');
    FOR_EACH (const char *line, lines) {
        const char *command = strstr(line, "avrolint check");
        if (command && !memchr(line, '#', (size_t)(command - line)))
            return true;
    }
    return false;
}

static bool install(struct arena *arena, const char *path, struct error *error)
{
    return create_file(arena, path, bytes_of(asset_git_hook), error) &&
           (disk_make_executable(path) || FAIL(error, "cannot make %s executable", path));
}

bool install_hooks(struct arena *arena, struct error *error)
{
    struct run *run = run_open(arena, error);
    if (run && !run->repository) {
        error_set(error, "this is no git repository, so it has no hooks");
        return FAIL_HELP(error, "run it in a clone, or make a repository with `git init`");
    }
    /* core.hooksPath or a linked work tree can move it. */
    const char *folder = run ? git_answer(git_run(&run->git, "rev-parse --git-path hooks")) : NULL;
    if (!folder)
        return false;
    struct buffer out = {.arena = arena};
    string_list foreign = {0};
    for (size_t i = 0; i < COUNT_OF(hooks); i++) {
        const char *path = path_join(arena, folder, hooks[i]);
        if (runs_check(arena, path))
            buffer_printf(&out, "%s already runs avrolint.\n", path);
        else if (disk_exists(path))
            PUSH(arena, &foreign, path);
        else if (install(arena, path, error))
            buffer_printf(&out, "Wrote %s, which runs the avrolint on PATH.\n", path);
        else
            return false;
    }
    if (!print_visible(&out, error))
        return false;
    if (foreign.count == 0)
        return true;
    error_set(error, "%s already exist%s, and avrolint replaces no hook",
              text_enumerate(arena, &foreign), foreign.count == 1 ? "s" : "");
    return FAIL_HELP(error,
                     "add the line `" HOOK_COMMAND " || exit`; if the pre-commit framework wrote "
                     "the hook, add avrolint to .pre-commit-config.yaml (see avrolint-ci(7))");
}
