/* Which writers a reader is held to, and which schemas a change has made readers. */
#include "subject/subject.h"

static void enter(struct arena *arena, struct table *index, const char *key, struct member *writer)
{
    member_list *alike = key ? TABLE_ENSURE(arena, index, key, member_list) : NULL;
    if (alike)
        PUSH(arena, alike, writer);
}

/* Parsing every schema would take long, and few have an alias. */
static string_list names_of(struct arena *arena, const struct member *member)
{
    string_list names = {0};
    if (member->version.document->outline.has_aliases)
        names = member_aliases(arena, member, version_keep(member->version));
    if (member->name)
        PUSH(arena, &names, member->name);
    return names;
}

void writers_add(struct arena *arena, struct writers *writers, struct member *writer,
                 const char *former_name)
{
    string_list names = names_of(arena, writer);
    enter(arena, &writers->by_topic, writer->topic.name, writer);
    FOR_EACH (const char *name, names)
        enter(arena, &writers->by_name, name, writer);
    if (!text_equal(former_name, writer->name))
        enter(arena, &writers->by_name, former_name, writer);
}

bool is_whole_topic(const struct member *member)
{
    return member->has_declared_topic &&
           member->version.document->policy->config->subject_naming == SUBJECT_BY_TOPIC;
}

/* The ways in which a writer can suit a reader, the best first. */
enum affinity {
    SAME_SUBJECT,
    SAME_NAME,     /* and one of the two has no topic */
    SAME_TOPIC,    /* the reader is all of a topic that has a subject for each record */
    NAMESAKE_PART, /* a shared type, or an event in a topic's union */
    NAMESAKE,      /* and the reader's other topic is only a guess */
    NO_AFFINITY,
};

static enum affinity affinity_of(const struct member *reader, const struct member *writer,
                                 bool is_namesake)
{
    if (writer->is_shared)
        return is_namesake && !reader->has_declared_topic ? NAMESAKE_PART : NO_AFFINITY;
    if (are_other_topics(reader, writer))
        return is_namesake && !reader->has_declared_topic ? NAMESAKE : NO_AFFINITY;
    if (!reader->topic.name || !writer->topic.name)
        return is_namesake ? SAME_NAME : NO_AFFINITY;
    if (is_namesake || (is_whole_topic(writer) && (is_whole_topic(reader) || writer->name)))
        return SAME_SUBJECT;
    return is_whole_topic(reader) ? SAME_TOPIC : NO_AFFINITY;
}

member_list writers_of(struct arena *arena, const struct writers *writers,
                       const struct member *reader)
{
    if (writers->by_topic.count + writers->by_name.count == 0)
        return (member_list){0};
    string_list names = names_of(arena, reader);
    const char *topic = reader->topic.name;
    member_list found = {0};
    enum affinity best = NO_AFFINITY;
    for (size_t i = !topic; i <= names.count && best != SAME_SUBJECT; i++) {
        const member_list *candidates = i == 0 ? table_get(&writers->by_topic, topic)
                                               : table_get(&writers->by_name, names.items[i - 1]);
        for (size_t j = 0; candidates && j < candidates->count; j++) {
            struct member *writer = candidates->items[j];
            enum affinity affinity = affinity_of(
                reader, writer, i > 0 || (writer->name && string_list_has(&names, writer->name)));
            if (affinity < best)
                found.count = 0;
            best = affinity < best ? affinity : best;
            if (affinity == best && affinity != NO_AFFINITY)
                PUSH(arena, &found, writer);
        }
    }
    return found;
}

struct roots roots_to_read(const struct member *writer, const struct member *reader)
{
    const struct document *written = writer->version.document;
    struct arena scratch = {0};
    bool are_unions = written->outline.is_list && reader->version.document->outline.is_list &&
                      !reader->topic.name && document_topic(&scratch, written, NULL).is_declared;
    arena_free(&scratch);
    if (are_unions)
        return (struct roots){0};
    bool is_by_topic = reader->topic.name && !are_other_topics(reader, writer);
    return (struct roots){is_by_topic && is_whole_topic(writer) ? NULL : writer->name,
                          is_whole_topic(reader) ? NULL : reader->name};
}

void place_declared_reader(struct arena *arena, struct state after, const struct document *reader,
                           member_list olds)
{
    FOR_EACH (struct member *old, olds) {
        old->heir = NEW(arena, struct member);
        *old->heir = (struct member){.version = {after.snapshot, reader}, .name = old->name};
        old->is_placed = true;
        old->ends = false;
    }
}

static const char *text_key(struct arena *arena, const struct document *document)
{
    return text_replace(arena, document->text.data, "\r", "");
}

void place_moved_readers(struct arena *arena, struct state before, struct state after,
                         member_list olds)
{
    struct table ending = {0};
    FOR_EACH (struct member *member, olds) {
        const struct document *old = member->version.document;
        if (member->ends && !state_counterpart(arena, before, old, after)) {
            member_list *alike = TABLE_ENSURE(arena, &ending, text_key(arena, old), member_list);
            PUSH(arena, alike, member);
        }
    }
    for (size_t i = 0; ending.count > 0 && i < after.snapshot->documents.count; i++) {
        const struct document *reader = after.snapshot->documents.items[i];
        const member_list *alike =
            is_reader(reader) && !state_counterpart(arena, after, reader, before)
                ? table_get(&ending, text_key(arena, reader))
                : NULL;
        if (alike && is_same_text(alike->items[0]->version.document->text, reader->text))
            place_declared_reader(arena, after, reader, *alike);
    }
}
