/* Decides what stands for each of two versions when they are compared. */
#include "check/examiner.h"

/* Whether the old version's subject is named after one of the set's types, and not after a topic.
 */
static bool is_subject_of_member(const struct job *job, const struct document *old)
{
    const char *name = old->outline.root_name;
    const char *subject = old->file->subject;
    return subject && text_equal(text_after_last(subject_without_context(subject), '-'), name) &&
           string_list_has(&job->document->outline.defines, name);
}

/* False for a file that has only handed some of its types to the job's. */
static bool is_same_topic(const struct examiner *examiner, const struct job *job,
                          const struct document *old)
{
    if (old->file->registered)
        return !is_subject_of_member(job, old);
    if (!examiner->plan->is_adopting || text_equal(old->path, job->document->path))
        return true;
    struct topic_source topic = document_topic(examiner->reporter.scratch, old, NULL);
    return text_equal(topic.name, examiner->topic.name) && topic.is_key == examiner->topic.is_key;
}

/* Whether the topic's one event has become a part of several new ones. */
static bool is_wrapped(struct arena *arena, const struct type *was, const struct schema *schema)
{
    was = was ? type_resolve(was) : NULL;
    if (!was || was->kind != TYPE_RECORD || !schema->is_type_set ||
        !table_get(&schema->by_name, was->name.full))
        return false;
    type_list events = unused_records(arena, schema);
    for (size_t i = 0; i < events.count; i++)
        if (text_equal(events.items[i]->name.simple, was->name.simple))
            return false;
    return events.count > 1;
}

/* Sets of types are compared name by name. But if a set is a topic's and has one event, consumers
 * read that event, whatever it is called. */
struct comparison *compare_versions(const struct examiner *examiner, const struct job *job,
                                    const struct document *old_document, const struct schema *old,
                                    const struct schema *schema)
{
    struct arena *scratch = examiner->reporter.scratch;
    struct topic_source topic = examiner->topic;
    bool is_certain = topic.is_declared || topic.is_key;
    if ((old->is_type_set || schema->is_type_set) &&
        (is_certain || (topic.name && examiner->reporter.in_event)) &&
        is_same_topic(examiner, job, old_document)) {
        const struct type *was = sole_root(scratch, old);
        const struct type *is = sole_root(scratch, schema);
        if (is_certain && is_wrapped(scratch, was, schema))
            return compare_schemas(scratch, as_topic_schema(scratch, old),
                                   as_union_of_events(scratch, schema), examiner->error);
        bool is_replaced =
            was && is && type_resolve(was)->definition && type_resolve(is)->definition &&
            !text_equal(type_resolve(was)->name.simple, type_resolve(is)->name.simple);
        old = is_replaced ? as_topic_schema(scratch, old) : old;
        schema = is_replaced || is_certain ? as_topic_schema(scratch, schema) : schema;
    }
    return compare_schemas(scratch, old, schema, examiner->error);
}
