#include "schema/describe.h"

struct writer {
    struct buffer *out;
    struct table defined;     /* by full name */
    unsigned depth;           /* in levels of JSON */
    const struct table *kept; /* the only fields to write, or NULL */
    struct error *error;      /* or NULL */
    bool has_failed;

    /* Set only when fields are copied. */
    const struct schema *copied;
    type_substituter *substitute;
    const void *context;
};

static void write_type(struct writer *writer, const struct type *type, const char *space);

/* Only the first failure is told. `name` starts the message, unless it is NULL. */
static void fail(struct writer *writer, const struct type *type, const char *name,
                 const char *problem)
{
    if (name)
        problem = arena_printf(writer->out->arena, "`%s` %s", text_clip(writer->out->arena, name),
                               problem);
    if (!writer->has_failed && writer->error)
        source_error(type->schema->source, type->json ? type->json->span : (struct span){0},
                     writer->error, "%s", problem);
    writer->has_failed = true;
}

static void open_level(struct writer *writer, char bracket)
{
    buffer_putc(writer->out, bracket);
    writer->depth++;
}

static void close_level(struct writer *writer, char bracket)
{
    buffer_putc(writer->out, bracket);
    writer->depth--;
}

/* Writes a comma unless the child is the first, and then its key unless that is NULL. */
static void start_child(struct writer *writer, const struct node *key)
{
    struct buffer *out = writer->out;
    if (out->length > 0 && !is_one_of(out->data[out->length - 1], "[{"))
        buffer_puts(out, ", ");
    if (key) {
        node_write(out, key);
        buffer_puts(out, ": ");
    }
}

static bool is_kept(const struct writer *writer, const struct field *field)
{
    return !writer->kept || !field || table_get_pair(writer->kept, field, NULL);
}

/* The first branch that a JSON array or object can be a value of; or NULL. */
static const struct type *container_for(const struct type *type, const struct node *value)
{
    FOR_EACH (const struct type *branch, BRANCHES_OF(type))
        if (value->kind == NODE_ARRAY ? type_is(branch, TYPE_ARRAY)
                                      : type_is(branch, TYPE_MAP) || type_is(branch, TYPE_RECORD))
            return type_resolve(branch);
    return NULL;
}

/* A default loses the members whose fields are left out. */
static void write_trimmed(struct writer *writer, const struct type *type, const struct node *value)
{
    type = type && !value->text ? container_for(type, value) : NULL;
    if (!type) {
        node_write(writer->out, value);
        return;
    }
    open_level(writer, type->kind == TYPE_ARRAY ? '[' : '{');
    FOR_EACH_CHILD (part, value) {
        const struct field *field = type->items ? NULL : record_field(type, part->key->text);
        if (!is_kept(writer, field))
            continue;
        start_child(writer, part->key);
        write_trimmed(writer, field ? field->type : type->items, part);
    }
    close_level(writer, type->kind == TYPE_ARRAY ? ']' : '}');
}

static void write_field(struct writer *writer, const struct field *field)
{
    if (!field->type->json)
        fail(writer, field->record, field->name, "has no type");
    const char *substitute = writer->copied ? writer->substitute(writer->context, field) : NULL;
    start_child(writer, NULL);
    open_level(writer, '{');
    FOR_EACH_MEMBER (member, field->json) {
        if (writer->copied && node_has_key(member, ENVELOPE_ALTERNATIVES))
            continue;
        start_child(writer, member->key);
        if (writer->kept && member == field->default_json)
            write_trimmed(writer, field->type, member);
        else if (!node_has_key(member, "type"))
            node_write(writer->out, member);
        else if (substitute)
            buffer_puts(writer->out, substitute);
        else
            write_type(writer, field->type, field->record->name.space);
    }
    close_level(writer, '}');
}

static void write_member(struct writer *writer, const struct type *type, const struct node *member,
                         const char *space)
{
    start_child(writer, member->key);
    if (type->items && node_has_key(member, type->kind == TYPE_ARRAY ? "items" : "values")) {
        write_type(writer, type->items, space);
    } else if (type->definition && type->kind == TYPE_RECORD && node_has_key(member, "fields")) {
        open_level(writer, '[');
        FOR_EACH (const struct field *field, type->definition->fields)
            if (is_kept(writer, field))
                write_field(writer, field);
        close_level(writer, ']');
    } else if (type->definition && node_has_key(member, "name")) {
        /* The namespace is written only where it differs from the enclosing one. */
        buffer_put_json_string(writer->out, bytes_of(type->name.simple));
        if (!text_equal(type->name.space, space))
            buffer_printf(writer->out, ", \"namespace\": %s",
                          json_quote(writer->out->arena, type->name.space));
    } else {
        node_write(writer->out, member);
    }
}

static void write_reference(struct writer *writer, const struct type *type, const char *space)
{
    /* Avro has no spelling for "in no namespace": it tries the enclosing one first. */
    if (!*type->name.space && *space &&
        table_get(&writer->defined, name_qualify(writer->out->arena, type->name.full, space).full))
        fail(writer, type, type->name.full,
             "has no namespace, so in one file it would be taken for another type of that name");
    bool takes_new_namespace =
        type->schema == writer->copied && text_equal(type->name.space, space);
    buffer_put_json_string(writer->out,
                           bytes_of(takes_new_namespace ? type->name.simple : type->name.full));
}

static void write_type(struct writer *writer, const struct type *type, const char *space)
{
    type = type_resolve(type);
    if (type->kind == TYPE_REFERENCE) {
        fail(writer, type, type->name.full, "is not defined");
    } else if (type->kind == TYPE_INVALID || (type->definition && type->definition->is_damaged)) {
        fail(writer, type, NULL, "this type cannot be read");
    } else if (type->json->text) {
        buffer_put_json_string(writer->out, bytes_of(kind_name(type->kind)));
    } else if (type->definition &&
               ((writer->copied && type->schema != writer->copied) ||
                !table_add(writer->out->arena, &writer->defined, type->name.full))) {
        write_reference(writer, type, space);
    } else if (writer->depth >= MAX_JSON_DEPTH) {
        fail(writer, type, NULL, "in one file, this type would be nested deeper than Avro reads");
    } else if (type->kind == TYPE_UNION) {
        open_level(writer, '[');
        FOR_EACH (const struct type *branch, type->branches) {
            start_child(writer, NULL);
            write_type(writer, branch, space);
        }
        close_level(writer, ']');
    } else {
        open_level(writer, '{');
        FOR_EACH_MEMBER (member, type->json)
            if (!type->definition || !node_has_key(member, "namespace"))
                write_member(writer, type, member, space);
        close_level(writer, '}');
    }
}

bool schema_write_standalone(struct buffer *out, const struct type *root)
{
    struct writer writer = {.out = out};
    write_type(&writer, root, "");
    return !writer.has_failed;
}

bool fields_write_copies(struct buffer *out, const field_list *fields, type_substituter *substitute,
                         const void *context)
{
    struct writer writer = {.out = out, .substitute = substitute, .context = context};
    FOR_EACH (const struct field *field, *fields) {
        writer.copied = field->record->schema;
        write_field(&writer, field);
    }
    return !writer.has_failed;
}

/* ---- The fields of the smallest reader that has some paths. */

enum {
    MOST_WAYS = 100000
};

type_list held_records(struct arena *arena, const struct type *type)
{
    type_list parts = {0};
    type_list records = {0};
    PUSH(arena, &parts, type);
    add_parts(arena, &parts);
    FOR_EACH (const struct type *part, parts)
        if (type_is(part, TYPE_RECORD))
            PUSH(arena, &records, type_resolve(part));
    return records;
}

/* One step of a path, with a way back. In a union, several records may have a field of its name. */
struct step {
    const struct step *before;
    const struct field *field;
};

typedef VECTOR(struct step) step_list;

/* `offered` gets the name of each field that the step could have taken. */
static step_list take_step(struct arena *arena, const struct type *root, step_list steps,
                           const char *name, string_list *offered)
{
    step_list next = {0};
    struct table seen = {0};
    FOR_EACH_AT (const struct step *step, steps) {
        type_list records = held_records(arena, step->field ? step->field->type : root);
        FOR_EACH (const struct type *record, records) {
            FOR_EACH (const struct field *field, record->definition->fields) {
                if (text_equal(field->name, name))
                    PUSH(arena, &next, (struct step){step, field});
                if (table_add(arena, &seen, field->name))
                    PUSH(arena, offered, field->name);
            }
        }
    }
    return next;
}

static bool fail_at_step(struct arena *arena, const char *path, const char *name,
                         const string_list *offered, struct error *error)
{
    struct suggestion suggestion = {.word = name};
    FOR_EACH (const char *other, *offered)
        suggestion_offer(&suggestion, other);
    error_set(error, "--only: there is no field `%s`", text_clip(arena, path));
    if (suggestion.best)
        error_set_help(error, "did you mean `%s` for `%s`?", text_clip(arena, suggestion.best),
                       text_clip(arena, name));
    else if (offered->count > 0)
        error_set_help(error, "the fields at that place are %s", text_enumerate(arena, offered));
    return false;
}

/* The fields on the way to the step, and all below it. */
static void keep(struct arena *arena, const struct step *step, struct table *kept)
{
    type_list below = reachable_types(arena, step->field->type);
    FOR_EACH (const struct type *type, below)
        FOR_EACH (const struct field *field, type->definition->fields)
            table_add_pair(arena, kept, field, NULL);
    for (; step->field; step = step->before)
        table_add_pair(arena, kept, step->field, NULL);
}

/* Adds to `kept`, for table_get_pair(field, NULL), the fields on the paths and all below their
 * ends. Fails on a path that leads nowhere. */
static bool fields_on_paths(struct arena *arena, const struct type *root, const string_list *paths,
                            struct table *kept, struct error *error)
{
    FOR_EACH (const char *path, *paths) {
        string_list names = text_split(arena, path, '.');
        step_list steps = {0};
        PUSH(arena, &steps, (struct step){0});
        FOR_EACH (const char *name, names) {
            string_list offered = {0};
            steps = take_step(arena, root, steps, name, &offered);
            if (steps.count == 0)
                return fail_at_step(arena, path, name, &offered, error);
            if (steps.count > MOST_WAYS)
                return FAIL(error, "--only: `%s` leads to over 100,000 places",
                            text_clip(arena, path));
        }
        FOR_EACH_AT (const struct step *step, steps)
            keep(arena, step, kept);
    }
    return true;
}

/* ---- A schema as one file that a registry takes. */

static void fail_to_find(struct arena *arena, const struct schema *schema, const char *name,
                         const type_list *types, struct error *error)
{
    struct suggestion suggestion = {.word = text_after_last(name, '.')};
    string_list names = {0};
    const char *meant = NULL;
    FOR_EACH (const struct type *type, *types) {
        PUSH(arena, &names, type->name.full);
        suggestion_offer(&suggestion, type->name.simple);
        if (suggestion.best == type->name.simple)
            meant = type->name.full;
    }
    error_set(error, "%s has no type `%s`", schema->source->name, text_clip(arena, name));
    if (meant)
        error_set_help(error, "did you mean `%s`?", text_clip(arena, meant));
    else if (names.count > 0)
        error_set_help(error, "it has %s", text_enumerate(arena, &names));
}

const struct type *bundle_find_type(struct arena *arena, const struct schema *schema,
                                    const char *name, struct error *error)
{
    struct type offered = {.kind = TYPE_UNION, .branches = visible_definitions(arena, schema)};
    PUSH(arena, &offered.branches, schema->root);
    type_list types = reachable_types(arena, &offered);
    const struct type *found = NULL;
    struct table seen = {0};
    string_list namesakes = {0};
    FOR_EACH (const struct type *type, types) {
        if (text_equal(type->name.full, name))
            return type;
        if (text_equal(type->name.simple, name) && table_add(arena, &seen, type->name.full)) {
            PUSH(arena, &namesakes, type->name.full);
            found = type;
        }
    }
    if (namesakes.count == 0)
        fail_to_find(arena, schema, name, &types, error);
    else if (namesakes.count > 1)
        error_set(error, "%s has %s; give --type the full name of one", schema->source->name,
                  text_enumerate(arena, &namesakes));
    return namesakes.count == 1 ? found : NULL;
}

const struct type *bundle_root(struct arena *arena, const struct schema *schema)
{
    if (!schema->is_type_set || schema->named.count > 0)
        return schema->root;
    struct type *imported = NEW_COPY(arena, struct type, schema->root);
    imported->branches = (type_list){0};
    type_list types = visible_definitions(arena, schema);
    struct table seen = {0};
    FOR_EACH (const struct type *type, types)
        if (table_add(arena, &seen, type->name.full))
            PUSH(arena, &imported->branches, type);
    return imported;
}

bool bundle_text(struct arena *arena, const struct type *root, const string_list *only,
                 struct buffer *out, struct error *error)
{
    struct table kept = {0};
    if (only && !fields_on_paths(arena, root, only, &kept, error))
        return false;
    struct buffer line = {.arena = arena};
    struct writer writer = {.out = &line, .kept = kept.count > 0 ? &kept : NULL, .error = error};
    write_type(&writer, root, "");
    if (writer.has_failed)
        return false;
    const char *name = arena_printf(arena, "the bundle of %s", root->schema->source->name);
    const struct source *source = source_parse(arena, name, "", buffer_bytes(&line), error);
    if (!source)
        return false;

    /* All that a terminal would obey stands in strings, where \uXXXX means the same. Only DEL would
     * be spelled out in a way that JSON does not have. */
    const char *text = layout_as_file(arena, source->root).data;
    buffer_put_lines_visible(out, bytes_of(text_replace(arena, text, "\x7f", "\\u007f")));
    return true;
}
