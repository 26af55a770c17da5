/* Reads what a user names on the command line. */
#include "os/path.h"
#include "store/git/git.h"
#include "store/registry/registry.h"

#include <errno.h>

static struct bytes read_standard_input(struct run *run)
{
    struct buffer content = {.arena = run->arena};
    if (!stream_read_input(&content, MAX_SOURCE_SIZE))
        RUN_FAIL(run, "cannot read standard input: %s", strerror(errno));
    return buffer_bytes(&content);
}

/* As in git, a path is from the root unless it starts with a dot; failing that, it is from here. */
static struct bytes read_from_git(struct run *run, const char *argument, struct operand *operand)
{
    struct git *git = &run->git;
    const char *name = strchr(argument, ':') + 1;
    struct git_object blob = {0};
    operand->revision = arena_copy(run->arena, argument, strcspn(argument, ":"));
    git_open(git);
    operand->commit = git_require_commit(git, operand->revision);
    bool is_from_here = text_starts_with(name, "./") || text_starts_with(name, "../");
    const char *folders[] = {is_from_here ? run->folder : git->root, run->folder};
    for (size_t i = 0; i < COUNT_OF(folders) && operand->commit && !blob.is_blob; i++) {
        operand->file->path = path_resolve(run->arena, folders[i], name);
        const char *inside = path_below(git->root, operand->file->path);
        if (inside)
            blob = git_read(git, arena_printf(run->arena, "%s:%s", operand->commit, inside));
    }
    if (!blob.is_blob) {
        RUN_FAIL(run, "there is no file %s in %s", name, operand->revision);
        RUN_HELP(run, "check the path; for a new schema, run `avrolint lint`");
    }
    return blob.content;
}

/* Today's files cannot stand in for the versions that a reply pins. */
static void check_complete(struct run *run, const struct file *file)
{
    const struct document *document = document_new(run->arena, file, file->content, run->error);
    if (!document || document->outline.needs.count == 0)
        return;
    RUN_FAIL(run,
             "%s is a registry's reply that takes `%s` from its references, which it does not hold",
             file->name, document->outline.needs.items[0].name);
    RUN_HELP(run, "give the registry's address in its place: %s", file->complete_at);
}

struct operand operand_read(struct run *run, const char *argument)
{
    if (has_failed(run))
        return (struct operand){0};
    if (is_address(argument))
        return (struct operand){.file = registry_read_operand(run, argument)};
    struct operand operand = {.file = file_new(run->arena, argument, argument, NULL)};
    struct bytes bytes = {0};
    if (text_equal(argument, "-")) {
        bytes = read_standard_input(run);
    } else if (strstr(argument, "://") && !disk_exists(argument)) {
        RUN_FAIL(run, "cannot read %s: a registry's address starts with http:// or https://",
                 argument);
        RUN_HELP(run, "pipe it in: `curl -s URL | avrolint diff - NEW.avsc`");
    } else if (*argument != ':' && strchr(argument, ':') && !disk_exists(argument) &&
               path_from_system(run->arena, argument) == argument) {
        bytes = read_from_git(run, argument, &operand);
    } else if (!disk_read(run->arena, argument, argument, MAX_SOURCE_SIZE, &bytes,
                          run_error(run))) {
        if (disk_is_folder(argument))
            RUN_HELP(run,
                     "to compare two folders, run `avrolint check --against OLD` in the new one");
    } else if (disk_is_plain_file(argument)) {
        operand.file = file_new(run->arena, run_path(run, argument), argument, argument);
    }
    if (!has_failed(run) && file_unwrap(run->arena, operand.file, bytes, run->error) &&
        operand.file->complete_at)
        check_complete(run, operand.file);
    return has_failed(run) ? (struct operand){0} : operand;
}
