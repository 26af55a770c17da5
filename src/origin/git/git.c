#include "origin/git/git.h"

#include "base/disk.h"
#include "base/text.h"
#include "source/source.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    ABBREVIATED_LENGTH = 7,
    LONGEST_NAME = 3000,
    REPLY_BUFFER_SIZE = 64 << 10
};

/* These undo the settings of the user's that would change what git lists. */
static const char PROGRAM[] =
    "git --no-literal-pathspecs -c diff.relative=false -c log.diffMerges=separate";

static bool start(struct git *git, struct process *process, const char *command,
                  struct error *error)
{
    string_list words =
        text_split(git->arena, arena_printf(git->arena, "%s %s", PROGRAM, command), ' ');
    PUSH(git->arena, &words, NULL);
    if (process_start(process, words.items))
        return true;

    error_set(error, "cannot run git: %s", strerror(errno));
    *process = (struct process){0};
    return FAIL_HELP(error, "install it (`apt-get install git`), or compare with a folder: "
                            "`avrolint check --against DIR`");
}

static bool fail_with_complaint(const char *command, int status, const char *complaints,
                                struct error *error)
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

bool git_run(struct git *git, const char *command, struct git_output *output, struct error *error)
{
    struct process process;
    if (!start(git, &process, command, error))
        return false;
    struct buffer text = {.arena = git->arena};
    struct buffer complaints = {.arena = git->arena};
    bool is_whole = read_until_end(process.output, &text, SIZE_MAX);
    int status = process_finish(&process, &complaints);
    *output = (struct git_output){buffer_bytes(&text), buffer_text(&complaints)};

    bool says_no = status == 1 && text.length + complaints.length == 0 &&
                   text_starts_with(command, "merge-base ");
    return (is_whole && (status == 0 || says_no)) ||
           fail_with_complaint(command, status, output->complaints, error);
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

bool git_open(struct git *git, struct error *error)
{
    struct git_output output;
    if (git->root)
        return true;
    if (!git_run(git, "rev-parse --is-shallow-repository --show-toplevel", &output, error))
        return !*error->help &&
               FAIL_HELP(error, "run it inside a git work tree (`git init` makes one), or compare "
                                "with a folder: `avrolint check --against DIR`");
    const char *root = strchr(output.text.data, '\n');
    if (!root || root[1] != '/')
        return FAIL(error, "git rev-parse did not name the work tree");
    git->is_shallow = text_starts_with(output.text.data, "true");
    git->root = arena_copy(git->arena, root + 1, strlen(root + 1) - 1);
    return true;
}

static int stop_reader(struct git *git, struct buffer *complaints)
{
    if (git->replies)
        fclose(git->replies);
    git->replies = NULL;
    return git->reader.id ? process_finish(&git->reader, complaints) : 0;
}

void git_close(struct git *git)
{
    stop_reader(git, &(struct buffer){.arena = git->arena});
}

static bool fail_reader(struct git *git, struct error *error)
{
    struct buffer complaints = {.arena = git->arena};
    int status = stop_reader(git, &complaints);
    return fail_with_complaint("cat-file", status, buffer_text(&complaints), error);
}

static bool start_reader(struct git *git, struct error *error)
{
    if (!start(git, &git->reader, "cat-file --batch", error))
        return false;
    git->replies = fdopen(git->reader.output, "r");
    if (!git->replies)
        out_of_memory();
    git->reader.output = -1;
    setvbuf(git->replies, arena_reserve(git->arena, REPLY_BUFFER_SIZE), _IOFBF, REPLY_BUFFER_SIZE);
    return true;
}

bool git_request(struct git *git, const string_list *names, struct error *error)
{
    if (!git->replies && !start_reader(git, error))
        return false;
    struct arena scratch = {0};
    struct buffer lines = {.arena = &scratch};
    for (size_t i = 0; i < names->count; i++) {
        buffer_puts(&lines, names->items[i]);
        buffer_putc(&lines, '\n');
    }
    bool done = write_all(git->reader.input, buffer_bytes(&lines));
    arena_free(&scratch);
    return done || fail_reader(git, error);
}

/* The start of a large object is enough, even of a data file. Ending git skips the rest. */
static bool receive_content(struct git *git, struct arena *arena, size_t size,
                            struct bytes *content, struct error *error)
{
    size_t length = size > MAX_SOURCE_SIZE ? MAX_SOURCE_SIZE + 1 : size;
    char *data = arena_reserve(arena, length + 1);
    if (fread(data, 1, length + 1, git->replies) != length + 1)
        return fail_reader(git, error);
    data[length] = '\0'; /* in place of the newline that follows each object */
    *content = (struct bytes){data, length};
    if (length < size)
        git_close(git);
    return true;
}

bool git_receive(struct git *git, struct arena *arena, struct git_object *object,
                 struct error *error)
{
    char header[LONGEST_NAME + 100];
    *object = (struct git_object){0};
    if (!fgets(header, sizeof header, git->replies) || !text_ends_with(header, "\n"))
        return fail_reader(git, error);
    const char *size = text_after_last(header, ' ');
    if (!is_digit(*size))
        return true;

    object->id = arena_copy(arena, header, strcspn(header, " "));
    object->is_blob = strstr(header, " blob ") != NULL;
    return receive_content(git, arena, strtoul(size, NULL, 10), &object->content, error);
}

bool git_read(struct git *git, struct arena *arena, const char *name, struct git_object *object,
              struct error *error)
{
    *object = (struct git_object){0};
    if (strpbrk(name, "\r\n") || strlen(name) > LONGEST_NAME)
        return true;
    return git_request(git, &(string_list){.items = &name, .count = 1}, error) &&
           git_receive(git, arena, object, error);
}

bool git_find_commit(struct git *git, const char *revision, const char **commit,
                     struct error *error)
{
    struct git_object object;
    if (!git_read(git, git->arena, arena_printf(git->arena, "%s^{commit}", revision), &object,
                  error))
        return false;
    *commit = object.id;
    return true;
}

bool git_require_commit(struct git *git, const char *revision, const char **commit,
                        struct error *error)
{
    if (!git_find_commit(git, revision, commit, error))
        return false;
    if (*commit)
        return true;
    error_set(error, "git knows no revision `%s`%s", revision,
              git->is_shallow ? " in this shallow clone" : "");
    if (strstr(revision, ".."))
        return FAIL_HELP(error, "for a range, write `--against OLD --to NEW`");
    return FAIL_HELP(error,
                     "check the spelling (`git branch --all` lists the branches), or run `%s`",
                     git->is_shallow ? "git fetch --unshallow origin" : "git fetch origin");
}

const char *git_abbreviate(struct arena *arena, const char *id)
{
    return arena_printf(arena, "%.*s", ABBREVIATED_LENGTH, id);
}
