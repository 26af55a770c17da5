#include "commands/docs/model/model.h"

struct ripple {
    struct arena *arena;
    twins_list unvisited;
    struct table users; /* by a definer's path: the paths of its users, as a string_list */
    struct table reached;
    string_list pending;
};

static void reach(struct ripple *ripple, const char *path)
{
    if (table_add(ripple->arena, &ripple->reached, path))
        PUSH(ripple->arena, &ripple->pending, path);
}

/* The same text uses the same names in the same order. */
static void visit(struct ripple *ripple, struct twins twins)
{
    const char *path = twins.after->source->path;
    for (size_t i = 0; i < twins.after->foreign.count && i < twins.before->foreign.count; i++) {
        const struct type *before = twins.before->foreign.items[i]->target;
        const struct type *after = twins.after->foreign.items[i]->target;
        if (!before && !after)
            continue;
        if (!before || !after ||
            !is_same_text(before->schema->source->text, after->schema->source->text)) {
            reach(ripple, path);
            return;
        }
        string_list *users =
            TABLE_ENSURE(ripple->arena, &ripple->users, after->schema->source->path, string_list);
        PUSH(ripple->arena, users, path);
        PUSH(ripple->arena, &ripple->unvisited, (struct twins){before->schema, after->schema});
    }
}

struct table ripple_find(struct arena *arena, twins_list unchanged)
{
    struct ripple ripple = {.arena = arena, .unvisited = unchanged};
    struct table visited = {0};
    while (ripple.unvisited.count > 0) {
        struct twins twins = ripple.unvisited.items[--ripple.unvisited.count];
        if (table_add(arena, &visited, twins.after->source->path))
            visit(&ripple, twins);
    }
    while (ripple.pending.count > 0) {
        const string_list *users =
            table_get(&ripple.users, ripple.pending.items[--ripple.pending.count]);
        for (size_t i = 0; users && i < users->count; i++)
            reach(&ripple, users->items[i]);
    }
    return ripple.reached;
}
