#include "check/coverage.h"

#include "os/path.h"

static bool is_under_any(const string_list *scope, const char *path)
{
    for (size_t i = 0; i < scope->count; i++)
        if (path_below(scope->items[i], path))
            return true;
    return scope->count == 0;
}

struct table coverage_wanted(struct arena *arena, const struct plan *plan)
{
    const struct snapshot *snapshot = plan->snapshot;
    struct table wanted = {0};
    document_list pending = {0};
    for (size_t i = 0; i < snapshot->documents.count; i++)
        if (is_under_any(&plan->scope, snapshot->documents.items[i]->path))
            PUSH(arena, &pending, snapshot->documents.items[i]);
    while (pending.count > 0) {
        const struct document *document = pending.items[--pending.count];
        if (!table_add_pair(arena, &wanted, document, NULL) || plan->scope.count == 0)
            continue;
        document_list importers = snapshot_importers(snapshot, document->path);
        for (size_t i = 0; i < importers.count; i++)
            PUSH(arena, &pending, importers.items[i]);
        for (size_t i = 0; i < document->outline.defines.count; i++) {
            const char *name = document->outline.defines.items[i];
            document_list users = snapshot_users(snapshot, name);
            for (size_t j = 0; j < users.count; j++)
                if (nearest_definer(snapshot, users.items[j], name) == document)
                    PUSH(arena, &pending, users.items[j]);
        }
    }
    return wanted;
}

/* The documents that one takes its types from directly. */
static document_list suppliers_of(struct arena *arena, const struct snapshot *snapshot,
                                  const struct document *user)
{
    document_list suppliers = {0};
    for (size_t i = 0; i < user->outline.needs.count; i++) {
        struct need need = user->outline.needs.items[i];
        const struct document *definer = nearest_definer(snapshot, user, need.name);
        if (!definer && need.fallback)
            definer = nearest_definer(snapshot, user, need.fallback);
        if (definer)
            PUSH(arena, &suppliers, definer);
    }
    /* A file that only gathers imports stands for all that they bring. */
    for (size_t i = 0; user->outline.defines.count == 0 && i < user->outline.imports.count; i++) {
        const struct document *imported =
            imported_document(snapshot, user, user->outline.imports.items[i]);
        if (imported)
            PUSH(arena, &suppliers, imported);
    }
    return suppliers;
}

static struct table reached_from_jobs(struct arena *arena, const struct plan *plan,
                                      bool only_compared)
{
    struct table reached = {0};
    document_list pending = {0};
    for (size_t i = 0; i < plan->jobs.count; i++)
        if (!only_compared || plan->jobs.items[i].olds.count > 0)
            PUSH(arena, &pending, plan->jobs.items[i].document);
    while (pending.count > 0) {
        document_list suppliers =
            suppliers_of(arena, plan->snapshot, pending.items[--pending.count]);
        for (size_t i = 0; i < suppliers.count; i++)
            if (table_add(arena, &reached, suppliers.items[i]->path))
                PUSH(arena, &pending, suppliers.items[i]);
    }
    return reached;
}

struct table coverage_used(struct arena *arena, const struct plan *plan)
{
    return reached_from_jobs(arena, plan, false);
}

void coverage_mark(struct arena *arena, struct plan *plan)
{
    struct table reached = reached_from_jobs(arena, plan, true);
    for (size_t i = 0; i < plan->jobs.count; i++) {
        struct job *job = &plan->jobs.items[i];
        job->is_covered = job->is_unpaired && table_get(&reached, job->document->path);
    }
}
