/* Changes within one field or one definition. */
#include "syntax/idl/carrier.h"

#include "syntax/idl/parse.h"

static struct aligned members(const struct node *before, const struct node *after, const char *key)
{
    return (struct aligned){node_get(before, key), node_get(after, key)};
}

static bool differ(struct aligned pair)
{
    return !nodes_match(pair.before, pair.after);
}

static void replace(struct carrier *carrier, const struct node *node, const char *text)
{
    edit_replace(&carrier->editor, idl_span(carrier, node), text);
}

/* Puts text in front of a token, on a line of its own if the token starts one. */
static void insert_before(struct carrier *carrier, uint32_t offset, const char *text)
{
    const char *line_break = line_break_before(carrier->editor.source, offset);
    edit_insert(&carrier->editor, offset,
                arena_printf(carrier->writer.arena, "%s%s", text, line_break ? line_break : " "));
}

static void carry_doc_and_name(struct carrier *carrier, const struct node *before,
                               const struct node *after)
{
    struct aligned doc = members(before, after, "doc");
    const char *text = idl_doc(&carrier->writer, doc.after, gap_before(carrier, before));
    if (doc.before && !doc.after)
        remove_text(carrier, idl_span(carrier, doc.before));
    else if (doc.before && differ(doc))
        replace(carrier, doc.before, text);
    else if (differ(doc))
        insert_before(carrier, idl_span(carrier, before).start, text);

    struct aligned name = members(before, after, "name");
    if (differ(name))
        replace(carrier, name.before, idl_name(&carrier->writer, node_string(name.after)));
}

/* From the `@` to the `)`. Empty for an attribute that the text only implies, and for NULL. */
static struct span annotation_span(const struct carrier *carrier, const struct node *member)
{
    struct span key = member ? idl_span(carrier, member->key) : (struct span){0};
    if (key.start == key.end)
        return (struct span){0};
    uint32_t value_end = idl_span(carrier, member).end;
    return (struct span){key.start, token_after(carrier->editor.source->text, value_end).span.end};
}

/* New annotations go in front of a field's name, or of a definition's keyword. */
static void carry_annotations(struct carrier *carrier, const struct node *before,
                              const struct node *after, bool is_field)
{
    FOR_EACH_MEMBER (member, before) {
        struct span span = annotation_span(carrier, member);
        if (span.end > 0 && !node_get(after, member->key->text))
            remove_text(carrier, span);
    }
    uint32_t offset = idl_span(carrier, node_get(before, is_field ? "name" : "type")).start;
    FOR_EACH_MEMBER (member, after) {
        const struct node *old = node_get(before, member->key->text);
        if (nodes_match(old, member) ||
            !(is_field ? is_field_annotation(member) : is_definition_annotation(after, member)))
            continue;
        if (annotation_span(carrier, old).end > 0)
            replace(carrier, old, idl_value(&carrier->writer, member, NULL));
        else
            insert_before(carrier, offset, idl_annotation(&carrier->writer, member));
    }
}

static bool is_non_null(const struct node *value)
{
    return value && value->kind != NODE_NULL;
}

static void carry_field_type(struct carrier *carrier, struct aligned type, struct aligned value)
{
    struct span span = idl_span(carrier, type.before);
    const char *end = carrier->editor.source->text.data + span.end;
    bool would_flip = end[-1] == '?' && is_non_null(value.before) != is_non_null(value.after);
    if (!differ(type) && !would_flip)
        return;
    if (end[-1] == '}' && type.after->kind == NODE_ARRAY && type.after->first)
        carry_comma_list(carrier, type.before, type.after, true);
    else
        replace(carrier, type.before, idl_type(&carrier->writer, type.after, value.after));
}

void carry_field(struct carrier *carrier, const struct node *before, const struct node *after)
{
    struct aligned type = members(before, after, "type");
    struct aligned value = members(before, after, "default");
    if (!type.after) {
        carrier->writer.has_failed = true;
        return;
    }
    carry_doc_and_name(carrier, before, after);
    carry_field_type(carrier, type, value);
    carry_annotations(carrier, before, after, true);
    if (!differ(value))
        return;

    uint32_t name_end = idl_span(carrier, node_get(before, "name")).end;
    const char *text = value.after ? idl_value(&carrier->writer, value.after, type.after) : NULL;
    if (!text)
        edit_replace(&carrier->editor, (struct span){name_end, idl_span(carrier, value.before).end},
                     "");
    else if (value.before)
        replace(carrier, value.before, text);
    else
        edit_insert(&carrier->editor, name_end, arena_printf(carrier->writer.arena, " = %s", text));
}

static void carry_enum_default(struct carrier *carrier, const struct node *before,
                               const struct node *after)
{
    struct aligned symbol = members(before, after, "default");
    struct span rest = {idl_span(carrier, node_get(before, "symbols")).end,
                        idl_span(carrier, before).end};
    if (!differ(symbol))
        return;
    const char *name = symbol.after ? idl_name(&carrier->writer, node_string(symbol.after)) : NULL;
    edit_replace(&carrier->editor, rest,
                 name ? arena_printf(carrier->writer.arena, " = %s;", name) : "");
}

void carry_definition(struct carrier *carrier, const struct node *before, const struct node *after)
{
    const char *kind = node_get_string(before, "type");
    const char *key = text_equal(kind, "enum")    ? "symbols"
                      : text_equal(kind, "fixed") ? "size"
                                                  : "fields";
    struct aligned body = members(before, after, key);
    if (differ(members(before, after, "type")) || !node_is(body.after, body.before->kind)) {
        edit_replace(&carrier->editor, declaration_span(carrier, before),
                     idl_definition(&carrier->writer, after));
        return;
    }
    carry_doc_and_name(carrier, before, after);
    carry_annotations(carrier, before, after, false);
    carrier->writer.space = idl_space_of(carrier->writer.arena, after, carrier->writer.file_space);
    if (text_equal(kind, "enum")) {
        carry_comma_list(carrier, body.before, body.after, false);
        carry_enum_default(carrier, before, after);
    } else if (!text_equal(kind, "fixed")) {
        carry_fields(carrier, body.before, body.after);
    } else if (differ(body)) {
        replace(carrier, body.before, body.after->text);
    }
    carrier->writer.space = carrier->writer.file_space;
}
