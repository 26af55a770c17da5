#include "store/document.h"

#include "os/path.h"

enum {
    FEW_DEFINERS = 8,
    MOST_NAMES_SEARCHED = 2000,
    MOST_BROKEN_SEARCHED = 20
};

struct name_entry {
    const char *name;
    document_list definers, users;
    document_list offerers;   /* the definers in which it is no inline part of another type */
    struct table best_under;  /* by folder: the best definer in or below it */
    struct table by_consumer; /* an entry for the readers of each, which no other file may use */
    bool has_marked_definers;
};

struct name_index {
    bool is_filled;
    bool has_unused_names; /* most runs ask only about the few names that some document needs */
    struct table by_name;
    struct table
        used; /* the documents whose types another uses, and the names that have such users */
    struct table asked; /* the documents for which `used` is settled */
    document_list broken;
};

struct name_index *name_index_new(struct arena *arena)
{
    return NEW(arena, struct name_index);
}

static struct name_entry *add_name(const struct snapshot *snapshot, const char *name)
{
    struct name_entry *entry =
        TABLE_ENSURE(snapshot->arena, &snapshot->index->by_name, name, struct name_entry);
    entry->name = name;
    return entry;
}

static struct name_entry *entry_for(struct arena *arena, struct name_entry *entry,
                                    const struct document *document)
{
    if (!is_reader(document))
        return entry;
    struct name_entry *own =
        TABLE_ENSURE(arena, &entry->by_consumer, document->consumer, struct name_entry);
    own->name = entry->name;
    return own;
}

static void add_users(const struct snapshot *snapshot, const struct document *document)
{
    FOR_EACH (struct need need, document->outline.needs) {
        const char *const names[] = {need.name, need.fallback};
        for (size_t j = 0; j < COUNT_OF(names) && names[j]; j++) {
            struct name_entry *entry = add_name(snapshot, names[j]);
            struct name_entry *own = entry_for(snapshot->arena, entry, document);
            PUSH(snapshot->arena, &entry->users, document);
            if (own != entry)
                PUSH(snapshot->arena, &own->users, document);
        }
    }
    if (document->outline.is_broken)
        PUSH(snapshot->arena, &snapshot->index->broken, document);
}

static bool offers(const struct document *definer, const char *name)
{
    const struct outline *outline = &definer->outline;
    return outline->is_type_set || !outline->root_name || text_equal(outline->root_name, name);
}

/* Indexes the definers of the names that some document needs or, if `of_used_names` is false, of
 * all other names. */
static void add_definers(const struct snapshot *snapshot, bool of_used_names)
{
    FOR_EACH (const struct document *document, snapshot->documents) {
        FOR_EACH (const char *name, document->outline.defines) {
            struct name_entry *entry = of_used_names ? table_get(&snapshot->index->by_name, name)
                                                     : add_name(snapshot, name);
            if (!entry || (entry->users.count > 0) != of_used_names)
                continue;
            entry = entry_for(snapshot->arena, entry, document);
            PUSH(snapshot->arena, &entry->definers, document);
            if (offers(document, name))
                PUSH(snapshot->arena, &entry->offerers, document);
        }
    }
}

static struct name_index *index_of(const struct snapshot *snapshot)
{
    if (!snapshot->index->is_filled) {
        FOR_EACH (const struct document *document, snapshot->documents)
            add_users(snapshot, document);
        add_definers(snapshot, true);
        snapshot->index->is_filled = true;
    }
    return snapshot->index;
}

document_list snapshot_users(const struct snapshot *snapshot, const char *full_name)
{
    const struct name_entry *entry = table_get(&index_of(snapshot)->by_name, full_name);
    return entry ? entry->users : (document_list){0};
}

bool snapshot_has_users(const struct snapshot *snapshot, const char *full_name)
{
    document_list users = snapshot_users(snapshot, full_name);
    FOR_EACH (const struct document *user, users)
        if (!user->is_library && !is_reader(user))
            return true;
    return false;
}

bool consumer_uses(const struct snapshot *snapshot, const char *consumer, const char *full_name)
{
    const struct name_entry *entry = table_get(&index_of(snapshot)->by_name, full_name);
    const struct name_entry *own = entry ? table_get(&entry->by_consumer, consumer) : NULL;
    return own && own->users.count > 0;
}

/* Among equally near documents: the run's own, then one devoted to the type, then the latest
 * version. */
static bool is_better(const char *from, const char *name, const struct document *one,
                      const struct document *other)
{
    struct path_distance left = path_distance(from, one->path);
    struct path_distance right = path_distance(from, other->path);
    const int orders[] = {
        compare_sizes(left.up, right.up),
        compare_sizes(left.down, right.down),
        one->is_library - other->is_library,
        text_equal(other->outline.root_name, name) - text_equal(one->outline.root_name, name),
        compare_sizes(strlen(other->path), strlen(one->path)),
        strcmp(other->path, one->path),
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i] != 0)
            return orders[i] < 0;
    return false;
}

static bool may_use(const struct document *from, const struct document *definer)
{
    return !text_equal(definer->path, from->path) &&
           (!definer->borrowers || !from->policy ||
            table_get_pair(definer->borrowers, from->policy->config, NULL));
}

static void rank_by_folder(struct arena *arena, struct name_entry *entry)
{
    FOR_EACH (const struct document *definer, entry->definers) {
        for (const char *folder = definer->path; *folder == '/' && folder[1];) {
            folder = path_folder(arena, folder);
            void **best = table_slot(arena, &entry->best_under, folder);
            /* Seen from the root, every definer lies equally far up, so its depth decides. */
            if (!*best || is_better("/", entry->name, definer, *best))
                *best = (void *)definer;
        }
    }
}

/* With thousands of definers, a walk up the folders is quicker than a look at each. */
static const struct document *best_from_above(struct arena *arena, struct name_entry *entry,
                                              const char *path)
{
    if (entry->best_under.count == 0)
        rank_by_folder(arena, entry);
    const struct document *best = NULL;
    while (!best && *path == '/' && path[1]) {
        path = path_folder(arena, path);
        best = table_get(&entry->best_under, path);
    }
    return best;
}

static const struct document *pinned_definer(const struct snapshot *snapshot,
                                             const string_list *pins, const char *full_name)
{
    FOR_EACH (const char *pin, *pins) {
        const struct document *pinned = snapshot_find(snapshot, pin);
        if (string_list_has(&pinned->outline.defines, full_name))
            return pinned;
    }
    return NULL;
}

static struct name_entry *entry_with_definers(const struct snapshot *snapshot,
                                              const char *full_name)
{
    struct name_index *index = index_of(snapshot);
    if (!table_get(&index->by_name, full_name) && !index->has_unused_names) {
        add_definers(snapshot, false);
        index->has_unused_names = true;
    }
    return table_get(&index->by_name, full_name);
}

document_list snapshot_definers(const struct snapshot *snapshot, const char *full_name)
{
    const struct name_entry *entry = entry_with_definers(snapshot, full_name);
    return entry ? entry->definers : (document_list){0};
}

/* Whether the user's -I, "typePaths" or "shared" names the definer as a source of types. */
static bool is_named_by(const struct document *user, const struct document *definer)
{
    const struct policy *policy = user->policy;
    const string_list *const places[] = {&policy->include_paths, &policy->config->type_paths};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        FOR_EACH (const char *place, *places[i])
            if (path_below(place, definer->path))
                return true;
    return globs_cover(&policy->config->shared, definer->path);
}

/* A named source beats an event's inline copy of the type, which would hide a break in the source.
 * Unless it is only a library, it also beats any other file that is no nearer. */
static const struct document *prefer_named(const struct name_entry *entry,
                                           const struct document *from,
                                           const struct document *nearest)
{
    const struct policy *policy = from->policy;
    if (!nearest || !policy || entry->definers.count == 1 ||
        policy->include_paths.count + policy->config->type_paths.count +
                policy->config->shared.count ==
            0 ||
        is_named_by(from, nearest))
        return nearest;
    const struct document *named = NULL;
    FOR_EACH (const struct document *definer, entry->offerers)
        if (may_use(from, definer) && is_named_by(from, definer) &&
            (!named || is_better(from->path, entry->name, definer, named)))
            named = definer;
    if (!named || !offers(nearest, entry->name))
        return named ? named : nearest;
    bool is_as_near =
        path_distance(from->path, named->path).up <= path_distance(from->path, nearest->path).up;
    return is_as_near && !named->is_library ? named : nearest;
}

static const struct document *nearest_in(const struct snapshot *snapshot, struct name_entry *entry,
                                         const struct document *from)
{
    if (!entry)
        return NULL;
    const struct document *nearest = entry->definers.count > FEW_DEFINERS
                                         ? best_from_above(snapshot->arena, entry, from->path)
                                         : NULL;
    if (nearest && may_use(from, nearest))
        return prefer_named(entry, from, nearest);
    nearest = NULL;
    FOR_EACH (const struct document *definer, entry->definers)
        if (may_use(from, definer) &&
            (!nearest || is_better(from->path, entry->name, definer, nearest)))
            nearest = definer;
    return prefer_named(entry, from, nearest);
}

const struct document *nearest_definer(const struct snapshot *snapshot, const struct document *from,
                                       const char *full_name)
{
    if (from->pins)
        return pinned_definer(snapshot, from->pins, full_name);
    struct name_entry *entry = entry_with_definers(snapshot, full_name);
    const struct document *own =
        entry && is_reader(from)
            ? nearest_in(snapshot, table_get(&entry->by_consumer, from->consumer), from)
            : NULL;
    return own ? own : nearest_in(snapshot, entry, from);
}

/* Marks the document that each user of the name gets it from. Tells whether it has any user. */
static bool mark_definers(const struct snapshot *snapshot, const char *name)
{
    struct name_index *index = index_of(snapshot);
    struct name_entry *entry = table_get(&index->by_name, name);
    for (size_t i = 0; entry && !entry->has_marked_definers && i < entry->users.count; i++) {
        if (entry->users.items[i]->is_library || is_reader(entry->users.items[i]))
            continue;
        table_add_pair(snapshot->arena, &index->used, entry, NULL);
        table_add_pair(snapshot->arena, &index->used,
                       nearest_definer(snapshot, entry->users.items[i], name), NULL);
    }
    if (entry)
        entry->has_marked_definers = true;
    return entry && table_get_pair(&index->used, entry, NULL);
}

bool snapshot_is_used(const struct snapshot *snapshot, const struct document *document)
{
    const struct outline *outline = &document->outline;
    bool is_first_time = table_add_pair(snapshot->arena, &snapshot->index->asked, document, NULL);
    for (size_t i = 0; is_first_time && i < outline->defines.count; i++)
        mark_definers(snapshot, outline->defines.items[i]);
    /* Another version of a shared type is a shared type too, though nobody links to it. */
    return table_get_pair(&snapshot->index->used, document, NULL) ||
           (outline->root_name && mark_definers(snapshot, outline->root_name));
}

const char *snapshot_suggest(const struct snapshot *snapshot, const char *full_name)
{
    const char *simple = text_after_last(full_name, '.');
    struct suggestion best = {0};
    size_t searched = 0;
    for (size_t i = 0; i < snapshot->documents.count && searched < MOST_NAMES_SEARCHED; i++) {
        const string_list *names = &snapshot->documents.items[i]->outline.defines;
        for (size_t j = 0; j < names->count && searched++ < MOST_NAMES_SEARCHED; j++) {
            const char *name = names->items[j];
            struct suggestion offer = {.word = simple};
            suggestion_offer(&offer, text_after_last(name, '.'));
            if (!offer.best || text_equal(name, full_name))
                continue;
            /* Of names that are equally near, one in the same namespace wins. */
            bool is_neighbour = offer.best - name == simple - full_name &&
                                strncmp(name, full_name, (size_t)(simple - full_name)) == 0;
            size_t distance = (2 * offer.distance) + !is_neighbour;
            if (!best.best || distance < best.distance)
                best = (struct suggestion){.best = name, .distance = distance};
        }
    }
    return best.best;
}

const struct document *snapshot_broken_definer(const struct snapshot *snapshot,
                                               const char *full_name)
{
    const char *simple = text_after_last(full_name, '.');
    const document_list *broken = &index_of(snapshot)->broken;
    for (size_t i = 0; i < broken->count && i < MOST_BROKEN_SEARCHED; i++) {
        const struct document *document = broken->items[i];
        if (strstr(path_name(document->path), simple) || strstr(document->text.data, simple))
            return document;
    }
    return NULL;
}
