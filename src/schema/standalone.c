#include "schema/describe.h"

struct writer {
    struct buffer *out;
    struct table defined;     /* by full name */
    unsigned depth;           /* in levels of JSON */
    const struct table *kept; /* the only fields to write, or NULL */
    struct error *error;

    /* Set only when fields are copied. */
    const struct schema *copied;
    const struct copy_options *copy;
};

static bool write_type(struct writer *writer, const struct type *type, const char *space);

static bool fail(const struct writer *writer, const struct type *type, const char *problem,
                 const char *name)
{
    struct span span = type->json ? type->json->span : (struct span){0};
    return FAIL_AT(type->schema->source, span, writer->error, "%s%s%s%s", name ? "`" : "",
                   name ? text_clip(writer->out->arena, name) : "", name ? "` " : "", problem);
}

static void write_key(struct writer *writer, const struct node *member, bool *is_first)
{
    buffer_puts(writer->out, *is_first ? "{" : ", ");
    *is_first = false;
    node_write(writer->out, member->key);
    buffer_puts(writer->out, ": ");
}

static bool is_kept(const struct writer *writer, const struct field *field)
{
    return !writer->kept || !field || table_get_pair(writer->kept, field, NULL);
}

/* The first branch that a JSON array or object can be a value of; or NULL. */
static const struct type *container_for(const struct type *type, const struct node *value)
{
    for (size_t i = 0; type && i < branch_count(type); i++) {
        const struct type *branch = type_resolve(branch_at(type, i));
        if (value->kind == NODE_ARRAY ? branch->kind == TYPE_ARRAY
                                      : value->kind == NODE_OBJECT && (branch->kind == TYPE_MAP ||
                                                                       branch->kind == TYPE_RECORD))
            return branch;
    }
    return NULL;
}

/* A default loses the members whose fields are left out. */
static void write_trimmed(struct writer *writer, const struct type *type, const struct node *value)
{
    type = container_for(type, value);
    if (!type) {
        node_write(writer->out, value);
        return;
    }
    const char *separator = "";
    buffer_putc(writer->out, type->kind == TYPE_ARRAY ? '[' : '{');
    FOR_EACH_CHILD (part, value) {
        const struct field *field = type->items ? NULL : record_field(type, part->key->text);
        if (!is_kept(writer, field))
            continue;
        buffer_puts(writer->out, separator);
        separator = ", ";
        if (type->kind != TYPE_ARRAY) {
            node_write(writer->out, part->key);
            buffer_puts(writer->out, ": ");
        }
        write_trimmed(writer, field ? field->type : type->items, part);
    }
    buffer_putc(writer->out, type->kind == TYPE_ARRAY ? ']' : '}');
}

static bool write_field(struct writer *writer, const struct field *field)
{
    if (!field->type->json)
        return fail(writer, field->record, "has no type", field->name);
    const char *substitute =
        writer->copy ? writer->copy->substitute(writer->copy->context, field) : NULL;
    bool is_first = true;
    writer->depth++;
    FOR_EACH_MEMBER (member, field->json) {
        if (writer->copy && node_has_key(member, writer->copy->dropped_key))
            continue;
        write_key(writer, member, &is_first);
        if (writer->kept && node_has_key(member, "default"))
            write_trimmed(writer, field->type, member);
        else if (!node_has_key(member, "type"))
            node_write(writer->out, member);
        else if (substitute)
            buffer_puts(writer->out, substitute);
        else if (!write_type(writer, field->type, field->record->name.space))
            return false;
    }
    writer->depth--;
    buffer_putc(writer->out, '}');
    return true;
}

static bool write_fields(struct writer *writer, const field_list *fields)
{
    for (size_t i = 0, written = 0; i < fields->count; i++) {
        if (!is_kept(writer, fields->items[i]))
            continue;
        buffer_puts(writer->out, written++ > 0 ? ", " : "");
        if (!write_field(writer, fields->items[i]))
            return false;
    }
    return true;
}

static bool write_union(struct writer *writer, const struct type *type, const char *space)
{
    buffer_putc(writer->out, '[');
    for (size_t i = 0; i < type->branches.count; i++) {
        buffer_puts(writer->out, i > 0 ? ", " : "");
        if (!write_type(writer, type->branches.items[i], space))
            return false;
    }
    buffer_putc(writer->out, ']');
    return true;
}

/* The namespace is written only where it differs from the enclosing one. */
static void write_name(struct writer *writer, struct name name, const char *space)
{
    buffer_put_json_string(writer->out, bytes_of(name.simple));
    if (text_equal(name.space, space))
        return;
    buffer_puts(writer->out, ", \"namespace\": ");
    buffer_put_json_string(writer->out, bytes_of(name.space));
}

static bool write_member(struct writer *writer, const struct type *type, const struct node *member,
                         const char *space)
{
    if (type->items && node_has_key(member, type->kind == TYPE_ARRAY ? "items" : "values"))
        return write_type(writer, type->items, space);
    if (type->definition && type->kind == TYPE_RECORD && node_has_key(member, "fields")) {
        buffer_putc(writer->out, '[');
        writer->depth++;
        bool done = write_fields(writer, &type->definition->fields);
        writer->depth--;
        buffer_putc(writer->out, ']');
        return done;
    }
    if (type->definition && node_has_key(member, "name"))
        write_name(writer, type->name, space);
    else
        node_write(writer->out, member);
    return true;
}

static bool write_object(struct writer *writer, const struct type *type, const char *space)
{
    bool is_first = true;
    FOR_EACH_MEMBER (member, type->json) {
        if (type->definition && node_has_key(member, "namespace"))
            continue;
        write_key(writer, member, &is_first);
        if (!write_member(writer, type, member, space))
            return false;
    }
    buffer_putc(writer->out, '}');
    return true;
}

static bool write_reference(struct writer *writer, const struct type *type, const char *space)
{
    /* Avro has no spelling for "in no namespace": it tries the enclosing one first. */
    if (!*type->name.space && *space &&
        table_get(&writer->defined, name_qualify(writer->out->arena, type->name.full, space).full))
        return fail(writer, type,
                    "has no namespace, so in one file it would be taken for another type of that "
                    "name",
                    type->name.full);
    bool takes_new_namespace =
        type->schema == writer->copied && text_equal(type->name.space, space);
    buffer_put_json_string(writer->out,
                           bytes_of(takes_new_namespace ? type->name.simple : type->name.full));
    return true;
}

static bool write_type(struct writer *writer, const struct type *type, const char *space)
{
    type = type_resolve(type);
    if (type->kind == TYPE_REFERENCE)
        return fail(writer, type, "is not defined", type->name.full);
    if (type->kind == TYPE_INVALID || (type->definition && type->definition->is_damaged))
        return fail(writer, type, "this type cannot be read", NULL);
    if (type->json->text) {
        buffer_put_json_string(writer->out, bytes_of(kind_name(type->kind)));
        return true;
    }
    if (type->definition && ((writer->copied && type->schema != writer->copied) ||
                             !table_add(writer->out->arena, &writer->defined, type->name.full)))
        return write_reference(writer, type, space);
    if (writer->depth >= MAX_JSON_DEPTH)
        return fail(writer, type, "in one file, this type would be nested deeper than Avro reads",
                    NULL);
    writer->depth++;
    bool done = type->kind == TYPE_UNION ? write_union(writer, type, space)
                                         : write_object(writer, type, space);
    writer->depth--;
    return done;
}

bool schema_write_standalone_or_explain(struct buffer *out, const struct type *root,
                                        struct error *error)
{
    struct writer writer = {.out = out, .error = error};
    return write_type(&writer, root, "");
}

bool schema_write_standalone(struct buffer *out, const struct type *root)
{
    struct error unused;
    return schema_write_standalone_or_explain(out, root, &unused);
}

bool fields_write_copies(struct buffer *out, const field_list *fields,
                         const struct copy_options *options)
{
    struct error unused;
    struct writer writer = {.out = out,
                            .error = &unused,
                            .copied = fields->count > 0 ? fields->items[0]->record->schema : NULL,
                            .copy = options};
    return write_fields(&writer, fields);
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
    struct type *imported = NEW(arena, struct type);
    *imported = *schema->root;
    imported->branches = (type_list){0};
    type_list types = visible_definitions(arena, schema);
    struct table seen = {0};
    FOR_EACH (const struct type *type, types)
        if (table_add(arena, &seen, type->name.full))
            PUSH(arena, &imported->branches, type);
    return imported;
}

bool bundle_text(struct arena *arena, const struct type *root, struct buffer *out,
                 struct error *error)
{
    return bundle_text_only(arena, root, NULL, out, error);
}

bool bundle_text_only(struct arena *arena, const struct type *root, const struct table *kept,
                      struct buffer *out, struct error *error)
{
    struct buffer line = {.arena = arena};
    if (!write_type(&(struct writer){.out = &line, .kept = kept, .error = error}, root, ""))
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
