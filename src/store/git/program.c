#include "store/git/git.h"

#include "os/path.h"

#include <errno.h>

enum {
    ABBREVIATED_LENGTH = 7
};

/* These undo the user's settings that would change what git lists. A replaced object is not what
 * was released. */
static const char PROGRAM[] = "git --no-literal-pathspecs --no-replace-objects "
                              "-c diff.relative=false "
                              "-c log.diffMerges=separate -c log.showRoot=false";

/* These read each object once. git would still keep up to 96 MB of the versions that it passes on
 * its way to a packed one, and filling that memory can take longer than the reading does. */
static bool reads_objects_once(const char *command)
{
    return text_starts_with(command, "ls-tree ") || text_starts_with(command, "diff-index ") ||
           text_equal(command, "cat-file --batch --buffer");
}

bool git_start(struct git *git, struct process *process, const char *command, struct error *error)
{
    string_list words = text_split(git->arena, PROGRAM, ' ');
    if (git->folder) {
        PUSH(git->arena, &words, "-C");
        PUSH(git->arena, &words, git->folder);
    }
    if (git->is_submodule)
        PUSH(git->arena, &words, "--git-dir=.git");
    if (reads_objects_once(command))
        command = arena_printf(git->arena, "-c core.deltaBaseCacheLimit=4m %s", command);
    string_list own = text_split(git->arena, command, ' ');
    APPEND(git->arena, &words, own);
    PUSH(git->arena, &words, NULL);
    if (process_start(process, words.items))
        return true;

    error_set(error, "cannot run git: %s", strerror(errno));
    return FAIL_HELP(error, "install it and put it on PATH, or compare with a folder: "
                            "`avrolint check --against DIR`");
}

bool git_fail(const char *command, int status, const char *complaints, struct error *error)
{
    int verb = (int)strcspn(command, " ");
    const char *fatal = strstr(complaints, "fatal: ");
    const char *text = fatal ? fatal + strlen("fatal: ") : complaints;
    if (!*text)
        return FAIL(error, "git %.*s ended early, with status %d", verb, command, status);

    error_set(error, "git %.*s failed: %.*s", verb, command, (int)strcspn(text, "\n"), text);
    const char *advice = strstr(text, "git config ");
    return advice && FAIL_HELP(error, "run `%.*s`", (int)strcspn(advice, "\n"), advice);
}

/* NULL if git cannot be started. */
static struct git_output *ask(struct arena *arena, struct git *git, const char *command,
                              struct error *error)
{
    struct process process;
    if (!git_start(git, &process, command, error))
        return NULL;
    struct buffer text = {.arena = arena};
    struct buffer complaints = {.arena = arena};
    struct git_output *output = NEW(arena, struct git_output);
    process_send(&process, (struct bytes){0}, true);
    process_read_all(&process, &text);
    output->status = process_finish(&process, &complaints);
    output->complaints = buffer_text(&complaints);
    bool has_lines = !strstr(command, " -z");
    for (char *at = buffer_text(&text); at < text.data + text.length; at += strlen(at) + 1) {
        if (has_lines)
            at[strcspn(at, "\n")] = '\0';
        PUSH(arena, &output->records, at);
    }
    return output;
}

static struct git_output *ask_once(struct git *git, const char *command, struct error *error)
{
    struct cache *cache = git->cache;
    const char *key = arena_printf(git->arena, "%s\n%s", git->folder ? git->folder : "", command);
    struct git_output *output = table_get(&cache->answers, key);
    if (!output && (output = ask(&cache->arena, git, command, error)))
        *table_slot(&cache->arena, &cache->answers, arena_strdup(&cache->arena, key)) = output;
    return output;
}

static bool says_no(const char *command, const struct git_output *output)
{
    if (output->records.count > 0)
        return text_starts_with(command, "merge-tree ");
    return text_starts_with(command, "merge-base ") && !*output->complaints;
}

const struct git_output *git_run(struct git *git, const char *command, struct error *error)
{
    const struct git_output *output =
        git->cache ? ask_once(git, command, error) : ask(git->arena, git, command, error);
    if (!output || output->status == 0 || (output->status == 1 && says_no(command, output)))
        return output;
    git_fail(command, output->status, output->complaints, error);
    return NULL;
}

const char *git_answer(const struct git_output *output)
{
    return output && output->records.count > 0 ? output->records.items[0] : NULL;
}

/* A partial clone marks the packs that came from a remote that has the rest. */
static bool has_promisor_pack(struct arena *arena, const char *folder)
{
    string_list names = {0};
    disk_list(arena, folder, &names, NULL);
    FOR_EACH (const char *name, names)
        if (text_ends_with(name, ".promisor"))
            return true;
    return false;
}

bool git_open(struct git *git, struct error *error)
{
    if (git->root)
        return true;
    const struct git_output *output = git_run(
        git, "rev-parse --is-shallow-repository --show-toplevel --git-path objects/pack", error);
    if (!output)
        return !*error->help &&
               FAIL_HELP(error, "run it inside a git work tree (`git init` makes one), or compare "
                                "with a folder: `avrolint check --against DIR`");
    string_list lines = output->records;
    git->root = lines.count < 3 ? NULL : disk_real_path(git->arena, lines.items[1]);
    if (!git->root)
        return FAIL(error, "git rev-parse did not name the work tree");
    git->is_shallow = text_equal(lines.items[0], "true");
    git->is_partial = has_promisor_pack(git->arena, lines.items[2]);
    return true;
}

const char *git_abbreviate(struct arena *arena, const char *id)
{
    return arena_printf(arena, "%.*s", ABBREVIATED_LENGTH, id);
}

const char *git_path(const struct git *git, const char *listed)
{
    return path_join(git->arena, git->root, listed);
}
