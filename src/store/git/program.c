#include "store/git/program.h"

#include "store/cache.h"

#include <errno.h>

#include "os/path.h"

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
    if (reads_objects_once(command)) {
        PUSH(git->arena, &words, "-c");
        PUSH(git->arena, &words, "core.deltaBaseCacheLimit=4m");
    }
    string_list own = text_split(git->arena, command, ' ');
    for (size_t i = 0; i < own.count; i++)
        PUSH(git->arena, &words, own.items[i]);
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

struct answer {
    struct git_output output;
    int status;
};

/* NULL if git cannot be started. */
static struct answer *ask(struct arena *arena, struct git *git, const char *command,
                          struct bytes input, struct error *error)
{
    struct process process;
    if (!git_start(git, &process, command, error))
        return NULL;
    process_send_last(&process, input);
    struct buffer text = {.arena = arena};
    struct buffer complaints = {.arena = arena};
    process_read_all(&process, &text);
    struct answer *answer = NEW(arena, struct answer);
    answer->status = process_finish(&process, &complaints);
    answer->output = (struct git_output){buffer_bytes(&text), buffer_text(&complaints)};
    return answer;
}

static struct answer *ask_once(struct git *git, const char *command, struct error *error)
{
    struct cache *cache = git->cache;
    const char *key = arena_printf(git->arena, "%s\n%s", git->folder ? git->folder : "", command);
    struct answer *answer = table_get(&cache->answers, key);
    if (!answer && (answer = ask(&cache->arena, git, command, (struct bytes){0}, error)))
        *table_slot(&cache->arena, &cache->answers, arena_strdup(&cache->arena, key)) = answer;
    return answer;
}

bool git_run_on(struct git *git, const char *command, struct bytes input, struct git_output *output,
                struct error *error)
{
    const struct answer *answer = git->cache && input.length == 0
                                      ? ask_once(git, command, error)
                                      : ask(git->arena, git, command, input, error);
    if (!answer)
        return false;
    *output = answer->output;
    bool says_no = answer->status == 1 && output->text.length == 0 && !*output->complaints &&
                   text_starts_with(command, "merge-base ");
    return answer->status == 0 || says_no ||
           git_fail(command, answer->status, output->complaints, error);
}

bool git_run(struct git *git, const char *command, struct git_output *output, struct error *error)
{
    return git_run_on(git, command, (struct bytes){0}, output, error);
}

bool git_run_for_id(struct git *git, const char *command, const char **id, struct error *error)
{
    struct git_output output;
    if (!git_run(git, command, &output, error))
        return false;
    size_t length = strcspn(output.text.data, "\n");
    *id = length > 0 ? arena_copy(git->arena, output.text.data, length) : NULL;
    return true;
}

/* A partial clone marks the packs that came from a remote that has the rest. */
static bool has_promisor_pack(struct arena *arena, const char *folder)
{
    string_list names = {0};
    disk_list(arena, folder, &names);
    FOR_EACH (const char *name, names)
        if (text_ends_with(name, ".promisor"))
            return true;
    return false;
}

bool git_open(struct git *git, struct error *error)
{
    struct git_output output;
    if (git->root)
        return true;
    if (!git_run(git, "rev-parse --is-shallow-repository --show-toplevel --git-path objects/pack",
                 &output, error))
        return !*error->help &&
               FAIL_HELP(error, "run it inside a git work tree (`git init` makes one), or compare "
                                "with a folder: `avrolint check --against DIR`");
    string_list lines = text_split(git->arena, output.text.data, '\n');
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

/* ---- Output under -z. */

bool records_read(struct git *git, const char *command, struct records *records,
                  struct error *error)
{
    struct git_output output;
    if (!git_run(git, command, &output, error))
        return false;
    *records = (struct records){output.text.data, output.text.data + output.text.length,
                                output.complaints};
    return true;
}

const char *records_next(struct records *records)
{
    const char *record = records->at < records->end ? records->at : NULL;
    if (record)
        records->at += strlen(record) + 1;
    return record;
}

const char *git_path(const struct git *git, const char *listed)
{
    return path_join(git->arena, git->root, listed);
}
