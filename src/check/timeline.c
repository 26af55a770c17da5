#include "check/timeline.h"

static const struct file *regular(const struct file *file)
{
    return file && file->kind == FILE_REGULAR ? file : NULL;
}

void timeline_undo(struct timeline *timeline, const file_change_list *changes)
{
    struct arena *arena = timeline->planner->run->arena;
    for (size_t i = 0; i < changes->count; i++) {
        *table_slot(arena, &timeline->overlay, changes->items[i].path) = &changes->items[i];
        if (regular(changes->items[i].before))
            PUSH(arena, &timeline->unindexed, changes->items[i].before);
    }
}

/* A document that the baseline has keeps its role there, as a library or not. */
static bool document_at(struct timeline *timeline, const char *path,
                        const struct document **document)
{
    struct planner *planner = timeline->planner;
    const struct file_change *change = table_get(&timeline->overlay, path);
    *document = change ? NULL : snapshot_find(planner->before.snapshot, path);
    if (!change || !regular(change->before))
        return true;
    *document = document_load(planner->old_workspace, change->before, planner->error);
    return *document != NULL;
}

static bool index_overlay(struct timeline *timeline)
{
    struct planner *planner = timeline->planner;
    struct arena *arena = planner->run->arena;
    if (!documents_read(planner->old_workspace, &timeline->unindexed, planner->error))
        return false;
    while (timeline->unindexed.count > 0) {
        const struct document *document = document_of(
            planner->old_workspace, timeline->unindexed.items[--timeline->unindexed.count]);
        for (size_t i = 0; i < document->outline.defines.count; i++) {
            string_list *paths = TABLE_ENSURE(arena, &timeline->definers,
                                              document->outline.defines.items[i], string_list);
            if (!string_list_has(paths, document->path))
                PUSH(arena, paths, document->path);
        }
    }
    return true;
}

/* The documents that one version draws on, as they are found. */
struct closure {
    struct timeline *timeline;
    document_list documents;
    struct table paths;
};

static bool add_if_definer(struct closure *closure, const char *path, const char *name,
                           bool *is_found)
{
    struct arena *arena = closure->timeline->planner->run->arena;
    const struct document *document;
    if (!document_at(closure->timeline, path, &document))
        return false;
    if (!document || !string_list_has(&document->outline.defines, name))
        return true;
    *is_found = true;
    if (table_add(arena, &closure->paths, path))
        PUSH(arena, &closure->documents, document);
    return true;
}

/* A type is mostly where the baseline has it. Only if it is not are the other files read. */
static bool add_definers(struct closure *closure, const struct document *user, struct need need)
{
    struct timeline *timeline = closure->timeline;
    const char *const names[] = {need.name, need.fallback};
    bool is_found = false;
    for (size_t i = 0; i < COUNT_OF(names) && names[i] && !is_found; i++) {
        const struct document *usual =
            nearest_definer(timeline->planner->before.snapshot, user, names[i]);
        if (usual && !add_if_definer(closure, usual->path, names[i], &is_found))
            return false;
    }
    for (size_t i = 0; i < COUNT_OF(names) && names[i] && !is_found; i++) {
        if (!index_overlay(timeline))
            return false;
        const string_list *paths = table_get(&timeline->definers, names[i]);
        for (size_t j = 0; paths && j < paths->count; j++)
            if (!add_if_definer(closure, paths->items[j], names[i], &is_found))
                return false;
        /* A series has older numbers, which no commit since need have touched. */
        document_list others = snapshot_definers(timeline->planner->before.snapshot, names[i]);
        for (size_t j = 0; j < others.count; j++)
            if (!add_if_definer(closure, others.items[j]->path, names[i], &is_found))
                return false;
    }
    return true;
}

static bool add_import(struct closure *closure, const struct document *user, const char *written)
{
    struct arena *arena = closure->timeline->planner->run->arena;
    string_list places = import_places(arena, user, written);
    const struct document *document = NULL;
    for (size_t i = 0; !document && i < places.count; i++)
        if (!document_at(closure->timeline, places.items[i], &document))
            return false;
    if (document && table_add(arena, &closure->paths, document->path))
        PUSH(arena, &closure->documents, document);
    return true;
}

bool timeline_version(struct timeline *timeline, const char *path, struct version *version)
{
    struct arena *arena = timeline->planner->run->arena;
    const struct document *document;
    *version = (struct version){0};
    if (!document_at(timeline, path, &document))
        return false;
    if (!document || document->outline.is_broken)
        return true;
    struct closure closure = {.timeline = timeline};
    table_add(arena, &closure.paths, path);
    PUSH(arena, &closure.documents, document);
    for (size_t i = 0; i < closure.documents.count; i++) {
        const struct document *user = closure.documents.items[i];
        for (size_t j = 0; j < user->outline.imports.count; j++)
            if (!add_import(&closure, user, user->outline.imports.items[j]))
                return false;
        for (size_t j = 0; j < user->outline.needs.count; j++)
            if (!add_definers(&closure, user, user->outline.needs.items[j]))
                return false;
    }
    *version = (struct version){snapshot_new(arena, closure.documents), document};
    return true;
}

bool moves_find(struct planner *planner, const file_change_list *changes, struct table *moves)
{
    struct arena *arena = planner->run->arena;
    file_list files[2] = {0};
    document_list documents[2] = {0};
    for (size_t i = 0; i < changes->count; i++) {
        struct file_change change = changes->items[i];
        if (!regular(change.before) != !regular(change.after))
            PUSH(arena, &files[!regular(change.before)],
                 regular(change.before) ? change.before : change.after);
    }
    if (files[0].count == 0 || files[1].count == 0)
        return true;
    for (size_t side = 0; side < COUNT_OF(files); side++)
        if (!documents_load(planner->old_workspace, &files[side], &documents[side], planner->error))
            return false;
    struct side before = {snapshot_new(arena, documents[0]), planner->before.top};
    pair_list pairs =
        pair_sides(arena, before, (struct side){snapshot_new(arena, documents[1]), before.top});
    for (size_t i = 0; i < pairs.count; i++) {
        if (pairs.items[i].olds.count == 0 ||
            pairs.items[i].olds.items[0].snapshot != before.snapshot)
            continue;
        const char *from = pairs.items[i].olds.items[0].document->path;
        *table_slot(arena, moves, pairs.items[i].document->path) = (void *)from;
        *table_slot(arena, moves, from) = (void *)pairs.items[i].document->path;
    }
    return true;
}

static void add_departures(struct arena *arena, const struct document *before,
                           const struct document *after, struct table *homes)
{
    struct table kept = after ? table_of(arena, &after->outline.defines) : (struct table){0};
    for (size_t i = 0; i < before->outline.defines.count; i++) {
        const char *name = before->outline.defines.items[i];
        if (table_get(&kept, name))
            continue;
        document_list *documents = TABLE_ENSURE(arena, homes, name, document_list);
        PUSH(arena, documents, before);
    }
}

bool departures_find(struct planner *planner, const file_change_list *changes, struct table *homes)
{
    struct arena *arena = planner->run->arena;
    struct workspace *workspace = planner->old_workspace;
    file_list files = {0};
    for (size_t i = 0; i < changes->count; i++) {
        if (regular(changes->items[i].before))
            PUSH(arena, &files, changes->items[i].before);
        if (regular(changes->items[i].before) && regular(changes->items[i].after))
            PUSH(arena, &files, changes->items[i].after);
    }
    if (!documents_read(workspace, &files, planner->error))
        return false;
    for (size_t i = 0; i < changes->count; i++) {
        struct file_change change = changes->items[i];
        if (regular(change.before))
            add_departures(arena, document_of(workspace, change.before),
                           regular(change.after) ? document_of(workspace, change.after) : NULL,
                           homes);
    }
    return true;
}
