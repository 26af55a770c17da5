#include "store/store.h"

#include "os/path.h"

#include <errno.h>

struct run *run_open(struct arena *arena, struct error *error)
{
    struct run *run = NEW(arena, struct run);
    *run = (struct run){.arena = arena,
                        .folder = disk_real_path(arena, "."),
                        .now = time(NULL),
                        .git = {.arena = arena}};
    if (!run->folder) {
        error_set(error, "cannot find the current folder: %s", strerror(errno));
        return NULL;
    }
    run->repository = disk_find_above(arena, run->folder, ".git");
    return run;
}

void run_notice(struct run *run, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *notice = arena_vprintf(run->arena, format, arguments);
    va_end(arguments);
    if (!string_list_has(&run->notices, notice))
        PUSH(run->arena, &run->notices, notice);
}

struct file *run_file(const struct run *run, const char *path)
{
    const char *name = run_name(run, path);
    return file_new(run->arena, path, name, name);
}

void run_add_unsaved(struct run *run, const char *path, struct bytes content)
{
    struct file *file = run_file(run, path);
    file->content = content;
    file->git = &run->git;
    *table_slot(run->arena, &run->unsaved, path) = file;
    PUSH(run->arena, &run->unsaved_paths, path);
}

const char *run_path(const struct run *run, const char *name)
{
    struct arena *arena = run->arena;
    const char *real =
        disk_is_link(name) && !disk_is_folder(name) ? NULL : disk_real_path(arena, name);
    if (real)
        return real;
    const char *folder = disk_real_path(arena, path_folder(arena, name));
    return folder ? path_join(arena, folder, path_name(name))
                  : path_resolve(arena, run->folder, name);
}

const char *run_name(const struct run *run, const char *path)
{
    return path_relative(run->arena, run->folder, path);
}
