#include "schema/describe.h"

enum {
    MOST_BRANCHES = 6,
    LONGEST_TEXT = 160
};

typedef void type_writer(struct buffer *out, const struct type *type);

static void write_branches(struct buffer *out, const struct type *type, const char *separator,
                           type_writer *write)
{
    for (size_t i = 0; i < type->branches.count && i <= MOST_BRANCHES; i++) {
        buffer_puts(out, i > 0 ? separator : "");
        if (i == MOST_BRANCHES || out->length > LONGEST_TEXT) {
            buffer_puts(out, "…");
            return;
        }
        write(out, type->branches.items[i]);
    }
}

static void describe(struct buffer *out, const struct type *type)
{
    type = type_resolve(type);
    if (type->kind == TYPE_UNION) {
        buffer_puts(out, type->branches.count == 0 ? "an empty union" : "");
        write_branches(out, type, " or ", describe);
    } else if (type->items) {
        bool is_ambiguous = branch_count(type->items) > 1;
        buffer_printf(out, "%s of %s", kind_name(type->kind), is_ambiguous ? "(" : "");
        describe(out, type->items);
        buffer_puts(out, is_ambiguous ? ")" : "");
    } else if (type->definition) {
        buffer_printf(out, "%s %s", kind_name(type->kind),
                      text_clip(out->arena, type->name.simple));
    } else {
        buffer_puts(out, text_clip(out->arena, type_key(type)));
    }
    if (type->logical.type)
        buffer_printf(out, " (%s)", logical_describe(out->arena, type->logical));
}

const char *type_describe(struct arena *arena, const struct type *type)
{
    struct buffer text = {.arena = arena};
    describe(&text, type);
    return text_clip(arena, buffer_text(&text));
}

static void sketch(struct buffer *out, const struct type *type)
{
    if (type->kind == TYPE_UNION) {
        buffer_putc(out, '[');
        write_branches(out, type, ", ", sketch);
        buffer_putc(out, ']');
    } else if (type->definition) {
        buffer_printf(out, "{\"type\": \"%s\", \"name\": %s, …}", kind_name(type->kind),
                      node_preview(out->arena, type->definition->name_json));
    } else if (type->items) {
        buffer_printf(out, "{\"type\": \"%s\", \"%s\": ", kind_name(type->kind),
                      type->kind == TYPE_ARRAY ? "items" : "values");
        sketch(out, type->items);
        buffer_putc(out, '}');
    } else {
        buffer_puts(out, type->json ? node_preview(out->arena, type->json) : "…");
    }
}

const char *type_sketch(struct arena *arena, const struct type *type)
{
    struct buffer text = {.arena = arena};
    sketch(&text, type);
    return buffer_text(&text);
}

/* Whether a field's name alone leaves open which top-level record it is in. */
static bool has_several_at_top(const struct type *record)
{
    const struct schema *schema = record->schema;
    if (schema->source->language == LANGUAGE_JSON)
        return branch_count(schema->root) > 1;
    return branch_count(schema->root) != 1 || branch_at(schema->root, 0) != record;
}

static void write_path(struct buffer *out, const struct type *record, const char *name,
                       bool names_root)
{
    if (record->parent) {
        write_path(out, record->parent->record, text_clip(out->arena, record->parent->name),
                   names_root);
        buffer_putc(out, '.');
    } else if (names_root && has_several_at_top(record)) {
        buffer_printf(out, "%s.", text_clip(out->arena, record->name.simple));
    }
    buffer_puts(out, name);
}

const char *member_path(struct arena *arena, const struct type *record, const char *name)
{
    struct buffer path = {.arena = arena};
    write_path(&path, record, name, false);
    return buffer_text(&path);
}

const char *member_label(struct arena *arena, const struct type *record, const char *name)
{
    struct buffer path = {.arena = arena};
    write_path(&path, record, name, true);
    return text_clip(arena, buffer_text(&path));
}

const char *field_path(struct arena *arena, const struct field *field)
{
    return field ? member_path(arena, field->record, field->name) : "";
}

const char *field_label(struct arena *arena, const struct field *field)
{
    return member_label(arena, field->record, field->name);
}
