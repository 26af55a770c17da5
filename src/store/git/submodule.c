#include "store/git/git.h"

#include "os/path.h"

bool submodule_list(struct run *run, const struct file *submodule, file_list *files,
                    struct error *error)
{
    const char *name = run_name(run, submodule->path);
    if (!submodule->object)
        return folder_list(run, (struct folder_search){.name = name}, files, error);

    struct git *git = TABLE_ENSURE(run->arena, &run->submodules, submodule->path, struct git);
    if (!git->arena)
        *git = (struct git){
            .arena = run->arena, .folder = name, .is_submodule = true, .root = submodule->path};
    const char *commit = git_abbreviate(run->arena, submodule->object);
    /* The old side's files are named after their commit, as the submodule itself is. */
    const char *prefix =
        text_equal(submodule->name, name) ? NULL : arena_printf(run->arena, "%s@%s", name, commit);
    const struct origin *origin = revision_origin(run, git, submodule->object, prefix, error);
    if (!origin) {
        error_set(error, "the submodule %s defines types, and its commit %s is not in this clone",
                  name, commit);
        return FAIL_HELP(error,
                         "run `git submodule update --init`, and then `git -C %s fetch origin %s`",
                         shell_quote(run->arena, name), submodule->object);
    }
    FOR_EACH (const struct file *file, origin->files) {
        PUSH(run->arena, files, file);
        /* A submodule of its own that is not checked out supplies no type to either side. */
        if (file->kind == FILE_SUBMODULE &&
            disk_exists(path_join(run->arena, file->path, ".git")) &&
            !submodule_list(run, file, files, error))
            return false;
    }
    return true;
}

const struct file *submodule_holding(const struct origin *origin, const char *path)
{
    for (const char *at = path; strlen(at) > 1; at = path_folder(origin->run->arena, at)) {
        const struct file *holder = table_get(&origin->by_path, at);
        if (holder && holder->kind == FILE_SUBMODULE)
            return holder;
    }
    return NULL;
}
