/* The types that are not just one topic's, and who uses each. */
#include "commands/docs/catalogue.h"

struct collector {
    struct arena *arena;
    struct environment *environment;
    struct table by_definition; /* the shared types, by name and digest */
};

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

/* Copies that agree are one shared type. */
static struct shared_type *share(struct collector *collector, const struct type *type)
{
    struct arena *arena = collector->arena;
    void **slot = table_slot(arena, &collector->environment->shared_by_key, key_of(arena, type));
    if (*slot)
        return *slot;
    const char *definition = arena_printf(arena, "%s %s", type->name.full,
                                          fingerprint_text(arena, definition_digest(type)));
    struct shared_type *shared =
        TABLE_ENSURE(arena, &collector->by_definition, definition, struct shared_type);
    if (shared->type) {
        shared->copies++;
    } else {
        shared->type = type;
        PUSH(arena, &collector->environment->shared, shared);
    }
    *slot = shared;
    return shared;
}

/* A file without a topic shares all that it defines, which might otherwise appear nowhere. */
static void share_own_types(struct collector *collector, const struct schema *schema)
{
    FOR_EACH (const struct type *type, schema->named)
        if (table_get(&schema->by_name, type->name.full) == type)
            share(collector, type);
}

static void share_entry(struct collector *collector, const struct entry *entry)
{
    share_own_types(collector, entry->schema);
    if (entry->dormant_topic && entry->schema->root->definition)
        share(collector, entry->schema->root)->dormant_topic = entry->dormant_topic;
}

/* A library is not examined, so a flawed one shows only through the schemas that use it. */
static void share_libraries(struct collector *collector)
{
    const struct snapshot *snapshot = collector->environment->side.snapshot;
    FOR_EACH (const struct document *document, snapshot->documents) {
        struct version version = {snapshot, document};
        struct error unused;
        const struct schema *schema =
            version.document->is_library ? version_load(collector->arena, version, &unused) : NULL;
        if (schema && schema->source->problems.count == 0)
            share_own_types(collector, schema);
    }
}

/* A type that is shared already has had its own parts shared, so a chain of files is walked once.
 */
static void share_imports(struct collector *collector, const struct schema *schema)
{
    struct arena scratch = {0};
    FOR_EACH (struct type *type, schema->foreign) {
        const struct type *target = type->target;
        if (!target || shared_type_find(&scratch, collector->environment, target))
            continue;
        type_list types = reachable_types(&scratch, target);
        for (size_t j = 0; j < types.count; j++)
            if (types.items[j]->schema != schema)
                share(collector, types.items[j]);
    }
    arena_free(&scratch);
}

/* A type, and the topic whose own file defines it. */
struct copy {
    const struct topic *topic;
    const struct type *type;
};

typedef VECTOR(struct copy) copy_list;

static void add_copies(struct arena *arena, copy_list *copies, const struct topic *topic, size_t at)
{
    const entry_list *entries = &topic->listings[at].entries;
    FOR_EACH (const struct entry *entry, *entries)
        for (size_t j = 0; entry->is_usable && j < entry->schema->named.count; j++)
            PUSH(arena, copies, (struct copy){topic, entry->schema->named.items[j]});
}

/* A registry holds each schema whole, so there a shared type is a name that several topics define.
 */
static void share_copies(struct collector *collector, const topic_list *topics, size_t at)
{
    struct arena scratch = {0};
    copy_list copies = {0};
    FOR_EACH (struct topic *topic, *topics)
        add_copies(&scratch, &copies, topic, at);
    struct table shared_names = {0};
    FOR_EACH (struct shared_type *shared_type, collector->environment->shared)
        table_add(&scratch, &shared_names, shared_type->type->name.full);
    struct table firsts = {0};
    FOR_EACH_AT (struct copy *copy, copies) {
        const char *name = copy->type->name.full;
        const struct copy *first = table_get(&firsts, name);
        if (!first)
            *table_slot(&scratch, &firsts, name) = copy;
        else if (first->topic != copy->topic)
            table_add(&scratch, &shared_names, name);
    }
    FOR_EACH_AT (const struct copy *copy, copies)
        if (table_get(&shared_names, copy->type->name.full))
            share(collector, copy->type);
    arena_free(&scratch);
}

static void note_uses(struct collector *collector, const struct entry *entry, struct user user)
{
    struct arena scratch = {0};
    type_list types = reachable_types(&scratch, entry->is_part ? entry->root : entry->schema->root);
    FOR_EACH (const struct type *type, types) {
        struct shared_type *shared =
            table_get(&collector->environment->shared_by_key, key_of(&scratch, type));
        if (!shared || (!entry->topic && type->schema == entry->schema))
            continue;
        if (shared->users.count == 0 ||
            shared->users.items[shared->users.count - 1].name != user.name)
            PUSH(collector->arena, &shared->users, user);
        string_list *tenants = &shared->users.items[shared->users.count - 1].tenants;
        if (user.is_listed && entry->tenant && !string_list_has(tenants, entry->tenant))
            PUSH(collector->arena, tenants, entry->tenant);
    }
    arena_free(&scratch);
}

static void note_unlisted_uses(struct collector *collector, const struct entry *entry,
                               const char *name)
{
    const char *link = arena_printf(collector->arena, "unlisted.html#%s", entry->anchor);
    if (entry->schema && entry->schema->root)
        note_uses(collector, entry, (struct user){.name = name, .link = link});
}

static void note_topic_uses(struct collector *collector, const struct topic *topic, size_t at)
{
    const struct listing *listing = &topic->listings[at];
    size_t tenant_count = listing_tenants(collector->arena, listing).count;
    FOR_EACH (struct entry *entry, listing->entries)
        if (entry_is_listed(entry))
            note_uses(collector, entry,
                      (struct user){.name = topic->name,
                                    .link = listing->page,
                                    .is_listed = true,
                                    .tenant_count = tenant_count});
    FOR_EACH (struct entry *entry, listing->entries)
        if (!entry_is_listed(entry))
            note_unlisted_uses(collector, entry, topic->name);
}

static int compare_shared(const void *left, const void *right)
{
    const struct type *one = (*(struct shared_type *const *)left)->type;
    const struct type *other = (*(struct shared_type *const *)right)->type;
    int order = strcmp(one->name.full, other->name.full);
    return order != 0 ? order : strcmp(one->schema->source->path, other->schema->source->path);
}

/* Two files may define one name differently. */
static void give_labels(struct arena *arena, struct environment *environment)
{
    const char *previous = NULL;
    for (size_t i = 0; i < environment->shared.count; i++) {
        struct shared_type *shared = environment->shared.items[i];
        const char *name = shared->type->name.full;
        shared->label = text_equal(name, previous) ? arena_printf(arena, "%s-%zu", name, i) : name;
        if (!text_equal(name, previous))
            *table_slot(arena, &environment->shared_by_name, name) = shared;
        previous = name;
    }
}

void shared_types_collect(struct catalogue *catalogue, size_t at)
{
    struct environment *environment = catalogue->environments.items[at];
    struct collector collector = {.arena = catalogue->arena, .environment = environment};
    const entry_list *all = &environment->entries;
    FOR_EACH (struct entry *entry, *all)
        if (entry->is_usable && !entry->topic)
            share_entry(&collector, entry);
    share_libraries(&collector);
    FOR_EACH (struct entry *entry, *all)
        if (entry->is_usable)
            share_imports(&collector, entry->schema);
    share_copies(&collector, &catalogue->topics, at);
    SORT(&environment->shared, compare_shared);
    give_labels(catalogue->arena, environment);

    FOR_EACH (struct topic *topic, catalogue->topics)
        note_topic_uses(&collector, topic, at);
    FOR_EACH (struct entry *entry, *all)
        if (!entry->topic && entry->events.count > 0)
            note_unlisted_uses(&collector, entry, entry->file->name);
}
