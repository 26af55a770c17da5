/* Records, errors, enums and fixed types. */
#include "syntax/idl/parse.h"

/* No keyword is reserved, so `record read();` is a message that returns a type named `record`. */
bool starts_definition(const struct idl_parser *parser)
{
    bool has_body = is_at(parser, "record") || is_at(parser, "error") || is_at(parser, "enum");
    if ((!has_body && !is_at(parser, "fixed")) || peek_token(parser, 1).kind != TOKEN_WORD)
        return false;
    return has_body ? is_ahead(parser, 2, "{")
                    : is_ahead(parser, 2, "(") && peek_token(parser, 3).kind == TOKEN_NUMBER;
}

const char *space_within(const struct idl_parser *parser, const struct node *name,
                         const struct node *annotations)
{
    const char *dot = strrchr(name->text, '.');
    const char *annotated = node_get_string(annotations, "namespace");
    if (dot)
        return arena_copy(parser->arena, name->text, (size_t)(dot - name->text));
    return annotated ? annotated : parser->space;
}

/* `T?` puts null first, unless the field's default is not null. */
static struct node *type_for(struct idl_parser *parser, const struct node *type,
                             const struct node *value)
{
    if (!value || value->kind == NODE_NULL || !is_optional(parser, type))
        return new_copy(parser, type);
    struct builder flipped = new_container(parser, NODE_ARRAY, type->span);
    add_child(&flipped, new_copy(parser, type->first->next));
    add_child(&flipped, new_copy(parser, type->first));
    return flipped.node;
}

static bool parse_variable(struct idl_parser *parser, struct builder *fields, struct token first,
                           const struct node *type)
{
    struct builder field = new_container(parser, NODE_OBJECT, first.span);
    struct span doc = parser->token.doc.end > 0 ? parser->token.doc : first.doc;
    struct node *annotations = parse_annotations(parser);
    if (!annotations || !add_member(parser, &field, "name", expect_name(parser, "a field's name")))
        return false;
    struct node *value = NULL;
    if (take(parser, "=") && !(value = parse_idl_value(parser)))
        return false;
    add_member(parser, &field, "type", type_for(parser, type, value));
    add_doc(parser, &field, doc);
    add_member(parser, &field, "default", value);
    annotate(parser, &field, ON_FIELD, annotations);
    return add_child(fields, finish(parser, &field));
}

/* A comma goes on to another name, unless it was typed for the semicolon before a new field. */
static bool has_another_variable(const struct idl_parser *parser)
{
    if (!is_at(parser, ",") || is_ahead(parser, 1, "}"))
        return false;
    struct token second = peek_token(parser, 2);
    bool starts_field = is_ahead(parser, 2, "?") || is_ahead(parser, 2, "<") ||
                        is_ahead(parser, 2, "{") || is_ahead(parser, 2, "(") ||
                        (second.kind == TOKEN_WORD && !second.starts_line);
    return is_ahead(parser, 1, "@") || !starts_field;
}

bool parse_variables(struct idl_parser *parser, struct builder *fields, bool allows_several)
{
    struct token first = parser->token;
    size_t size_before = parser->size;
    const struct node *type = parse_idl_type(parser);
    size_t type_size = parser->size - size_before;
    if (!type || !parse_variable(parser, fields, first, type))
        return false;
    while (allows_several && has_another_variable(parser)) {
        advance_token(parser);
        count_size(parser, type_size);
        if (!parse_variable(parser, fields, first, type))
            return false;
    }
    return true;
}

/* The fields of one declaration all get its whole span. */
static bool parse_declared_fields(struct idl_parser *parser, struct builder *fields)
{
    const struct node *previous = fields->last;
    if (!parse_variables(parser, fields, true) || !expect_semicolon(parser, "after the field"))
        return false;
    for (struct node *field = previous ? previous->next : fields->node->first; field;
         field = field->next)
        field->span.end = parser->previous_end;
    return true;
}

static bool parse_nested_definition(struct idl_parser *parser, struct span opening)
{
    if (!parser->lacks_brace)
        guess_past(parser, parser->token.span, "a type cannot be defined inside a record",
                   "close the record with `}` first; a field then uses the type by its name")
            ->earlier = opening;
    parser->lacks_brace = true;
    if (!descend(parser))
        return false;
    bool done = parse_idl_definition(parser, parser->token, parse_annotations(parser));
    parser->depth--;
    return done;
}

static bool parse_record_body(struct idl_parser *parser, struct builder *record)
{
    struct builder fields = new_container(parser, NODE_ARRAY, parser->token.span);
    if (!expect(parser, "{", "after the record's name"))
        return false;
    unsigned open_braces = parser->open_braces;
    while (!is_at(parser, "}") && parser->token.kind != TOKEN_END) {
        struct span span = parser->token.span;
        if (take(parser, ";"))
            mend(parser, span, "this semicolon ends nothing", "");
        else if (starts_definition(parser) ? !parse_nested_definition(parser, fields.node->span)
                                           : !parse_declared_fields(parser, &fields))
            recover(parser, open_braces, true);
    }
    if (!take(parser, "}") && !parser->lacks_brace)
        give_up_at(parser, fields.node->span, "this record is never closed")->help =
            "add the missing `}`; was the file cut short?";
    return add_member(parser, record, "fields", finish(parser, &fields));
}

static bool parse_enum_symbol(struct idl_parser *parser, struct builder *symbols)
{
    const struct node *annotations = parse_annotations(parser);
    if (!annotations || !add_child(symbols, expect_name(parser, "a symbol")))
        return false;
    drop_annotations(parser, annotations, "a symbol", "remove it, or annotate the enum");
    if (!is_at(parser, "="))
        return true;
    give_up_at(parser, parser->token.span, "a symbol takes no value")->help =
        "list only the names; the enum's default comes after its `}`, as in `} = UNKNOWN;`";
    return false;
}

static bool parse_enum_body(struct idl_parser *parser, struct builder *type)
{
    struct builder symbols = new_container(parser, NODE_ARRAY, parser->token.span);
    if (!expect(parser, "{", "after the enum's name") ||
        !parse_items(parser, &symbols, parse_enum_symbol, "}"))
        return false;
    add_member(parser, type, "symbols", symbols.node);
    return !take(parser, "=") ||
           (add_member(parser, type, "default", expect_name(parser, "a symbol")) &&
            expect_semicolon(parser, "after the enum's default"));
}

static bool parse_fixed_size(struct idl_parser *parser, struct builder *type)
{
    return expect(parser, "(", "and a size after the name") &&
           add_member(parser, type, "size", parse_size(parser, "a fixed's size")) &&
           expect(parser, ")", "after the size") && expect_semicolon(parser, "after the fixed");
}

bool parse_idl_definition(struct idl_parser *parser, struct token first, struct node *annotations)
{
    struct builder type = new_container(parser, NODE_OBJECT, first.span);
    add_member(parser, &type, "type", expect_name(parser, "a definition"));
    const char *kind = node_get_string(type.node, "type");
    if (!add_member(parser, &type, "name", expect_name(parser, "the type's name")))
        return false;
    const char *outer_space = parser->space;
    parser->space = space_within(parser, type.last, annotations);
    add_doc(parser, &type, first.doc);
    annotate(parser, &type, ON_DEFINITION, annotations);

    bool done = text_equal(kind, "enum")    ? parse_enum_body(parser, &type)
                : text_equal(kind, "fixed") ? parse_fixed_size(parser, &type)
                                            : parse_record_body(parser, &type);
    parser->space = outer_space;
    add_child(&parser->types, finish(parser, &type));
    return done;
}
