#include "schema/standalone.h"

#include "base/text.h"
#include "schema/attribute.h"

/* A record takes three levels of JSON for one of these. */
enum {
    DEEPEST_TYPE = MAX_JSON_DEPTH / 3
};

struct writer {
    struct buffer *out;
    struct table defined;
    unsigned depth;
};

static bool write_type(struct writer *writer, const struct type *type, const char *space);

static void write_key(struct writer *writer, const struct node *member, bool *is_first)
{
    buffer_puts(writer->out, *is_first ? "{" : ", ");
    *is_first = false;
    node_write(writer->out, member->key);
    buffer_puts(writer->out, ": ");
}

static bool write_field(struct writer *writer, const struct field *field)
{
    bool is_first = true;
    FOR_EACH_MEMBER (member, field->json) {
        if (text_equal(member->key->text, ENVELOPE_ALTERNATIVES))
            continue;
        write_key(writer, member, &is_first);
        if (member != field->type->json)
            node_write(writer->out, member);
        else if (!write_type(writer, field->type, field->record->name.space))
            return false;
    }
    buffer_putc(writer->out, '}');
    return field->type->json != NULL;
}

static bool write_list(struct writer *writer, const struct type *type, const char *space)
{
    size_t count = type->definition ? type->definition->fields.count : type->branches.count;
    buffer_putc(writer->out, '[');
    for (size_t i = 0; i < count; i++) {
        buffer_puts(writer->out, i > 0 ? ", " : "");
        if (type->definition ? !write_field(writer, type->definition->fields.items[i])
                             : !write_type(writer, type->branches.items[i], space))
            return false;
    }
    buffer_putc(writer->out, ']');
    return true;
}

static bool write_member(struct writer *writer, const struct type *type, const struct node *member,
                         const char *space)
{
    if (type->items && member == type->items->json)
        return write_type(writer, type->items, space);
    if (type->kind == TYPE_RECORD && text_equal(member->key->text, "fields"))
        return write_list(writer, type, space);
    node_write(writer->out, member);
    return true;
}

static bool write_object(struct writer *writer, const struct type *type, const char *space)
{
    bool is_first = true;
    FOR_EACH_MEMBER (member, type->json) {
        if (type->definition && text_equal(member->key->text, "namespace"))
            continue;
        write_key(writer, member, &is_first);
        if (!write_member(writer, type, member, space))
            return false;
    }
    if (type->definition && !text_equal(type->name.space, space))
        buffer_printf(writer->out, ", \"namespace\": %s",
                      json_quote(writer->out->arena, type->name.space));
    buffer_putc(writer->out, '}');
    return true;
}

static bool write_type(struct writer *writer, const struct type *type, const char *space)
{
    type = type_resolve(type);
    if (type_is_unknown(type) || (type->definition && type->definition->is_damaged) ||
        writer->depth == DEEPEST_TYPE)
        return false;
    if (type->json->text ||
        (type->definition && !table_add(writer->out->arena, &writer->defined, type->name.full))) {
        buffer_put_json_string(writer->out, bytes_of(type_key(type)));
        return true;
    }
    writer->depth++;
    bool done = type->kind == TYPE_UNION ? write_list(writer, type, space)
                                         : write_object(writer, type, space);
    writer->depth--;
    return done;
}

bool schema_write_standalone(struct buffer *out, const struct type *root)
{
    struct writer writer = {.out = out};
    return write_type(&writer, root, "");
}

bool field_write_standalone(struct buffer *out, const struct field *field)
{
    struct writer writer = {.out = out};
    return write_field(&writer, field);
}
