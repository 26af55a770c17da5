#include "check/retired.h"

#include "check/timeline.h"
#include "subject/marks.h"
#include "subject/series.h"
#include "subject/twins.h"

struct deletion {
    const struct document *document; /* its last version */
    const struct commit *commit;     /* NULL if it is the change under check that deletes it */
};

typedef VECTOR(struct deletion) deletion_list;

static void add_deletion(struct retired *retired, struct deletion deletion)
{
    struct arena *arena = retired->planner->run->arena;
    struct marks marks = marks_of(arena, retired->planner->before.top, deletion.document);
    for (size_t i = 0; i < MARK_COUNT; i++) {
        if (!marks.keys[i])
            continue;
        deletion_list *deletions =
            TABLE_ENSURE(arena, &retired->by_mark, marks.keys[i], deletion_list);
        PUSH(arena, deletions, deletion);
    }
}

/* A file whose very bytes the commit adds elsewhere has moved, and need not be read. */
static file_list deleted_by(const struct planner *planner, const struct commit *commit)
{
    struct arena *arena = planner->run->arena;
    const file_change_list *changes = &commit->changes;
    struct table added = {0};
    file_list deleted = {0};
    for (size_t i = 0; i < changes->count; i++)
        if (!changes->items[i].before)
            table_add(arena, &added, changes->items[i].after->object);
    for (size_t i = 0; i < changes->count; i++) {
        const struct file *file = changes->items[i].before;
        if (!changes->items[i].after && file->kind == FILE_REGULAR &&
            !table_get(&added, file->object) && !origin_find(planner->sides.before, file->path))
            PUSH(arena, &deleted, file);
    }
    return deleted;
}

static bool index_deletions(struct retired *retired)
{
    struct planner *planner = retired->planner;
    struct arena *arena = planner->run->arena;
    file_list files = {0};
    VECTOR(const struct commit *) commits = {0};
    for (size_t i = 0; i < retired->commits->count; i++) {
        file_list deleted = deleted_by(planner, &retired->commits->items[i]);
        for (size_t j = 0; j < deleted.count; j++) {
            PUSH(arena, &files, deleted.items[j]);
            PUSH(arena, &commits, &retired->commits->items[i]);
        }
    }
    document_list documents = {0};
    if (!documents_load(planner->old_workspace, &files, &documents, planner->error))
        return false;
    for (size_t i = 0; i < planner->plan->jobs.count; i++)
        if (planner->plan->jobs.items[i].kind == JOB_DELETED)
            add_deletion(retired, (struct deletion){planner->plan->jobs.items[i].document, NULL});
    for (size_t i = 0; i < commits.count; i++)
        add_deletion(retired, (struct deletion){documents.items[i], commits.items[i]});
    retired->is_indexed = true;
    return true;
}

static bool find_if_moved(struct retired *retired, struct deletion deletion, bool *has_moved)
{
    struct arena *arena = retired->planner->run->arena;
    *has_moved = false;
    if (!deletion.commit)
        return true;
    bool is_known = table_get_pair(&retired->moves, deletion.commit, NULL) != NULL;
    struct table *moves =
        TABLE_ENSURE_PAIR(arena, &retired->moves, deletion.commit, NULL, struct table);
    if (!is_known && !moves_find(retired->planner, &deletion.commit->changes, moves))
        return false;
    *has_moved = table_get(moves, deletion.document->path) != NULL;
    return true;
}

/* Appends those of the deletions that the document can continue. */
static bool list_candidates(struct retired *retired, const deletion_list *deletions,
                            const struct document *document, struct arena *scratch,
                            document_list *candidates)
{
    for (size_t i = 0; deletions && i < deletions->count; i++) {
        bool has_moved;
        if (are_other_topics(scratch, deletions->items[i].document, document))
            continue;
        if (!find_if_moved(retired, deletions->items[i], &has_moved))
            return false;
        if (!has_moved)
            PUSH(scratch, candidates, deletions->items[i].document);
    }
    return true;
}

/* Of several twins the nearest counts, together with the other numbers of its series. */
static void add_nearest(const struct planner *planner, struct arena *scratch,
                        const document_list *candidates, const struct document *document,
                        string_list *paths)
{
    const struct document *nearest = nearest_to(document->path, candidates);
    if (!nearest)
        return;
    const char *series = series_place_under(scratch, planner->before.top, nearest->path).series;
    for (size_t i = 0; i < candidates->count; i++)
        if (text_equal(
                series_place_under(scratch, planner->before.top, candidates->items[i]->path).series,
                series))
            PUSH(planner->run->arena, paths, candidates->items[i]->path);
}

bool retired_find(struct retired *retired, const struct document *document, string_list *paths)
{
    if (!retired->is_indexed && !index_deletions(retired))
        return false;
    struct arena scratch = {0};
    struct marks marks = marks_of(&scratch, retired->planner->before.top, document);
    document_list candidates = {0};
    bool done = true;
    for (size_t i = 0; done && candidates.count == 0 && i < MARK_COUNT; i++)
        done =
            !marks.keys[i] || list_candidates(retired, table_get(&retired->by_mark, marks.keys[i]),
                                              document, &scratch, &candidates);
    add_nearest(retired->planner, &scratch, &candidates, document, paths);
    arena_free(&scratch);
    return done;
}

static void index_series(struct retired *retired)
{
    const struct planner *planner = retired->planner;
    struct arena *arena = planner->run->arena;
    for (size_t i = 0; i < retired->commits->count; i++) {
        file_list deleted = deleted_by(planner, &retired->commits->items[i]);
        for (size_t j = 0; j < deleted.count; j++) {
            const char *path = deleted.items[j]->path;
            string_list *paths = TABLE_ENSURE(
                arena, &retired->by_series,
                series_place_under(arena, planner->before.top, path).series, string_list);
            PUSH(arena, paths, path);
        }
    }
    retired->knows_series = true;
}

string_list retired_siblings(struct retired *retired, const char *path)
{
    const struct planner *planner = retired->planner;
    if (!retired->knows_series)
        index_series(retired);
    const string_list *paths =
        table_get(&retired->by_series,
                  series_place_under(planner->run->arena, planner->before.top, path).series);
    return paths ? *paths : (string_list){0};
}
