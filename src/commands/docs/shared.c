/* The types that are not just one topic's, and who uses each. */
#include "commands/docs/catalogue.h"

/* A file may be parsed more than once, so a type's address does not identify it. */
static const char *key_of(struct arena *arena, const struct type *type)
{
    return arena_printf(arena, "%s %s", type->name.full, type->schema->source->path);
}

struct shared_type *shared_type_find(struct arena *scratch, const struct environment *environment,
                                     const struct type *type)
{
    return table_get(&environment->shared_by_place, key_of(scratch, type));
}

/* Copies that agree are one shared type. */
static struct shared_type *share(struct environment *environment, const struct type *type)
{
    struct arena *arena = environment->arena;
    void **slot = table_slot(arena, &environment->shared_by_place, key_of(arena, type));
    if (*slot)
        return *slot;
    const char *definition = arena_printf(arena, "%s %s", type->name.full,
                                          fingerprint_text(arena, definition_digest(type)));
    struct shared_type *shared = *slot =
        TABLE_ENSURE(arena, &environment->shared_by_definition, definition, struct shared_type);
    if (shared->type) {
        shared->copies++;
    } else {
        shared->type = type;
        PUSH(arena, &environment->shared, shared);
        table_add(arena, &environment->shared_names, type->name.full);
    }
    return shared;
}

static void share_own_types(struct environment *environment, const struct schema *schema)
{
    FOR_EACH (const struct type *type, schema->named)
        if (table_get(&schema->by_name, type->name.full) == type)
            share(environment, type);
}

/* A file without a topic shares all that it defines, which might otherwise appear nowhere. A
 * library is not examined, so a flawed one shows only through the schemas that use it. */
static void share_files(struct environment *environment)
{
    FOR_EACH (const struct entry *entry, environment->entries) {
        if (!entry->is_usable || entry->topic)
            continue;
        share_own_types(environment, entry->schema);
        if (entry->dormant_topic && entry->schema->root->definition)
            share(environment, entry->schema->root)->dormant_topic = entry->dormant_topic;
    }
    const struct snapshot *snapshot = environment->side.state.snapshot;
    FOR_EACH (const struct document *document, snapshot->documents) {
        struct version version = {snapshot, document};
        const struct schema *schema =
            document->is_library ? version_load(environment->arena, version) : NULL;
        if (schema && schema->source->problems.count == 0)
            share_own_types(environment, schema);
    }
}

/* What is shared already has had its own parts shared, so a chain of files is walked once. */
static void share_imports(struct environment *environment, const struct schema *schema)
{
    struct arena scratch = {0};
    FOR_EACH (const struct type *reference, schema->foreign) {
        const struct type *target = reference->target;
        if (!target || shared_type_find(&scratch, environment, target))
            continue;
        type_list types = reachable_types(&scratch, target);
        FOR_EACH (const struct type *type, types)
            if (type->schema != schema)
                share(environment, type);
    }
    arena_free(&scratch);
}

/* A registry holds each schema whole, so there a shared type is a name that several topics have. */
static void share_copies(struct environment *environment)
{
    struct arena scratch = {0};
    struct table owners = {0}; /* by full name: the last listing that defines it */
    type_list defined = {0};
    FOR_EACH (struct listing *listing, environment->listings) {
        FOR_EACH (const struct entry *entry, listing->entries) {
            for (size_t i = 0; entry->is_usable && i < entry->schema->named.count; i++) {
                const struct type *type = entry->schema->named.items[i];
                void **owner = table_slot(&scratch, &owners, type->name.full);
                if (*owner && *owner != listing)
                    table_add(environment->arena, &environment->shared_names, type->name.full);
                *owner = listing;
                PUSH(&scratch, &defined, type);
            }
        }
    }
    FOR_EACH (const struct type *type, defined)
        if (table_get(&environment->shared_names, type->name.full))
            share(environment, type);
    arena_free(&scratch);
}

/* The entries of one topic come together, and make one user. */
static void add_user(struct arena *arena, struct shared_type *shared, const struct entry *entry)
{
    size_t count = shared->users.count;
    const struct entry *last = count > 0 ? shared->users.items[count - 1].entry : NULL;
    if (!last || (entry->listing ? last->listing != entry->listing : last != entry))
        PUSH(arena, &shared->users, (struct user){.entry = entry});
    if (!entry_is_listed(entry))
        return;
    struct user *user = &shared->users.items[shared->users.count - 1];
    user->entry = entry;
    if (entry->tenant && !string_list_has(&user->tenants, entry->tenant))
        PUSH(arena, &user->tenants, entry->tenant);
}

static void note_uses(struct arena *arena, const struct entry *entry)
{
    struct arena scratch = {0};
    type_list types = entry_types(&scratch, entry);
    FOR_EACH (const struct type *type, types) {
        struct shared_type *shared = shared_type_find(&scratch, entry->environment, type);
        if (shared && (entry->topic || type->schema != entry->schema))
            add_user(arena, shared, entry);
    }
    arena_free(&scratch);
}

const char *type_label(struct arena *arena, struct table *names, const struct type *type,
                       size_t index)
{
    const char *name = type->name.full;
    return table_add(arena, names, name) ? name : arena_printf(arena, "%s-%zu", name, index);
}

static int compare_shared(const void *left, const void *right)
{
    const struct type *one = (*(struct shared_type *const *)left)->type;
    const struct type *other = (*(struct shared_type *const *)right)->type;
    int order = strcmp(one->name.full, other->name.full);
    return order != 0 ? order : strcmp(one->schema->source->path, other->schema->source->path);
}

void shared_types_collect(struct environment *environment)
{
    struct arena *arena = environment->arena;
    share_files(environment);
    FOR_EACH (const struct entry *entry, environment->entries)
        if (entry->is_usable)
            share_imports(environment, entry->schema);
    share_copies(environment);
    if (environment->shared.count == 0)
        return;
    environment->types_page = arena_printf(arena, "types.%s.html", environment->slug);

    SORT(&environment->shared, compare_shared);
    struct table names = {0};
    for (size_t i = 0; i < environment->shared.count; i++) {
        struct shared_type *shared = environment->shared.items[i];
        shared->label = type_label(arena, &names, shared->type, i);
    }
    FOR_EACH (const struct listing *listing, environment->listings)
        FOR_EACH (const struct entry *entry, listing->entries)
            if (entry->schema)
                note_uses(arena, entry);
    FOR_EACH (const struct entry *entry, environment->entries)
        if (!entry->topic && entry->events.count > 0)
            note_uses(arena, entry);
}
