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

bool git_start(struct git *git, struct process *process, const char *command)
{
    struct run *run = git->run;
    if (has_failed(run))
        return false;
    string_list words = text_split(run->arena, PROGRAM, ' ');
    if (git->folder) {
        PUSH(run->arena, &words, "-C");
        PUSH(run->arena, &words, git->folder);
    }
    if (git->is_submodule)
        PUSH(run->arena, &words, "--git-dir=.git");
    if (reads_objects_once(command))
        command = arena_printf(run->arena, "-c core.deltaBaseCacheLimit=4m %s", command);
    string_list own = text_split(run->arena, command, ' ');
    APPEND(run->arena, &words, own);
    PUSH(run->arena, &words, NULL);
    if (process_start(process, words.items))
        return true;

    error_set(run->error, "cannot run git: %s", strerror(errno));
    return FAIL_HELP(run->error, "install it and put it on PATH, or compare with a folder: "
                                 "`avrolint check --against DIR`");
}

void git_fail(struct run *run, const char *command, int status, const char *complaints)
{
    int verb = (int)strcspn(command, " ");
    const char *fatal = strstr(complaints, "fatal: ");
    const char *text = fatal ? fatal + strlen("fatal: ") : complaints;
    const char *advice = strstr(text, "git config ");
    if (*text)
        RUN_FAIL(run, "git %.*s failed: %.*s", verb, command, (int)strcspn(text, "\n"), text);
    else
        RUN_FAIL(run, "git %.*s ended early, with status %d", verb, command, status);
    if (advice)
        RUN_HELP(run, "run `%.*s`", (int)strcspn(advice, "\n"), advice);
}

/* NULL if git cannot be started. */
static struct git_output *ask(struct git *git, const char *command)
{
    struct cache *cache = git->cache;
    struct arena *arena = cache ? &cache->arena : git->run->arena;
    const char *key =
        arena_printf(git->run->arena, "%s\n%s", git->folder ? git->folder : "", command);
    struct git_output *output = cache ? table_get(&cache->answers, key) : NULL;
    struct process process;
    if (output || !git_start(git, &process, command))
        return output;
    struct buffer text = {.arena = arena};
    struct buffer complaints = {.arena = arena};
    output = NEW(arena, struct git_output);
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
    if (cache)
        *table_slot(arena, &cache->answers, arena_strdup(arena, key)) = output;
    return output;
}

static bool says_no(const char *command, const struct git_output *output)
{
    if (output->records.count > 0)
        return text_starts_with(command, "merge-tree ");
    return text_starts_with(command, "merge-base ") && !*output->complaints;
}

struct git_output git_run(struct git *git, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *command = arena_vprintf(git->run->arena, format, arguments);
    va_end(arguments);
    const struct git_output *output = ask(git, command);
    if (output && output->status != 0 && !(output->status == 1 && says_no(command, output)))
        git_fail(git->run, command, output->status, output->complaints);
    return output && !has_failed(git->run) ? *output : (struct git_output){.complaints = ""};
}

const char *git_answer(struct git_output output)
{
    return output.records.count > 0 ? output.records.items[0] : NULL;
}

string_list git_try(struct git *git, const char *command)
{
    struct error unused;
    struct error *own = run_divert(git->run, &unused);
    string_list records = git_run(git, "%s", command).records;
    git->run->error = own;
    return records;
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

bool git_open(struct git *git)
{
    struct run *run = git->run;
    if (git->root || has_failed(run))
        return git->root != NULL;
    string_list lines =
        git_run(git, "rev-parse --is-shallow-repository --show-toplevel --git-path objects/pack")
            .records;
    if (has_failed(run))
        return !*run->error->help &&
               FAIL_HELP(run->error,
                         "run it inside a git work tree (`git init` makes one), or compare "
                         "with a folder: `avrolint check --against DIR`");
    git->root = lines.count < 3 ? NULL : disk_real_path(run->arena, lines.items[1]);
    if (!git->root)
        return FAIL(run->error, "git rev-parse did not name the work tree");
    git->is_shallow = text_equal(lines.items[0], "true");
    git->is_partial = has_promisor_pack(run->arena, lines.items[2]);
    return true;
}

const char *git_abbreviate(struct arena *arena, const char *id)
{
    return arena_printf(arena, "%.*s", ABBREVIATED_LENGTH, id);
}

const char *git_path(const struct git *git, const char *listed)
{
    return path_join(git->run->arena, git->root, listed);
}
