/* Says who reads what. */
#include "commands/commands.h"

#include "check/uses.h"

struct query {
    struct arena *arena;
    struct error *error;
    const char *topic, *field; /* either may be NULL */
    struct plan plan;
    use_list uses;
};

static const char *subject_of(const struct use *use)
{
    return use->topic ? use->topic : use->name ? use->name : use->reader->name;
}

static int compare_uses(const void *left, const void *right)
{
    const struct use *one = left;
    const struct use *other = right;
    const int orders[] = {strcmp(subject_of(one), subject_of(other)), one->is_key - other->is_key,
                          strcmp(one->reader->consumer, other->reader->consumer),
                          strcmp(one->reader->name, other->reader->name)};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i] != 0)
            return orders[i];
    return 0;
}

static bool fail_unknown(const struct query *query, const char *what, const char *word,
                         string_list known)
{
    struct arena *arena = query->arena;
    struct suggestion suggestion = {.word = word};
    sort_without_repeats(&known);
    FOR_EACH (const char *candidate, known)
        suggestion_offer(&suggestion, candidate);
    error_set(query->error, "%s `%s`", what, text_clip(arena, word));
    if (suggestion.best)
        return FAIL_HELP(query->error, "did you mean `%s`?", text_clip(arena, suggestion.best));
    return known.count > 0 &&
           FAIL_HELP(query->error, "there are %s", text_enumerate(arena, &known));
}

/* The last parts of a path will do, unless they are a whole path too. */
static bool keep_readers_of_field(struct query *query, string_list known)
{
    struct arena *arena = query->arena;
    FOR_EACH_AT (const struct use *use, query->uses)
        APPEND(arena, &known, use->fields);
    bool is_whole = string_list_has(&known, query->field);
    const char *ending = arena_printf(arena, ".%s", query->field);
    struct table meant = {0};
    FOR_EACH (const char *path, known)
        if (is_whole ? text_equal(path, query->field) : text_ends_with(path, ending))
            table_add(arena, &meant, path);
    use_list all = query->uses;
    query->uses = (use_list){0};
    FOR_EACH (struct use use, all) {
        string_list paths = use.fields;
        use.fields = (string_list){0};
        FOR_EACH (const char *path, paths)
            if (table_get(&meant, path))
                PUSH(arena, &use.fields, path);
        if (use.fields.count > 0)
            PUSH(arena, &query->uses, use);
    }
    return meant.count > 0 ||
           fail_unknown(query, arena_printf(arena, "%s has no field", query->topic), query->field,
                        known);
}

/* "Nobody reads it" must never be the answer to a typo, so the writers are consulted too. */
static bool narrow(struct query *query)
{
    string_list topics = {0};
    string_list written = {0};
    bool is_known = query->uses.count > 0;
    FOR_EACH (const struct member *writer, query->plan.writers) {
        bool is_meant =
            text_equal(writer->topic.name, query->topic) || text_equal(writer->name, query->topic);
        is_known |= is_meant;
        if (is_meant)
            add_written_paths(query->arena, writer, &written);
        if (!writer->is_shared && (writer->topic.name || writer->name))
            PUSH(query->arena, &topics, writer->topic.name ? writer->topic.name : writer->name);
    }
    if (!is_known)
        return fail_unknown(query, "no schema has the topic or the full name", query->topic,
                            topics);
    return !query->field || keep_readers_of_field(query, written);
}

static bool answer(struct query *query)
{
    FOR_EACH_AT (const struct subscription *subscription, query->plan.subscriptions) {
        use_list uses = {0};
        if (query->topic && !subscription_is_to(subscription, query->topic))
            continue;
        if (!subscription_uses(query->arena, subscription, &uses, query->error))
            return false;
        FOR_EACH (struct use use, uses)
            if (!query->topic || text_equal(use.topic, query->topic) ||
                text_equal(use.name, query->topic) ||
                text_equal(subscription->member->topic.name, query->topic))
                PUSH(query->arena, &query->uses, use);
    }
    if (query->topic && !narrow(query))
        return false;
    SORT(&query->uses, compare_uses);
    return true;
}

/* A record's path is left out where one of its fields follows. */
static const char *fields_text(struct arena *arena, const string_list *paths)
{
    struct buffer text = {.arena = arena};
    for (size_t i = 0; i < paths->count; i++)
        if (i + 1 == paths->count ||
            !text_starts_with(paths->items[i + 1], arena_printf(arena, "%s.", paths->items[i])))
            buffer_printf(&text, "%s%s", text.length > 0 ? ", " : "", paths->items[i]);
    return text.length > 0 ? buffer_text(&text) : "no field";
}

static void write_uses(struct buffer *out, const struct query *query)
{
    for (size_t i = 0; i < query->uses.count; i++) {
        const struct use *use = &query->uses.items[i];
        if (i == 0 || !text_equal(subject_of(use), subject_of(use - 1)) ||
            use->is_key != use[-1].is_key)
            write_line(out, "%s%s", subject_of(use), use->is_key ? " (key)" : "");
        write_line(out, "  %s reads %s", use->reader->consumer,
                   fields_text(query->arena, &use->fields));
        write_line(out, "    in %s%s", use->reader->name,
                   use->writers.count > 0 ? "" : ", whose writer is not known");
    }
    if (query->uses.count == 0 && query->field)
        write_line(out, "no known consumer reads `%s` of %s", query->field, query->topic);
    else if (query->uses.count == 0)
        write_line(out, "no known consumer reads %s", query->topic ? query->topic : "anything");
}

static void write_uses_json(struct buffer *out, const struct query *query)
{
    string_list consumers = {0};
    FOR_EACH (struct use use, query->uses)
        PUSH(query->arena, &consumers, use.reader->consumer);
    sort_without_repeats(&consumers);
    buffer_puts(out, "{\"version\": 1, \"consumers\": ");
    json_emit(out, json_texts(&consumers), 0);
    buffer_puts(out, ",\n \"readers\": [");
    for (size_t i = 0; i < query->uses.count; i++) {
        const struct use *use = &query->uses.items[i];
        buffer_puts(out, i > 0 ? ",\n  " : "\n  ");
        json_emit(out,
                  json_pack("{so so so? sb so? so so}", "consumer",
                            json_text(use->reader->consumer), "file", json_text(use->reader->name),
                            "topic", json_text(use->topic), "key", use->is_key, "name",
                            json_text(use->name), "writers", json_texts(&use->writers), "fields",
                            json_texts(&use->fields)),
                  0);
    }
    buffer_puts(out, "]}\n");
}

bool run_readers(const struct options *options, struct error *error)
{
    const string_list *operands = &options->operands;
    if (operands->count > 2)
        return FAIL(error, "readers takes at most a TOPIC and a FIELD");
    struct workspace *workspace = open_workspace(options, error);
    if (!workspace)
        return false;
    struct query query = {.arena = options->arena,
                          .error = error,
                          .topic = operands->count > 0 ? operands->items[0] : NULL,
                          .field = operands->count > 1 ? operands->items[1] : NULL};
    bool is_planned = plan_readers(workspace, &query.plan);
    tell_notices(workspace->run);
    if (!is_planned || !answer(&query))
        return false;
    struct buffer out = {.arena = options->arena};
    (options->format->write == write_json ? write_uses_json : write_uses)(&out, &query);
    return print(&out, error);
}
