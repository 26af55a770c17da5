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
    struct table entered;         /* records */
    string_list *paths;
    size_t repeats;
};

/* The records that the walk is inside of. */
struct nesting {
    const struct nesting *outer;
    const struct type *record;
    const char *path;
    size_t depth;
};

static bool may_enter(struct lister *lister, const struct type *record, const struct nesting *at)
{
    for (const struct nesting *outer = at; outer; outer = outer->outer)
        if (outer->record == record)
            return false;
    if (!table_add_pair(lister->scratch, &lister->entered, record, NULL) &&
        (lister->repeats += record->definition->fields.count) > MOST_REPEATED_PATHS)
        return false;
    return at->depth < DEEPEST_PATH;
}

static void list_paths(struct lister *lister, const struct type *type, const struct nesting *at)
{
    type_list records = held_records(lister->scratch, type);
    FOR_EACH (const struct type *record, records) {
        const field_list *fields = &record->definition->fields;
        bool is_entered = may_enter(lister, record, at);
        for (size_t j = 0; is_entered && j < fields->count; j++) {
            const struct field *field = fields->items[j];
            const struct field *partner = table_get_pair(lister->partners, field, NULL);
            const char *path = arena_printf(lister->arena, "%s%s%s", at->path, *at->path ? "." : "",
                                            (partner ? partner : field)->name);
            if (table_add(lister->scratch, &lister->listed, path))
                PUSH(lister->arena, lister->paths, path);
            list_paths(lister, field->type, &(struct nesting){at, record, path, at->depth + 1});
        }
    }
}

static void add_paths(struct arena *arena, const struct schema *event, const struct table *partners,
                      string_list *paths)
{
    struct arena scratch = {0};
    struct lister lister = {arena, &scratch, partners, table_of(&scratch, paths), .paths = paths};
    list_paths(&lister, event->root, &(struct nesting){.path = ""});
    arena_free(&scratch);
}

bool add_written_paths(struct arena *arena, const struct member *writer, string_list *paths,
                       struct error *error)
{
    const struct schema *schema = version_keep(writer->version, error);
    if (schema)
        add_paths(arena, as_event(arena, schema, writer->name), &(struct table){0}, paths);
    return schema != NULL;
}

/* ---- Readers. */

/* Without the clients, since only the fields matter. */
static bool decode_for_fields(struct arena *arena, const struct subscription *subscription,
                              const struct writer *writer, const struct schema **reader,
                              struct decoding *decoding, struct error *error)
{
    const struct schema *written = version_keep(writer->version, error);
    *reader = written ? version_load(arena, subscription->reader, error) : NULL;
    if (!*reader)
        return false;
    *reader = as_event(arena, *reader, writer->roots.new_name);
    return decode(arena, *reader, as_event(arena, written, writer->roots.old_name), 0, decoding,
                  error);
}

bool subscription_is_to(const struct subscription *subscription, const char *subject)
{
    FOR_EACH_AT (const struct writer *writer, subscription->writers)
        if (text_equal(writer->topic, subject) || text_equal(writer->name, subject))
            return true;
    return text_equal(subscription->member->topic.name, subject) ||
           text_equal(subscription->member->name, subject);
}

static bool add_lone_use(struct arena *arena, const struct subscription *subscription,
                         use_list *uses, struct error *error)
{
    struct use use = {subscription->reader.document, subscription->member->topic.name,
                      subscription->member->name, .is_key = subscription->member->topic.is_key};
    const struct schema *reader = version_load(arena, subscription->reader, error);
    if (!reader)
        return false;
    add_paths(arena, as_event(arena, reader, subscription->member->name), &(struct table){0},
              &use.fields);
    PUSH(arena, uses, use);
    return true;
}

bool subscription_uses(struct arena *arena, const struct subscription *subscription, use_list *uses,
                       struct error *error)
{
    if (subscription->writers.count == 0)
        return add_lone_use(arena, subscription, uses, error);
    struct arena scratch = {0};
    size_t first = uses->count;
    bool done = true;
    for (size_t i = 0; done && i < subscription->writers.count; i++) {
        const struct writer *writer = &subscription->writers.items[i];
        const char *topic = writer->topic ? writer->topic : subscription->member->topic.name;
        bool is_key = writer->is_key || subscription->member->topic.is_key;
        size_t at = first;
        while (at < uses->count &&
               !(text_equal(uses->items[at].topic, topic) && uses->items[at].is_key == is_key))
            at++;
        if (at == uses->count)
            PUSH(arena, uses,
                 (struct use){subscription->reader.document, topic,
                              writer->name ? writer->name : subscription->member->name,
                              .is_key = is_key});
        const struct schema *reader;
        struct decoding decoding;
        PUSH(arena, &uses->items[at].writers, writer->version.document->name);
        done = decode_for_fields(&scratch, subscription, writer, &reader, &decoding, error);
        if (done)
            add_paths(arena, reader, &decoding.partners, &uses->items[at].fields);
        arena_clear(&scratch);
    }
    arena_free(&scratch);
    return done;
}

/* The writer's own copy of a field, which its snapshot keeps; NULL if it does not draw on it. */
static bool find_written(struct arena *arena, const struct writer *writer,
                         const struct field *field, const struct field **written,
                         struct error *error)
{
    const struct document *document = writer->version.document;
    const char *path = field->record->schema->source->path;
    *written = NULL;
    if (!text_equal(document->path, path) &&
        document->outline.needs.count + document->outline.imports.count == 0)
        return true;
    const struct schema *schema = version_keep(writer->version, error);
    schema_list files = schema ? schema_imports(arena, schema) : (schema_list){0};
    if (schema)
        PUSH(arena, &files, schema);
    FOR_EACH (const struct schema *file, files) {
        const struct type *record = text_equal(file->source->path, path)
                                        ? table_get(&file->by_name, field->record->name.full)
                                        : NULL;
        if (record && record->kind == TYPE_RECORD)
            *written = record_field(record, field->name);
    }
    return schema != NULL;
}

bool field_consumers(struct arena *arena, const struct plan *plan, const struct field *field,
                     string_list *consumers, struct error *error)
{
    struct arena scratch = {0};
    bool done = true;
    *consumers = (string_list){0};
    for (size_t i = 0; done && i < plan->subscriptions.count; i++) {
        const struct subscription *subscription = &plan->subscriptions.items[i];
        for (size_t j = 0; done && j < subscription->writers.count; j++) {
            const struct writer *writer = &subscription->writers.items[j];
            const struct field *written = NULL;
            const struct schema *reader;
            struct decoding decoding = {0};
            done = (writer->is_earlier || find_written(&scratch, writer, field, &written, error)) &&
                   (!written ||
                    decode_for_fields(&scratch, subscription, writer, &reader, &decoding, error));
            if (table_get_pair(&decoding.partners, written, NULL))
                PUSH(arena, consumers, subscription->reader.document->consumer);
            arena_clear(&scratch);
        }
    }
    arena_free(&scratch);
    sort_without_repeats(consumers);
    return done;
}

/* ---- All the writers at once. */

static const char *part_key(struct arena *arena, const struct type *type, const struct field *field)
{
    return arena_printf(arena, "%s %s", type_key(type), field ? field->name : "");
}

static void enter_consumer(struct arena *arena, struct table *parts, const char *key,
                           const char *consumer)
{
    string_list *consumers = table_get(parts, key);
    if (!consumers)
        consumers = TABLE_ENSURE(arena, parts, arena_strdup(arena, key), string_list);
    PUSH(arena, consumers, consumer);
}

static bool enter_reader(struct arena *arena, struct arena *scratch, struct table *parts,
                         const struct subscription *subscription, const struct writer *writer,
                         struct error *error)
{
    const char *consumer = subscription->reader.document->consumer;
    const struct schema *reader;
    struct decoding decoding;
    if (!decode_for_fields(scratch, subscription, writer, &reader, &decoding, error))
        return false;
    const struct type *root =
        as_event(scratch, version_keep(writer->version, error), writer->roots.old_name)->root;
    for (size_t i = 0; i < branch_count(root); i++)
        enter_consumer(arena, parts, part_key(scratch, branch_at(root, i), NULL), consumer);
    type_list types = reachable_types(scratch, root);
    FOR_EACH (const struct type *type, types) {
        const field_list *fields = &type->definition->fields;
        FOR_EACH (const struct field *field, *fields)
            if (table_get_pair(&decoding.partners, field, NULL))
                enter_consumer(arena, parts, part_key(scratch, type, field), consumer);
    }
    return true;
}

bool audiences_find(struct arena *arena, const struct plan *plan, struct audiences *audiences,
                    struct error *error)
{
    struct arena scratch = {0};
    bool done = true;
    for (size_t i = 0; done && i < plan->subscriptions.count; i++) {
        const struct subscription *subscription = &plan->subscriptions.items[i];
        for (size_t j = 0; done && j < subscription->writers.count; j++) {
            const struct writer *writer = &subscription->writers.items[j];
            if (writer->version.snapshot != plan->snapshot)
                continue;
            struct table *parts = TABLE_ENSURE_PAIR(arena, &audiences->by_writer,
                                                    writer->version.document, NULL, struct table);
            done = enter_reader(arena, &scratch, parts, subscription, writer, error);
            arena_clear(&scratch);
        }
    }
    arena_free(&scratch);
    return done;
}

void add_audience(struct arena *arena, const struct audiences *audiences,
                  const struct document *writer, const struct type *type, const struct field *field,
                  string_list *consumers)
{
    const struct table *parts = table_get_pair(&audiences->by_writer, writer, NULL);
    const string_list *found = parts ? table_get(parts, part_key(arena, type, field)) : NULL;
    for (size_t i = 0; found && i < found->count; i++)
        PUSH(arena, consumers, found->items[i]);
}
