#include "rules/support/support.h"

/* Counts the symbols of the event's eventType that are the word, or all of them if that is NULL.
 * UNKNOWN and its like do not count. */
static size_t count_event_types(const struct event *event, const char *word)
{
    const struct type *type = event_types_of(event->type);
    size_t count = 0;
    for (size_t i = 0; type && i < type->definition->symbols.count; i++) {
        const char *symbol = type->definition->symbols.items[i];
        count += (!word || is_same_word(symbol, word)) && !is_placeholder_symbol(symbol);
    }
    return count;
}

static bool reads_like_event_type(const struct event *event, const char *word)
{
    static const char *const life_cycle[] = {"added",   "created", "updated", "modified",
                                             "changed", "deleted", "removed"};
    for (size_t i = 0; i < COUNT_OF(life_cycle); i++)
        if (is_same_word(word, life_cycle[i]))
            return true;
    return count_event_types(event, word) > 0;
}

static const char *sibling_by_type(const struct event *event, const char *own_ending)
{
    for (size_t i = 0; event->siblings && i < event->siblings->count; i++) {
        const char *ending = text_after_last(event->siblings->items[i], '.');
        if (!text_equal(ending, own_ending) && reads_like_event_type(event, ending))
            return event->siblings->items[i];
    }
    return NULL;
}

bool is_named_after_event_type(const struct event *event)
{
    if (!event->topic || !strchr(event->bases.items[0], '.') || event->type->kind != TYPE_RECORD)
        return false;
    return reads_like_event_type(event, text_after_last(event->bases.items[0], '.'));
}

static void check(struct reporter *reporter, const struct event *event)
{
    if (!is_named_after_event_type(event))
        return;
    const char *base = event->bases.items[0];
    const char *ending = text_after_last(base, '.');
    const char *sibling = sibling_by_type(event, ending);
    if (!sibling && !(count_event_types(event, ending) == 1 && count_event_types(event, NULL) == 1))
        return;

    struct focus focus = about_namespace(reporter, event->type);
    if (sibling)
        report(reporter, focus, "the topics `%s` and `%s` differ only by event type", base,
               sibling);
    else
        report(reporter, focus, "the topic `%s` is named after its only event type", base);
    add_note(reporter, "Kafka keeps no order between topics, so a consumer can see a deletion "
                       "before the addition");
    set_help(reporter,
             "publish all events of the entity to `%.*s`, and tell them apart by `" EVENT_TYPE_FIELD
             "`",
             (int)(ending - 1 - base), base);
}

const struct rule rule_topic_per_event_type = {
    .id = "topic-per-event-type",
    .group = GROUP_TOPIC,
    .severity = SEVERITY_WARNING,
    .summary = "All events of one entity should go to one topic.",
    .explanation = "Kafka keeps order only within a topic, so events that are spread over several "
                   "can overtake each other. This is reported if a topic's last part is its only "
                   "event type, or if two topics differ only in a last part that is an event type "
                   "or a word such as created or deleted.",
    .example = "acua.event.cuenta.added-value.avsc\n"
               "acua.event.cuenta.deleted-value.avsc",
    .remedy = "Use one topic, and tell the events apart by eventType.",
    .on_event = check,
};
