/* Where a run takes place, and what it keeps for the next. */
#include "store/git/git.h"

#include "os/path.h"

#include <errno.h>

struct run *run_open(struct arena *arena, struct error *error)
{
    struct run *run = NEW(arena, struct run);
    *run = (struct run){.arena = arena,
                        .folder = disk_real_path(arena, "."),
                        .now = time(NULL),
                        .git = {.run = run}};
    run_divert(run, error);
    if (!run->folder) {
        error_set(error, "cannot find the current folder: %s", strerror(errno));
        return NULL;
    }
    run->repository = disk_find_above(arena, run->folder, ".git");
    return run;
}

struct error *run_error(struct run *run)
{
    return run->latest = has_failed(run) ? &run->ignored : run->error;
}

struct error *run_divert(struct run *run, struct error *error)
{
    struct error *own = run->error;
    *error->message = *error->help = '\0';
    run->error = error;
    return own;
}

void run_notice(struct run *run, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *notice = arena_vprintf(run->arena, format, arguments);
    va_end(arguments);
    if (!has_failed(run) && !string_list_has(&run->notices, notice))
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

/* ---- The cache. */

static uint64_t state_of(const char *path)
{
    struct disk_status status;
    return disk_status(path, &status)
               ? hash_number(hash_number(HASH_START, status.number), status.modified)
               : 0;
}

void cache_watch(struct cache *cache, const char *path)
{
    if (!cache || table_get(&cache->watched, path))
        return;
    path = arena_strdup(&cache->arena, path);
    table_add(&cache->arena, &cache->watched, path);
    PUSH(&cache->arena, &cache->stamps, (struct stamp){path, state_of(path)});
}

bool cache_is_stale(const struct cache *cache)
{
    FOR_EACH_AT (const struct stamp *stamp, cache->stamps)
        if (state_of(stamp->path) != stamp->state)
            return true;
    return false;
}

void cache_clear(struct cache *cache)
{
    arena_free(&cache->arena);
    *cache = (struct cache){0};
}

/* git changes HEAD, the index or a branch by renaming a lock file, which changes the folder too. */
void run_use_cache(struct run *run, struct cache *cache)
{
    static const char *const places[] = {".", "refs/heads", "refs/remotes/origin", "reftable"};
    run->cache = run->git.cache = cache;
    run->now = cache->now = cache->now != 0 ? cache->now : run->now;
    cache_watch(cache, path_join(run->arena, run->folder, ".git"));
    if (!run->repository)
        return;
    string_list folders = git_try(&run->git, "rev-parse --git-dir --git-common-dir");
    FOR_EACH (const char *name, folders) {
        const char *folder = path_resolve(run->arena, run->folder, name);
        for (size_t i = 0; i < COUNT_OF(places); i++)
            cache_watch(cache, path_resolve(run->arena, folder, places[i]));
    }
}
