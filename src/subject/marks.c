#include "subject/marks.h"

#include "subject/series.h"

const char *name_key(struct arena *arena, const char *full_name)
{
    return arena_printf(arena, "name %s", full_name);
}

struct marks marks_of(struct arena *arena, const char *top, const struct document *document)
{
    struct marks marks = {0};
    struct topic_source topic = document_topic(arena, document, NULL);
    if (topic.name && (topic.is_declared || topic.is_key))
        marks.keys[MARK_TOPIC] = arena_printf(arena, "topic %d %s", topic.is_key, topic.name);
    if (document->outline.root_name)
        marks.keys[MARK_NAME] = name_key(arena, document->outline.root_name);
    marks.keys[MARK_SERIES] =
        arena_printf(arena, "series %s", series_place_under(arena, top, document->path).series);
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

bool can_compare_types(const struct document *one, const struct document *other)
{
    if (!one->outline.is_type_set && !other->outline.is_type_set)
        return one->outline.root_name &&
               text_equal(one->outline.root_name, other->outline.root_name);
    struct arena scratch = {0};
    string_list ours = outline_offers(&one->outline);
    string_list theirs = outline_offers(&other->outline);
    struct table names = table_of(&scratch, &ours);
    bool is_shared = false;
    for (size_t i = 0; !is_shared && i < theirs.count; i++)
        is_shared = table_get(&names, theirs.items[i]) != NULL;
    arena_free(&scratch);
    return is_shared;
}

/* The length of a short name without a version at its end, as in "CuentaV2". */
static size_t stem_length(const char *name)
{
    size_t length = strlen(name);
    while (length > 0 && (is_digit(name[length - 1]) || name[length - 1] == '_'))
        length--;
    if (name[length] && length > 0 && is_one_of(name[length - 1], "vV"))
        length--;
    return length > 0 && name[length - 1] == '_' ? length - 1 : length;
}

/* Numbered files need not be versions: a registry's schemas may have been saved under their ids. */
static bool have_other_roots(const struct document *one, const struct document *other)
{
    if (!one->outline.root_name || !other->outline.root_name)
        return false;
    const char *first = text_after_last(one->outline.root_name, '.');
    const char *second = text_after_last(other->outline.root_name, '.');
    return stem_length(first) != stem_length(second) ||
           strncmp(first, second, stem_length(first)) != 0;
}

bool may_be_versions(struct arena *arena, const struct document *one, const struct document *other)
{
    return !have_other_roots(one, other) && !are_other_topics(arena, one, other);
}
