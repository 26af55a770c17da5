/* What a program that stays keeps from one run to the next: git's answers, and the documents that
 * were read. A run with a cache does the same work, and only asks and reads less. */
#ifndef AVROLINT_STORE_CACHE_H
#define AVROLINT_STORE_CACHE_H

#include "store/store.h"

struct stamp {
    const char *path;
    uint64_t state;
};

/* A zeroed cache is empty. It only grows, until cache_clear. */
struct cache {
    struct arena arena;
    int64_t now;            /* of its first run, so that later ones ask git the same questions */
    struct table answers;   /* by git's folder and command */
    struct table objects;   /* by the name that git was asked for */
    struct table documents; /* by the file's object, or else its location */

    struct table watched; /* the stamps' paths */
    VECTOR(struct stamp) stamps;
};

/* Like run_open. The cache must not be cleared before the run's arena is freed. */
struct run *run_open_cached(struct arena *arena, struct cache *cache, struct error *error);

/* Notes the state of what is at that absolute path, or its absence, before a run relies on it. The
 * cache may be NULL. */
void cache_watch(struct cache *cache, const char *path);

/* Whether git has been at work, or a file that a run has read from the disk has changed. An edit to
 * a file that was read from git goes unseen. */
bool cache_is_stale(const struct cache *cache);

void cache_clear(struct cache *cache);

#endif
