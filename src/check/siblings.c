/* The other released files of a series, whose events may be in the same topic. */
#include "check/planner.h"

#include "subject/marks.h"
#include "subject/series.h"

struct sibling {
    const struct document *document;
    const char *number;
};

typedef VECTOR(struct sibling) sibling_list;

static int compare_latest_first(const void *left, const void *right)
{
    return compare_numbers(((const struct sibling *)right)->number,
                           ((const struct sibling *)left)->number);
}

static bool wants_siblings(const struct job *job)
{
    return job->kind != JOB_DELETED &&
           (job->wants_past || job->document->policy->transitive_days > 0);
}

/* Under "transitive", the lower numbers are earlier versions like any other. In any case a field's
 * name is taken if another number has it. */
static void add_to_job(struct planner *planner, struct job *job, const sibling_list *siblings)
{
    struct arena *arena = planner->run->arena;
    const char *number = series_place_under(arena, planner->after.top, job->document->path).number;
    bool is_transitive = job->document->policy->transitive_days > 0;
    struct table compared = {0};
    for (size_t i = 0; i < job->olds.count; i++)
        table_add_pair(arena, &compared, job->olds.items[i].document, NULL);
    for (size_t i = 0; i < siblings->count; i++) {
        struct sibling sibling = siblings->items[i];
        struct version version = {planner->before.snapshot, sibling.document};
        int order = compare_numbers(sibling.number, number);
        if (order == 0 || table_get_pair(&compared, sibling.document, NULL) ||
            !may_be_versions(arena, sibling.document, job->document))
            continue;
        if (order < 0 && is_transitive)
            PUSH(arena, &job->olds, version);
        else if (job->wants_past && job->olds.count > 0)
            PUSH(arena, &job->past, version);
    }
}

void add_siblings(struct planner *planner)
{
    struct arena *arena = planner->run->arena;
    struct table by_series = {0};
    struct job *jobs = planner->plan->jobs.items;
    for (size_t i = 0; i < planner->plan->jobs.count; i++)
        if (wants_siblings(&jobs[i]))
            TABLE_ENSURE(
                arena, &by_series,
                series_place_under(arena, planner->after.top, jobs[i].document->path).series,
                sibling_list);
    const document_list *released = &planner->before.snapshot->documents;
    for (size_t i = 0; by_series.count > 0 && i < released->count; i++) {
        const struct document *document = released->items[i];
        struct numbering place = series_place_under(arena, planner->before.top, document->path);
        sibling_list *siblings = table_get(&by_series, place.series);
        if (siblings && !document->is_library)
            PUSH(arena, siblings, (struct sibling){document, place.number});
    }
    struct table sorted = {0};
    for (size_t i = 0; i < planner->plan->jobs.count; i++) {
        if (!wants_siblings(&jobs[i]))
            continue;
        sibling_list *siblings =
            table_get(&by_series,
                      series_place_under(arena, planner->after.top, jobs[i].document->path).series);
        if (table_add_pair(arena, &sorted, siblings, NULL))
            SORT(siblings, compare_latest_first);
        add_to_job(planner, &jobs[i], siblings);
    }
}
