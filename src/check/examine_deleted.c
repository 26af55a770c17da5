/* The types that a set had and no longer has. */
#include "check/examiner.h"

#include "subject/marks.h"

static bool was_event(struct arena *arena, struct version old, const struct type *type)
{
    type_list records = unused_records(arena, type->schema);
    for (size_t i = 0; i < records.count; i++)
        if (records.items[i] == type)
            return snapshot_users(old.snapshot, type->name.full).count == 0;
    return false;
}

/* A file that already had a type of that name, such as another environment's, has not gained it.
 * An event has no users to compare it, so it must stand on its own there, and keep its topic. */
static bool has_moved(const struct examiner *examiner, const struct job *job, struct version old,
                      const struct type *type)
{
    struct arena *scratch = examiner->reporter.scratch;
    const struct plan *plan = examiner->plan;
    const char *name = type->name.full;
    const struct document *home =
        plan->is_adopting ? nearest_definer(plan->snapshot, job->document, name) : NULL;
    const struct document *before = home ? snapshot_find(old.snapshot, home->path) : NULL;
    if (!home || (before && string_list_has(&before->outline.defines, name)))
        return false;
    string_list offered = outline_offers(&home->outline);
    return (string_list_has(&offered, name) && !are_other_topics(scratch, old.document, home)) ||
           !was_event(scratch, old, type);
}

/* A type that has moved to another file is compared there. The rest of the file that it came from
 * is accounted for at that file's own path. */
void examine_deleted_types(struct examiner *examiner, const struct job *job, struct version version,
                           const struct comparison *comparison)
{
    const struct plan *plan = examiner->plan;
    const struct document *twin =
        snapshot_find(plan->snapshot, comparison->old_schema->source->path);
    if (plan->is_adopting && twin && twin != job->document)
        return;
    struct table renamed = {0};
    for (size_t i = 0; comparison->roots.gone.count > 0 && i < comparison->changes.count; i++)
        if (comparison->changes.items[i]->kind == CHANGE_NAME)
            table_add_pair(comparison->arena, &renamed, comparison->changes.items[i]->old_type,
                           NULL);
    for (size_t i = 0; i < comparison->roots.gone.count; i++) {
        struct old_version old = {.schema = comparison->old_schema,
                                  .is_deleted = true,
                                  .deleted_type = comparison->roots.gone.items[i],
                                  .successor = comparison->new_schema};
        if (!has_moved(examiner, job, version, old.deleted_type) &&
            !table_get_pair(&renamed, old.deleted_type, NULL))
            RUN_RULES(examiner, on_old_version, &old);
    }
}
