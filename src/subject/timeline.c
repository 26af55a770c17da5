/* Reads schemas, with the types that they use, as another commit had them. */
#include "subject/subject.h"

#include "os/path.h"
#include "store/git/git.h"

static struct run *run_of(const struct timeline *timeline)
{
    return timeline->baseline.workspace->run;
}

static bool is_regular(const struct file *file)
{
    return file && file->kind == FILE_REGULAR;
}

static bool is_config(const char *path)
{
    return text_equal(path_name(path), CONFIG_NAME);
}

/* The file that git has at that path, if it is not the baseline's. */
static bool find_changed(const struct timeline *timeline, const char *path,
                         const struct file **file)
{
    const struct file_change *change = table_get(&timeline->overlay, path);
    if (!change)
        return false;
    const file_change_list *last = timeline->undone;
    bool is_redone =
        timeline->is_before_undo && change >= last->items && change < last->items + last->count;
    *file = is_redone ? change->after : change->before;
    return true;
}

/* A configuration that was missing or invalid then is taken from the baseline. */
static struct workspace *workspace_of_moment(struct timeline *timeline)
{
    const struct origin *baseline = timeline->baseline.origin;
    struct origin *origin = origin_new(baseline->run, baseline->label, baseline->top);
    FOR_EACH (const struct file *file, timeline->configs) {
        find_changed(timeline, file->path, &file);
        if (is_regular(file))
            origin_add(origin, file);
    }
    return workspace_before(timeline->baseline.workspace, origin);
}

void timeline_undo(struct timeline *timeline, const file_change_list *changes)
{
    struct arena *arena = run_of(timeline)->arena;
    const file_list *released = &timeline->baseline.origin->files;
    bool changes_config = false;
    FOR_EACH_AT (const struct file_change *change, *changes) {
        *table_slot(arena, &timeline->overlay, change->path) = (void *)change;
        file_list *unindexed = change->after ? &timeline->edited : &timeline->deleted;
        if (is_regular(change->before) && is_schema_path(change->path))
            PUSH(arena, unindexed, change->before);
        if (!is_config(change->path))
            continue;
        for (size_t j = 0; !timeline->workspaces[0] && !changes_config && j < released->count; j++)
            if (is_config(released->items[j]->path))
                PUSH(arena, &timeline->configs, released->items[j]);
        if (change->before && !change->after)
            PUSH(arena, &timeline->configs, change->before);
        changes_config = true;
    }
    timeline->undone = changes;
    timeline->workspaces[1] = timeline->workspaces[0];
    if (changes_config)
        timeline->workspaces[0] = workspace_of_moment(timeline);
}

/* `file` stays as it is unless the submodule was at another commit. */
static const struct file *find_in_submodule(struct timeline *timeline, const char *path,
                                            const struct file *file)
{
    const struct file *submodule = submodule_holding(timeline->baseline.origin, path);
    if (!submodule || !find_changed(timeline, submodule->path, &submodule) || !submodule ||
        submodule->kind != FILE_SUBMODULE)
        return file;
    return origin_find(submodule_origin(run_of(timeline), submodule), path);
}

/* The file of the moment in place of the baseline's. Either may be NULL. */
static const struct file *find_file(struct timeline *timeline, const char *path,
                                    const struct file *released)
{
    struct arena *arena = run_of(timeline)->arena;
    const struct file *file = released;
    if (!find_changed(timeline, path, &file) && !origin_find(timeline->baseline.origin, path))
        return find_in_submodule(timeline, path, file);
    if (!file)
        return NULL;
    const char *target = file->kind == FILE_LINK ? link_target(arena, file) : file->target;
    const struct file *real = target ? origin_find(timeline->baseline.origin, target) : NULL;
    if (!target || (!find_changed(timeline, target, &real) && file == released))
        return file;
    void **linked = table_slot_pair(arena, &timeline->documents, real, file);
    if (!*linked && is_regular(real))
        *linked = file_through_link(arena, real, path);
    return *linked;
}

/* An excluded file was never released, and can only have supplied types. */
static const struct document *load(struct timeline *timeline, struct workspace *workspace,
                                   const struct file *file, const struct document *released)
{
    const struct document *loaded = document_load(workspace, file);
    if (!loaded)
        return NULL;
    struct document *document = document_copy(run_of(timeline)->arena, loaded);
    document->is_library =
        (released && released->is_library) || !is_schema_path(file->path) || is_excluded(document);
    return document;
}

const struct document *timeline_document(struct timeline *timeline, const char *path)
{
    const struct document *released = snapshot_find(timeline->baseline.state.snapshot, path);
    const struct file *file = find_file(timeline, path, released ? released->file : NULL);
    struct workspace *workspace = timeline->workspaces[timeline->is_before_undo];
    if (!is_regular(file))
        return NULL;
    if (released && file == released->file &&
        (released->is_library || (!workspace && !is_excluded(released))))
        return released;
    void **slot = table_slot_pair(run_of(timeline)->arena, &timeline->documents, file, workspace);
    if (!*slot)
        *slot = (void *)load(timeline, workspace ? workspace : timeline->baseline.workspace, file,
                             released);
    return *slot;
}

static void note_path(struct arena *arena, struct table *index, const char *name, const char *path)
{
    string_list *paths = name ? TABLE_ENSURE(arena, index, name, string_list) : NULL;
    if (paths && (paths->count == 0 || !text_equal(paths->items[paths->count - 1], path)))
        PUSH(arena, paths, path);
}

static void index_files(struct timeline *timeline, file_list *files)
{
    struct workspace *workspace = timeline->baseline.workspace;
    struct arena *arena = workspace->run->arena;
    documents_read(workspace, files);
    while (files->count > 0 && !has_failed(workspace->run)) {
        const struct document *document = document_of(workspace, files->items[--files->count]);
        FOR_EACH (const char *name, document->outline.defines)
            note_path(arena, &timeline->definers, name, document->path);
        FOR_EACH (struct need need, document->outline.needs) {
            note_path(arena, &timeline->users, need.name, document->path);
            note_path(arena, &timeline->users, need.fallback, document->path);
        }
    }
}

static void index_overlay(struct timeline *timeline)
{
    index_files(timeline, &timeline->deleted);
    index_files(timeline, &timeline->edited);
}

/* ---- The documents that some schemas take types from. */

struct suppliers {
    struct timeline *timeline;
    struct arena *arena;
    document_list documents;
    struct table paths;
};

static void add_supplier(struct suppliers *suppliers, const struct document *document)
{
    if (document && table_add(suppliers->arena, &suppliers->paths, document->path))
        PUSH(suppliers->arena, &suppliers->documents, document);
}

static bool add_if_definer(struct suppliers *suppliers, const char *path, const char *name)
{
    const struct document *document = timeline_document(suppliers->timeline, path);
    bool defines = document && string_list_has(&document->outline.defines, name);
    if (defines)
        add_supplier(suppliers, document);
    return defines;
}

/* A file that has been deleted since may have been nearer than the baseline's definer. */
static void add_nearer_definers(struct suppliers *suppliers, const struct document *user,
                                const struct document *usual, const char *name)
{
    index_files(suppliers->timeline, &suppliers->timeline->deleted);
    const string_list *paths = table_get(&suppliers->timeline->definers, name);
    for (size_t i = 0; paths && i < paths->count; i++)
        if (path_distance(user->path, paths->items[i]).up <
            path_distance(user->path, usual->path).up)
            add_if_definer(suppliers, paths->items[i], name);
}

/* A type is mostly where the baseline has it. Only if it is not are the other files read. */
static void add_definers(struct suppliers *suppliers, const struct document *user, struct need need)
{
    struct timeline *timeline = suppliers->timeline;
    const struct snapshot *baseline = timeline->baseline.state.snapshot;
    const char *const names[] = {need.name, need.fallback};
    bool is_found = false;
    for (size_t i = 0; i < COUNT_OF(names) && names[i] && !is_found; i++) {
        const struct document *usual = nearest_definer(baseline, user, names[i]);
        is_found = usual && add_if_definer(suppliers, usual->path, names[i]);
        if (is_found)
            add_nearer_definers(suppliers, user, usual, names[i]);
    }
    for (size_t i = 0; i < COUNT_OF(names) && names[i] && !is_found; i++) {
        index_overlay(timeline);
        const string_list *paths = table_get(&timeline->definers, names[i]);
        for (size_t j = 0; paths && j < paths->count; j++)
            is_found |= add_if_definer(suppliers, paths->items[j], names[i]);
        /* A series has older numbers, which no commit since need have touched. */
        document_list others = snapshot_definers(baseline, names[i]);
        FOR_EACH (const struct document *other, others)
            is_found |= add_if_definer(suppliers, other->path, names[i]);
    }
    timeline->lacks_type |= !is_found;
}

static void add_suppliers_of(struct suppliers *suppliers, const struct document *user)
{
    FOR_EACH (const char *written, user->outline.imports) {
        string_list places = import_places(suppliers->arena, user, written);
        const struct document *document = NULL;
        for (size_t j = 0; !document && j < places.count; j++)
            document = timeline_document(suppliers->timeline, places.items[j]);
        add_supplier(suppliers, document);
        suppliers->timeline->lacks_type |= !document;
    }
    FOR_EACH_AT (const struct need *need, user->outline.needs)
        add_definers(suppliers, user, *need);
}

static void add_indirect_suppliers(struct suppliers *suppliers)
{
    FOR_EACH (const struct document *document, suppliers->documents)
        add_suppliers_of(suppliers, document);
}

/* The same files give the same snapshot. Each list is known by its start and its last file. */
static const struct snapshot *snapshot_of(struct timeline *timeline, document_list documents)
{
    struct arena *arena = run_of(timeline)->arena;
    void **known = TABLE_ENSURE_PAIR(arena, &timeline->snapshots, timeline, NULL, void *);
    FOR_EACH (const struct document *document, documents)
        known = TABLE_ENSURE_PAIR(arena, &timeline->snapshots, known, document->file, void *);
    if (!*known)
        *known = (void *)snapshot_new(arena, documents);
    return *known;
}

struct version timeline_version(struct timeline *timeline, const char *path)
{
    struct arena scratch = {0};
    struct suppliers suppliers = {.timeline = timeline, .arena = &scratch};
    struct version version = {.document = timeline_document(timeline, path)};
    timeline->lacks_type = false;
    if (version.document)
        add_suppliers_of(&suppliers, version.document);
    add_indirect_suppliers(&suppliers);
    version.snapshot = snapshot_of(timeline, suppliers.documents);
    arena_free(&scratch);
    return has_failed(run_of(timeline)) ? (struct version){version.snapshot, NULL} : version;
}

/* One user of each configuration is enough to tell whether a type is a shared one. */
static void add_some_users(struct suppliers *users, const char *name)
{
    struct timeline *timeline = users->timeline;
    document_list released = snapshot_users(timeline->baseline.state.snapshot, name);
    const string_list *changed = table_get(&timeline->users, name);
    struct table roots = {0};
    for (size_t i = 0; i < released.count + (changed ? changed->count : 0); i++) {
        const char *path =
            i < released.count ? released.items[i]->path : changed->items[i - released.count];
        const struct document *document = timeline_document(timeline, path);
        if (document && is_writer(document) && document_needs(document, name) &&
            table_add(users->arena, &roots, document->policy->root))
            add_supplier(users, document);
    }
}

struct state timeline_state(struct timeline *timeline, struct arena *arena,
                            const string_list *paths)
{
    struct suppliers all = {.timeline = timeline, .arena = arena};
    FOR_EACH (const char *path, *paths)
        add_supplier(&all, timeline_document(timeline, path));
    struct suppliers users = {.timeline = timeline, .arena = arena};
    index_overlay(timeline);
    FOR_EACH (const struct document *document, all.documents)
        FOR_EACH (const char *root, document->outline.roots)
            add_some_users(&users, root);
    size_t count = all.documents.count;
    add_indirect_suppliers(&all);
    for (size_t i = count; i < all.documents.count; i++) {
        struct document *library = document_copy(arena, all.documents.items[i]);
        library->is_library = true;
        all.documents.items[i] = library;
    }
    return (struct state){snapshot_new(arena, all.documents), timeline->baseline.state.top,
                          snapshot_new(arena, users.documents)};
}
