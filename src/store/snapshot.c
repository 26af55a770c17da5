/* A set of documents, and which of them define, use and import what. */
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
    bool has_writer;          /* a user that is neither a library nor a reader */
};

/* Each part is filled when it is first asked. */
struct snapshot_index {
    bool has_used_names, has_unused_names; /* most runs ask only about the few that are used */
    struct table by_name;
    document_list broken;

    struct table used;  /* the documents whose types another uses */
    struct table asked; /* the documents and entries for which `used` is settled */

    bool has_idl;
    struct table importers; /* by the imported document's path */
    struct table idl_names;
};

const struct snapshot *snapshot_new(struct arena *arena, document_list documents)
{
    struct snapshot *snapshot = NEW_WITH(
        arena, struct snapshot, .arena = arena, .by_path = table_for(arena, documents.count),
        .index = NEW(arena, struct snapshot_index), .linked = NEW(arena, struct table));
    FOR_EACH (const struct document *document, documents)
        if (!table_claim(arena, &snapshot->by_path, document->path, document))
            PUSH(arena, &snapshot->documents, document);
    return snapshot;
}

const struct snapshot *snapshot_replace(struct arena *arena, const struct snapshot *snapshot,
                                        document_list replacements)
{
    const struct snapshot *preferred = snapshot_new(arena, replacements);
    document_list documents = {0};
    FOR_EACH (const struct document *document, snapshot->documents) {
        const struct document *replacement = snapshot_find(preferred, document->path);
        PUSH(arena, &documents, replacement ? replacement : document);
    }
    return snapshot_new(arena, documents);
}

bool has_readers(const struct snapshot *snapshot)
{
    FOR_EACH (const struct document *document, snapshot->documents)
        if (is_reader(document))
            return true;
    return false;
}

bool has_document_under(const struct snapshot *snapshot, const char *folder)
{
    FOR_EACH (const struct document *document, snapshot->documents)
        if (path_below(folder, document->path))
            return true;
    return false;
}

const struct document *snapshot_find(const struct snapshot *snapshot, const char *path)
{
    return table_get(&snapshot->by_path, path);
}

/* ---- IDL. */

static const struct snapshot_index *idl_index_of(const struct snapshot *snapshot)
{
    struct snapshot_index *index = snapshot->index;
    if (index->has_idl)
        return index;
    index->has_idl = true;
    FOR_EACH (const struct document *document, snapshot->documents) {
        if (document->outline.is_idl && is_writer(document))
            FOR_EACH (const char *name, document->outline.defines)
                table_add(snapshot->arena, &index->idl_names, name);
        FOR_EACH (const char *written, document->outline.imports) {
            const struct document *imported = imported_document(snapshot, document, written);
            if (imported)
                TABLE_PUSH(snapshot->arena, &index->importers, imported->path, document_list,
                           document);
        }
    }
    return index;
}

document_list snapshot_importers(const struct snapshot *snapshot, const char *path)
{
    const document_list *importers = table_get(&idl_index_of(snapshot)->importers, path);
    return importers ? *importers : (document_list){0};
}

bool idl_defines(const struct snapshot *snapshot, const char *full_name)
{
    return table_get(&idl_index_of(snapshot)->idl_names, full_name) != NULL;
}

/* ---- Names. */

static struct name_entry *add_entry(struct arena *arena, struct table *table, const char *key,
                                    const char *name)
{
    struct name_entry *entry = TABLE_ENSURE(arena, table, key, struct name_entry);
    entry->name = name;
    return entry;
}

static void add_user(const struct snapshot *snapshot, const char *name, const struct document *user)
{
    struct arena *arena = snapshot->arena;
    struct name_entry *entry = add_entry(arena, &snapshot->index->by_name, name, name);
    PUSH(arena, &entry->users, user);
    entry->has_writer |= is_writer(user);
    if (is_reader(user)) {
        entry = add_entry(arena, &entry->by_consumer, user->consumer, name);
        PUSH(arena, &entry->users, user);
    }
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
            struct name_entry *entry =
                of_used_names ? table_get(&snapshot->index->by_name, name)
                              : add_entry(snapshot->arena, &snapshot->index->by_name, name, name);
            if (!entry || (entry->users.count > 0) != of_used_names)
                continue;
            if (is_reader(document))
                entry = add_entry(snapshot->arena, &entry->by_consumer, document->consumer, name);
            PUSH(snapshot->arena, &entry->definers, document);
            if (offers(document, name))
                PUSH(snapshot->arena, &entry->offerers, document);
        }
    }
}

static struct snapshot_index *index_of(const struct snapshot *snapshot)
{
    struct snapshot_index *index = snapshot->index;
    if (index->has_used_names)
        return index;
    index->has_used_names = true;
    FOR_EACH (const struct document *document, snapshot->documents) {
        FOR_EACH (struct need need, document->outline.needs) {
            add_user(snapshot, need.name, document);
            if (need.fallback)
                add_user(snapshot, need.fallback, document);
        }
        if (document->outline.is_broken)
            PUSH(snapshot->arena, &index->broken, document);
    }
    add_definers(snapshot, true);
    return index;
}

static struct name_entry *entry_with_definers(const struct snapshot *snapshot,
                                              const char *full_name)
{
    struct snapshot_index *index = index_of(snapshot);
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

document_list snapshot_users(const struct snapshot *snapshot, const char *full_name)
{
    const struct name_entry *entry = table_get(&index_of(snapshot)->by_name, full_name);
    return entry ? entry->users : (document_list){0};
}

bool snapshot_has_users(const struct snapshot *snapshot, const char *full_name)
{
    const struct name_entry *entry = table_get(&index_of(snapshot)->by_name, full_name);
    return entry && entry->has_writer;
}

bool consumer_uses(const struct snapshot *snapshot, const char *consumer, const char *full_name)
{
    const struct name_entry *entry = table_get(&index_of(snapshot)->by_name, full_name);
    const struct name_entry *own = entry ? table_get(&entry->by_consumer, consumer) : NULL;
    return own && own->users.count > 0;
}

/* ---- Which definer a document gets a name from. */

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

/* Whether the user's -I, "typePaths" or "shared" names the definer as a source of types. */
static bool is_named_by(const struct document *user, const struct document *definer)
{
    return is_library_path(user->policy, definer->path) ||
           globs_cover(&user->policy->config->shared, definer->path);
}

static const struct document *best_among(const document_list *definers, const char *name,
                                         const struct document *from, bool must_be_named)
{
    const struct document *best = NULL;
    FOR_EACH (const struct document *definer, *definers)
        if (may_use(from, definer) && (!must_be_named || is_named_by(from, definer)) &&
            (!best || is_better(from->path, name, definer, best)))
            best = definer;
    return best;
}

static bool names_sources(const struct policy *policy)
{
    return policy && (policy->include_paths.count > 0 || policy->config->type_paths.count > 0 ||
                      policy->config->shared.count > 0);
}

static const struct document *nearest_in(const struct snapshot *snapshot, struct name_entry *entry,
                                         const struct document *from)
{
    if (!entry)
        return NULL;
    const struct document *nearest = entry->definers.count > FEW_DEFINERS
                                         ? best_from_above(snapshot->arena, entry, from->path)
                                         : NULL;
    if (!nearest || !may_use(from, nearest))
        nearest = best_among(&entry->definers, entry->name, from, false);
    if (!nearest || entry->definers.count == 1 || !names_sources(from->policy) ||
        is_named_by(from, nearest))
        return nearest;

    /* A named source beats an event's inline copy of the type, which would hide a break in the
     * source. Unless it is only a library, it also beats any other file that is no nearer. */
    const struct document *named = best_among(&entry->offerers, entry->name, from, true);
    if (!named || !offers(nearest, entry->name))
        return named ? named : nearest;
    bool is_as_near =
        path_distance(from->path, named->path).up <= path_distance(from->path, nearest->path).up;
    return is_as_near && !named->is_library ? named : nearest;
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

const struct document *need_definer(const struct snapshot *snapshot, const struct document *from,
                                    struct need need)
{
    const struct document *definer = nearest_definer(snapshot, from, need.name);
    return definer || !need.fallback ? definer : nearest_definer(snapshot, from, need.fallback);
}

/* Marks the document that each writer which uses the name gets it from. */
static void mark_definers(const struct snapshot *snapshot, const char *name)
{
    struct snapshot_index *index = index_of(snapshot);
    const struct name_entry *entry = table_get(&index->by_name, name);
    if (entry && table_add_pair(snapshot->arena, &index->asked, entry, NULL))
        FOR_EACH (const struct document *user, entry->users)
            if (is_writer(user))
                table_add_pair(snapshot->arena, &index->used, nearest_definer(snapshot, user, name),
                               NULL);
}

bool snapshot_is_used(const struct snapshot *snapshot, const struct document *document)
{
    const struct outline *outline = &document->outline;
    if (table_add_pair(snapshot->arena, &snapshot->index->asked, document, NULL))
        FOR_EACH (const char *name, outline->defines)
            mark_definers(snapshot, name);
    /* Another version of a shared type is a shared type too, though nobody links to it. */
    return table_get_pair(&snapshot->index->used, document, NULL) ||
           (outline->root_name && snapshot_has_users(snapshot, outline->root_name));
}

/* ---- Help with a name that nothing defines. */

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
