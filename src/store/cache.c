#include "store/cache.h"

#include "os/path.h"
#include "store/git/git.h"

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
static void watch_git(struct run *run)
{
    static const char *const places[] = {".", "refs/heads", "refs/remotes/origin", "reftable"};
    struct error unused;
    cache_watch(run->cache, path_join(run->arena, run->folder, ".git"));
    const struct git_output *folders =
        run->repository ? git_run(&run->git, "rev-parse --git-dir --git-common-dir", &unused)
                        : NULL;
    for (size_t i = 0; folders && i < folders->records.count; i++) {
        const char *folder = path_resolve(run->arena, run->folder, folders->records.items[i]);
        for (size_t j = 0; j < COUNT_OF(places); j++)
            cache_watch(run->cache, path_resolve(run->arena, folder, places[j]));
    }
}

struct run *run_open_cached(struct arena *arena, struct cache *cache, struct error *error)
{
    struct run *run = run_open(arena, error);
    if (!run)
        return NULL;
    run->cache = run->git.cache = cache;
    run->now = cache->now = cache->now != 0 ? cache->now : run->now;
    watch_git(run);
    return run;
}
