/* Tells where a topic's consumers may meet a schema that theirs was not compared with. */
#include "check/planner.h"

#include "subject/marks.h"

static bool is_touched(const struct job *job)
{
    return job->kind == JOB_TOUCHED && job->olds.count > 0;
}

/* A second file for a released schema may be another environment's copy, so it is not compared with
 * the first. But it may as well be meant to replace it. */
static void notice_second_files(struct planner *planner)
{
    struct arena *arena = planner->run->arena;
    struct table added = {0};
    for (size_t i = 0; i < planner->plan->jobs.count; i++) {
        const struct job *job = &planner->plan->jobs.items[i];
        if (job->kind != JOB_TOUCHED || !job_is_new(job))
            continue;
        struct marks marks = marks_of(arena, planner->after.top, job->document);
        for (enum mark mark = 0; mark < MARK_COUNT; mark++)
            if (marks.keys[mark])
                *table_slot(arena, &added, marks.keys[mark]) = (void *)job->document;
        const struct outline *outline = &job->document->outline;
        for (size_t j = 0; outline->is_type_set && j < outline->defines.count; j++)
            *table_slot(arena, &added, name_key(arena, outline->defines.items[j])) =
                (void *)job->document;
    }
    const document_list *olds = &planner->before.snapshot->documents;
    const char *notice = NULL;
    struct table seconds = {0};
    for (size_t i = 0; added.count > 0 && i < olds->count; i++) {
        const struct document *old = olds->items[i];
        struct marks marks = marks_of(arena, planner->before.top, old);
        for (enum mark mark = 0; !old->is_library && mark < MARK_COUNT; mark++) {
            const struct document *second =
                marks.keys[mark] ? table_get(&added, marks.keys[mark]) : NULL;
            if (second && !is_same_text(second->text, old->text) &&
                !are_other_topics(arena, second, old) &&
                table_add_pair(arena, &seconds, second, NULL) && !notice)
                notice = arena_printf(
                    arena, "%s counts as new, and was not compared with %s, which has the same %s",
                    second->name, run_name(planner->run, old->path), mark_name(mark));
        }
    }
    if (notice)
        run_notice(planner->run, "%s%s", notice, and_others(arena, seconds.count));
}

static struct table declared_topics(struct arena *arena, const struct snapshot *snapshot)
{
    struct table topics = {0};
    for (size_t i = 0; i < snapshot->documents.count; i++) {
        struct topic_source topic = document_topic(arena, snapshot->documents.items[i], NULL);
        if (topic.name && !topic.is_key)
            table_add(arena, &topics, topic.name);
    }
    return topics;
}

/* The schema was compared with its old version, but its old topic's consumers get no more events.
 */
static void notice_abandoned_topics(struct planner *planner)
{
    struct arena *arena = planner->run->arena;
    struct table remaining = {0};
    const char *notice = NULL;
    size_t count = 0;
    for (size_t i = 0; i < planner->plan->jobs.count; i++) {
        const struct job *job = &planner->plan->jobs.items[i];
        const struct document *old = is_touched(job) ? job->olds.items[0].document : NULL;
        if (!old || old->file->registered || !are_other_topics(arena, old, job->document))
            continue;
        struct topic_source topic = document_topic(arena, old, NULL);
        if (remaining.count == 0)
            remaining = declared_topics(arena, planner->after.snapshot);
        if (!topic.is_key && !table_get(&remaining, topic.name) && count++ == 0)
            notice = arena_printf(arena, "%s was the schema of the topic %s, which now has none",
                                  job->document->name, text_clip(arena, topic.name));
    }
    if (notice)
        run_notice(planner->run, "%s%s", notice, and_others(arena, count));
}

/* Adding a type to a set is no break, and nothing tells whether this one will be published. */
static void notice_second_events(struct planner *planner)
{
    struct arena *arena = planner->run->arena;
    const struct document *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < planner->plan->jobs.count; i++) {
        const struct job *job = &planner->plan->jobs.items[i];
        const struct outline *outline = &job->document->outline;
        if (is_touched(job) && outline->is_type_set && !outline->root_name && !outline->is_broken &&
            outline->defines.count > 1 && job->olds.items[0].document->outline.root_name &&
            document_topic(arena, job->document, NULL).is_declared && count++ == 0)
            first = job->document;
    }
    if (first)
        run_notice(planner->run,
                   "%s now has more than one event; if a new one is published to its topic, "
                   "consumers that have not upgraded cannot read it%s",
                   first->name, and_others(arena, count));
}

void add_pairing_notices(struct planner *planner)
{
    notice_second_files(planner);
    notice_abandoned_topics(planner);
    notice_second_events(planner);
}
