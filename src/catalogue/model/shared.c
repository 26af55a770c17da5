#include "catalogue/model/shared.h"

#include "base/text.h"

/* A file may be parsed more than once, so a type's address does not identify it. */
static const char *key_of(struct arena *arena, const struct type *type)
{
    return arena_printf(arena, "%s %s", type->name.full, type->schema->source->path);
}

const struct shared_type *shared_type_find(struct arena *scratch,
                                           const struct environment *environment,
                                           const struct type *type)
{
    return table_get(&environment->shared_by_key, key_of(scratch, type));
}

static void share(struct arena *arena, struct environment *environment, const struct type *type)
{
    void **slot = table_slot(arena, &environment->shared_by_key, key_of(arena, type));
    if (*slot)
        return;
    struct shared_type *shared = NEW(arena, struct shared_type);
    shared->type = type;
    PUSH(arena, &environment->shared, shared);
    *slot = shared;
}

/* A file without events shares all that it defines, which might otherwise appear nowhere. */
static void share_own_types(struct arena *arena, struct environment *environment,
                            const struct schema *schema)
{
    for (size_t i = 0; i < schema->named.count; i++)
        if (table_get(&schema->by_name, schema->named.items[i]->name.full) ==
            schema->named.items[i])
            share(arena, environment, schema->named.items[i]);
}

/* A type that is shared already has had its own parts shared, so a chain of files is walked once.
 */
static void share_imports(struct arena *arena, struct environment *environment,
                          const struct schema *schema)
{
    struct arena scratch = {0};
    for (size_t i = 0; i < schema->foreign.count; i++) {
        const struct type *target = schema->foreign.items[i]->target;
        if (!target || shared_type_find(&scratch, environment, target))
            continue;
        type_list types = reachable_types(&scratch, target);
        for (size_t j = 0; j < types.count; j++)
            if (types.items[j]->schema != schema)
                share(arena, environment, types.items[j]);
    }
    arena_free(&scratch);
}

static void note_uses(struct arena *arena, struct environment *environment, struct topic *topic,
                      const struct entry *entry)
{
    struct arena scratch = {0};
    type_list types = reachable_types(&scratch, entry->schema->root);
    for (size_t i = 0; i < types.count; i++) {
        struct shared_type *shared =
            table_get(&environment->shared_by_key, key_of(&scratch, types.items[i]));
        if (shared &&
            (shared->users.count == 0 || shared->users.items[shared->users.count - 1] != topic))
            PUSH(arena, &shared->users, topic);
    }
    arena_free(&scratch);
}

static int compare_shared(const void *left, const void *right)
{
    const struct type *one = (*(struct shared_type *const *)left)->type;
    const struct type *other = (*(struct shared_type *const *)right)->type;
    int order = strcmp(one->name.full, other->name.full);
    return order != 0 ? order : strcmp(one->schema->source->path, other->schema->source->path);
}

/* Two files may define one name. */
static void give_anchors(struct arena *arena, struct environment *environment)
{
    const char *previous = NULL;
    for (size_t i = 0; i < environment->shared.count; i++) {
        struct shared_type *shared = environment->shared.items[i];
        const char *name = shared->type->name.full;
        shared->anchor = text_equal(name, previous) ? arena_printf(arena, "type-%s-%zu", name, i)
                                                    : arena_printf(arena, "type-%s", name);
        previous = name;
    }
}

void shared_types_collect(struct catalogue *catalogue, size_t at)
{
    struct arena *arena = catalogue->arena;
    struct environment *environment = catalogue->environments.items[at];
    const entry_list *all = &environment->entries;
    for (size_t i = 0; i < all->count; i++)
        if (entry_is_listed(all->items[i]) && all->items[i]->events.count == 0)
            share_own_types(arena, environment, all->items[i]->schema);
    for (size_t i = 0; i < all->count; i++)
        if (entry_is_listed(all->items[i]))
            share_imports(arena, environment, all->items[i]->schema);
    SORT(&environment->shared, compare_shared);
    give_anchors(arena, environment);

    for (size_t i = 0; i < catalogue->topics.count; i++) {
        struct topic *topic = catalogue->topics.items[i];
        const entry_list *entries = &topic->listings[at].entries;
        for (size_t j = 0; j < entries->count; j++)
            if (entry_is_listed(entries->items[j]))
                note_uses(arena, environment, topic, entries->items[j]);
    }
}
