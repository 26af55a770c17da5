/* Reads what a user names on the command line. */
#include "os/path.h"
#include "store/git/git.h"
#include "store/registry/registry.h"

#include <errno.h>

static bool read_standard_input(struct run *run, struct operand *operand, struct error *error)
{
    struct buffer content = {.arena = run->arena};
    if (!stream_read_input(&content, MAX_SOURCE_SIZE))
        return FAIL(error, "cannot read standard input: %s", strerror(errno));
    operand->file = file_new(run->arena, "-", "-", NULL);
    return file_unwrap_alone(run->arena, operand->file, buffer_bytes(&content), error);
}

/* As in git, a path is from the root unless it starts with a dot; failing that, it is from here. */
static bool read_blob(struct run *run, struct operand *operand, const char *name,
                      struct git_object *blob, struct error *error)
{
    struct git *git = &run->git;
    bool is_from_here = text_starts_with(name, "./") || text_starts_with(name, "../");
    const char *folders[] = {is_from_here ? run->folder : git->root, run->folder};
    for (size_t i = 0; i < COUNT_OF(folders) && !blob->is_blob; i++) {
        operand->file->path = path_resolve(run->arena, folders[i], name);
        const char *inside = path_below(git->root, operand->file->path);
        if (inside &&
            !git_read(git, arena_printf(run->arena, "%s:%s", operand->commit, inside), blob, error))
            return false;
    }
    if (blob->is_blob)
        return true;
    error_set(error, "there is no file %s in %s", name, operand->revision);
    return FAIL_HELP(error, "check the path; for a new schema, run `avrolint lint`");
}

static bool read_from_git(struct run *run, const char *argument, struct operand *operand,
                          struct error *error)
{
    const char *colon = strchr(argument, ':');
    struct git_object blob = {0};
    operand->revision = arena_copy(run->arena, argument, (size_t)(colon - argument));
    operand->file = file_new(run->arena, argument, argument, NULL);
    return git_open(&run->git, error) &&
           git_require_commit(&run->git, operand->revision, &operand->commit, error) &&
           read_blob(run, operand, colon + 1, &blob, error) &&
           file_unwrap_alone(run->arena, operand->file, blob.content, error);
}

bool operand_read(struct run *run, const char *argument, struct operand *operand,
                  struct error *error)
{
    *operand = (struct operand){0};
    if (text_equal(argument, "-"))
        return read_standard_input(run, operand, error);
    if (is_address(argument)) {
        operand->file = registry_read_operand(run->registries, argument, error);
        return operand->file != NULL;
    }
    if (strstr(argument, "://") && !disk_exists(argument)) {
        error_set(error, "cannot read %s: a registry's address starts with http:// or https://",
                  argument);
        return FAIL_HELP(error, "pipe it in: `curl -s URL | avrolint diff - NEW.avsc`");
    }
    if (*argument != ':' && strchr(argument, ':') && !disk_exists(argument) &&
        path_from_system(run->arena, argument) == argument)
        return read_from_git(run, argument, operand, error);

    struct bytes bytes;
    if (!disk_read(run->arena, argument, argument, MAX_SOURCE_SIZE, &bytes, error))
        return disk_is_folder(argument) &&
               FAIL_HELP(error, "to compare two folders, run `avrolint check --against OLD` in the "
                                "new one");
    bool is_file = disk_is_plain_file(argument);
    operand->file = is_file ? file_new(run->arena, run_path(run, argument), argument, argument)
                            : file_new(run->arena, argument, argument, NULL);
    return file_unwrap_alone(run->arena, operand->file, bytes, error);
}
