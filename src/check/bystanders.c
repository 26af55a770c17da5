/* Follows a change from the files that define types to the files that use them. */
#include "check/planner.h"

#include "os/path.h"

struct ripple {
    struct arena *arena;
    const struct snapshot *sides[2];
    struct table followed; /* the names whose users are in `users` */
    struct table users;    /* by a definer's path: the paths of its users, as a string_list */
    struct table reached;
    string_list pending;
};

/* A user counts on either side, since the change may have given it another definer. */
static void follow_name(struct ripple *ripple, const char *name)
{
    for (size_t side = 0; side < COUNT_OF(ripple->sides); side++) {
        document_list users = snapshot_users(ripple->sides[side], name);
        if (users.count == 0 ||
            !table_add_pair(ripple->arena, &ripple->followed, users.items, NULL))
            continue;
        for (size_t i = 0; i < users.count; i++) {
            const struct document *definer =
                nearest_definer(ripple->sides[side], users.items[i], name);
            if (!definer)
                continue;
            string_list *paths =
                TABLE_ENSURE(ripple->arena, &ripple->users, definer->path, string_list);
            PUSH(ripple->arena, paths, users.items[i]->path);
        }
    }
}

static void reach_users(struct ripple *ripple, const char *path)
{
    for (size_t side = 0; side < COUNT_OF(ripple->sides); side++) {
        const struct document *document = snapshot_find(ripple->sides[side], path);
        for (size_t i = 0; document && i < document->outline.defines.count; i++)
            follow_name(ripple, document->outline.defines.items[i]);
        document_list importers = snapshot_importers(ripple->sides[side], path);
        for (size_t i = 0; i < importers.count; i++)
            if (table_add(ripple->arena, &ripple->reached, importers.items[i]->path))
                PUSH(ripple->arena, &ripple->pending, importers.items[i]->path);
    }
    const string_list *users = table_get(&ripple->users, path);
    for (size_t i = 0; users && i < users->count; i++)
        if (table_add(ripple->arena, &ripple->reached, users->items[i]))
            PUSH(ripple->arena, &ripple->pending, users->items[i]);
}

bool scope_holds(const string_list *scope, const char *path)
{
    for (size_t i = 0; i < scope->count; i++)
        if (path_below(scope->items[i], path))
            return true;
    return scope->count == 0;
}

struct table find_bystanders(const struct planner *planner, const string_list *scope)
{
    const struct snapshot *before = planner->before.snapshot;
    const struct snapshot *after = planner->after.snapshot;
    struct ripple ripple = {.arena = planner->run->arena, .sides = {before, after}};
    for (size_t i = 0; i < after->documents.count; i++) {
        const struct document *document = after->documents.items[i];
        const struct document *old = snapshot_find(before, document->path);
        if ((!old || !is_same_text(old->text, document->text)) &&
            scope_holds(scope, document->path))
            reach_users(&ripple, document->path);
    }
    for (size_t i = 0; i < before->documents.count; i++)
        if (!snapshot_find(after, before->documents.items[i]->path) &&
            scope_holds(scope, before->documents.items[i]->path))
            reach_users(&ripple, before->documents.items[i]->path);
    while (ripple.pending.count > 0)
        reach_users(&ripple, ripple.pending.items[--ripple.pending.count]);
    return ripple.reached;
}
