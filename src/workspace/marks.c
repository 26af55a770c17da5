#include "workspace/marks.h"

#include "base/path.h"
#include "base/text.h"
#include "workspace/series.h"

struct marks marks_of(struct arena *arena, const char *top, const struct document *document)
{
    struct marks marks = {0};
    struct topic_source topic = document_topic(arena, document, NULL);
    if (topic.name && (topic.is_declared || topic.is_key))
        marks.keys[MARK_TOPIC] = arena_printf(arena, "topic %d %s", topic.is_key, topic.name);
    if (document->outline.root_name)
        marks.keys[MARK_NAME] = arena_printf(arena, "name %s", document->outline.root_name);
    struct numbering place = series_place(arena, path_relative(arena, top, document->path));
    marks.keys[MARK_SERIES] = arena_printf(arena, "series %s", place.series);
    return marks;
}

const char *mark_name(enum mark mark)
{
    static const char *const names[MARK_COUNT] = {"topic", "name", "series"};
    return names[mark];
}

bool are_other_topics(struct arena *arena, const struct document *one, const struct document *other)
{
    struct topic_source first = document_topic(arena, one, NULL);
    struct topic_source second = document_topic(arena, other, NULL);
    return (first.is_declared || first.is_key) && (second.is_declared || second.is_key) &&
           (first.is_key != second.is_key || !text_equal(first.name, second.name));
}
