#include "check/uses.h"

/* A record that stands at several places has its fields listed at each, up to these limits. */
enum {
    MOST_REPEATED_PATHS = 10000,
    DEEPEST_PATH = 100
};

const struct schema *as_event(struct arena *arena, const struct schema *schema, const char *name)
{
    schema = as_topic_schema(arena, schema_part(arena, schema, name));
    return schema->is_type_set ? as_union_of_events(arena, schema) : schema;
}

/* ---- The paths of a schema's fields. */

struct lister {
    struct arena *arena, *scratch;
    const struct table *partners; /* whose names the fields go by */
    struct table listed;          /* paths */
    struct table is_open; /* for each record that was entered: whether the walk is still inside */
    string_list *paths;
    size_t repeats;
};

static void list_paths(struct lister *lister, const struct type *type, const char *prefix,
                       size_t depth)
{
    type_list records = held_records(lister->scratch, type);
    FOR_EACH (const struct type *record, records) {
        bool is_repeat = table_get_pair(&lister->is_open, record, NULL) != NULL;
        bool *is_open = TABLE_ENSURE_PAIR(lister->scratch, &lister->is_open, record, NULL, bool);
        if (is_repeat && !*is_open)
            lister->repeats += record->definition->fields.count;
        if (*is_open || depth >= DEEPEST_PATH ||
            (is_repeat && lister->repeats > MOST_REPEATED_PATHS))
            continue;
        *is_open = true;
        FOR_EACH (const struct field *field, record->definition->fields) {
            const struct field *partner = table_get_pair(lister->partners, field, NULL);
            const char *path = arena_printf(lister->arena, "%s%s%s", prefix, *prefix ? "." : "",
                                            (partner ? partner : field)->name);
            if (table_add(lister->scratch, &lister->listed, path))
                PUSH(lister->arena, lister->paths, path);
            list_paths(lister, field->type, path, depth + 1);
        }
        *is_open = false;
    }
}

static void add_paths(struct arena *arena, const struct schema *event, const struct table *partners,
                      string_list *paths)
{
    struct arena scratch = {0};
    struct lister lister = {arena, &scratch, partners, table_of(&scratch, paths), .paths = paths};
    list_paths(&lister, event->root, "", 0);
    arena_free(&scratch);
}

void add_written_paths(struct arena *arena, const struct member *writer, string_list *paths)
{
    add_paths(arena, as_event(arena, version_keep(writer->version), writer->name),
              &(struct table){0}, paths);
}

/* ---- Readers. */

/* A reader and one of its writers, as their events. Only the fields matter, and not the clients. */
struct reading {
    const struct schema *reader, *writer;
    struct decoding decoding;
};

static bool read_event(struct arena *arena, const struct subscription *subscription,
                       const struct writer *writer, struct reading *reading, struct error *error)
{
    const struct schema *written = version_keep(writer->version);
    const struct schema *reader = version_load(arena, subscription->reader);
    reading->reader = as_event(arena, reader, writer->roots.new_name);
    reading->writer = as_event(arena, written, writer->roots.old_name);
    return decode(arena, reading->reader, reading->writer, 0, &reading->decoding, error);
}

bool subscription_is_to(const struct subscription *subscription, const char *subject)
{
    FOR_EACH_AT (const struct writer *writer, subscription->writers)
        if (text_equal(writer->topic, subject) || text_equal(writer->name, subject))
            return true;
    return text_equal(subscription->member->topic.name, subject) ||
           text_equal(subscription->member->name, subject);
}

/* The use, from `first` on, that has the same topic as this one, which is added if none has. */
static struct use *same_use(struct arena *arena, use_list *uses, size_t first, struct use use)
{
    for (size_t i = first; i < uses->count; i++)
        if (text_equal(uses->items[i].topic, use.topic) && uses->items[i].is_key == use.is_key)
            return &uses->items[i];
    PUSH(arena, uses, use);
    return &uses->items[uses->count - 1];
}

bool subscription_uses(struct arena *arena, const struct subscription *subscription, use_list *uses,
                       struct error *error)
{
    const struct member *member = subscription->member;
    struct use own = {subscription->reader.document, member->topic.name, member->name,
                      .is_key = member->topic.is_key};
    if (subscription->writers.count == 0) {
        const struct schema *reader = version_load(arena, subscription->reader);
        add_paths(arena, as_event(arena, reader, own.name), &(struct table){0}, &own.fields);
        PUSH(arena, uses, own);
        return true;
    }
    size_t first = uses->count;
    FOR_EACH_AT (const struct writer *writer, subscription->writers) {
        struct use wanted = {own.reader, writer->topic ? writer->topic : own.topic,
                             writer->name ? writer->name : own.name,
                             .is_key = writer->is_key || own.is_key};
        struct use *use = same_use(arena, uses, first, wanted);
        PUSH(arena, &use->writers, writer->version.document->name);
        struct arena scratch = {0};
        struct reading reading;
        bool done = read_event(&scratch, subscription, writer, &reading, error);
        if (done)
            add_paths(arena, reading.reader, &reading.decoding.partners, &use->fields);
        arena_free(&scratch);
        if (!done)
            return false;
    }
    return true;
}

/* ---- Who reads a part of a writer. */

static const char *part_key(struct arena *arena, const char *path, const struct type *type,
                            const struct field *field)
{
    return arena_printf(arena, "%s %s %s", type_key(type), field ? field->name : "", path);
}

/* Enters the reader's consumer for the writer's events, and for the fields that it reads. */
static bool enter_reader(struct arena *arena, struct table *audiences, const char *path,
                         const struct subscription *subscription, const struct writer *writer,
                         struct error *error)
{
    const char *owner = path ? path : writer->version.document->path;
    struct arena scratch = {0};
    struct reading reading;
    string_list keys = {0};
    bool done = read_event(&scratch, subscription, writer, &reading, error);
    const struct type *root = reading.writer->root;
    for (size_t i = 0; i < branch_count(root); i++)
        PUSH(&scratch, &keys, part_key(arena, owner, branch_at(root, i), NULL));
    type_list types = reachable_types(&scratch, root);
    FOR_EACH (const struct type *type, types)
        FOR_EACH (const struct field *field, type->definition->fields)
            if (table_get_pair(&reading.decoding.partners, field, NULL) &&
                (!path || text_equal(type->schema->source->path, path)))
                PUSH(&scratch, &keys, part_key(arena, owner, type, field));
    FOR_EACH (const char *key, keys)
        TABLE_PUSH(arena, audiences, key, string_list, subscription->reader.document->consumer);
    arena_free(&scratch);
    return done;
}

/* Whether the writer is that file or takes types from it.  */
static bool may_draw_on(struct arena *arena, struct version writer, const char *path)
{
    const struct outline *outline = &writer.document->outline;
    if (text_equal(writer.document->path, path))
        return true;
    if (outline->needs.count + outline->imports.count == 0)
        return false;
    schema_list files = schema_imports(arena, version_keep(writer));
    FOR_EACH (const struct schema *file, files)
        if (text_equal(file->source->path, path))
            return true;
    return false;
}

bool audiences_find(struct arena *arena, const struct plan *plan, const char *path,
                    struct table *audiences, struct error *error)
{
    FOR_EACH_AT (const struct subscription *subscription, plan->subscriptions) {
        FOR_EACH_AT (const struct writer *writer, subscription->writers) {
            bool counts = path ? !writer->is_earlier && may_draw_on(arena, writer->version, path)
                               : writer->version.snapshot == plan->snapshot;
            if (counts && !enter_reader(arena, audiences, path, subscription, writer, error))
                return false;
        }
    }
    return true;
}

string_list audience_of(struct arena *arena, const struct table *audiences, const char *path,
                        const struct type *type, const struct field *field)
{
    const string_list *consumers = table_get(audiences, part_key(arena, path, type, field));
    return consumers ? *consumers : (string_list){0};
}
