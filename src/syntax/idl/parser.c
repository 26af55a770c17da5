/* The grammar of IDL's declarations. */
#include "syntax/idl/parse.h"

#include "syntax/idl/idl.h"
#include "syntax/json/json.h"

/* ---- Records, errors, enums and fixed types. */

static bool parse_definition(struct idl_parser *parser, struct token first,
                             struct node *annotations);

/* No keyword is reserved, so `record read();` is a message that returns a type named `record`. */
bool starts_definition(const struct idl_parser *parser)
{
    bool has_body = is_at(parser, "record") || is_at(parser, "error") || is_at(parser, "enum");
    if ((!has_body && !is_at(parser, "fixed")) || peek_token(parser, 1).kind != TOKEN_WORD)
        return false;
    return has_body ? is_ahead(parser, 2, "{")
                    : is_ahead(parser, 2, "(") && peek_token(parser, 3).kind == TOKEN_NUMBER;
}

/* The namespace that a protocol or a record of that name and those annotations has. */
static const char *space_within(const struct idl_parser *parser, const struct node *name,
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

/* A type and the name of one field or parameter, or of several fields. */
static bool parse_variables(struct idl_parser *parser, struct builder *fields, bool allows_several)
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
    bool done = parse_definition(parser, parser->token, parse_annotations(parser));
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

static bool parse_definition(struct idl_parser *parser, struct token first,
                             struct node *annotations)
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

/* ---- A protocol's messages. They define no type, but a mistake in one makes the file unusable. */

static bool parse_parameter(struct idl_parser *parser, struct builder *parameters)
{
    return parse_variables(parser, parameters, false);
}

static struct node *parse_response(struct idl_parser *parser, const struct node *annotations)
{
    struct span span = parser->token.span;
    if (take(parser, "void"))
        return new_word(parser, span, "null");
    struct node *type = parse_idl_type(parser);
    const struct node *plain = type && is_optional(parser, type) ? type->first->next : type;
    bool is_reference = node_is(plain, NODE_STRING) && !type_keyword_for(plain->text, NULL);
    if (is_reference && annotations->first)
        source_add_problem(parser->source, PROBLEM_SCHEMA, annotations->first->key->span,
                           "Avro Java allows no annotation on a message that returns a named type")
            ->help = "remove the annotation";
    return type;
}

static bool parse_outcome(struct idl_parser *parser, struct builder *message)
{
    struct span span = parser->token.span;
    if (take(parser, "oneway"))
        return add_member(parser, message, "one-way",
                          new_scalar(parser, NODE_BOOLEAN, span, bytes_of("true")));
    if (!take(parser, "throws"))
        return true;
    struct builder errors = new_container(parser, NODE_ARRAY, span);
    do {
        if (!add_child(&errors, expect_name(parser, "the name of an error")))
            return false;
    } while (take(parser, ","));
    return add_member(parser, message, "errors", finish(parser, &errors));
}

static bool parse_message(struct idl_parser *parser, struct token first, struct node *annotations)
{
    struct builder message = new_container(parser, NODE_OBJECT, first.span);
    if (!add_member(parser, &message, "response", parse_response(parser, annotations)))
        return false;
    struct node *name = expect_name(parser, "a message's name");
    if (name && (is_at(parser, ";") || is_at(parser, "="))) {
        give_up_at(parser, name->span, "this field stands outside any record")->help =
            "move it into a record, or look for a `}` that closes one too early";
        return false;
    }
    struct builder request = new_container(parser, NODE_ARRAY, parser->token.span);
    if (!name || !expect(parser, "(", "after the message's name") ||
        !parse_items(parser, &request, parse_parameter, ")") || !parse_outcome(parser, &message) ||
        !expect_semicolon(parser, "after the message"))
        return false;
    add_member(parser, &message, "request", request.node);
    annotate(parser, &message, ON_MESSAGE, annotations);
    message.node->key = name;
    return add_child(&parser->messages, finish(parser, &message));
}

/* ---- A whole file: one protocol, or a namespace, a main schema and declarations. */

static const char *const declaration_words[] = {"record", "enum",     "fixed", "error",
                                                "import", "protocol", NULL};

/* Statements that have their one place in a file. */
static const char *const misplaced[][2] = {
    {"namespace", "`namespace a.b;` comes first in a file without a protocol; a protocol takes "
                  "`@namespace(\"a.b\")` before it"},
    {"schema", "`schema` comes before the imports and the types, in a file without a protocol"},
    {"protocol", "a file holds one protocol and nothing beside it; its namespace is written "
                 "`@namespace(\"a.b\")`"},
};

static bool parse_import(struct idl_parser *parser)
{
    struct builder import = new_container(parser, NODE_OBJECT, parser->token.span);
    advance_token(parser);
    if (!is_at(parser, "idl") && !is_at(parser, "schema") && !is_at(parser, "protocol")) {
        give_up_at(parser, parser->token.span, "an import must say what kind of file it reads")
            ->help = "write `import idl` for an .avdl file, `import schema` for an .avsc, or "
                     "`import protocol` for an .avpr";
        return false;
    }
    const struct node *kind = expect_name(parser, "the kind of file");
    return add_member(parser, &import, kind ? kind->text : "",
                      parse_idl_string(parser, "a path in quotes")) &&
           expect_semicolon(parser, "after the import") &&
           add_child(&parser->imports, finish(parser, &import));
}

static bool reject_declaration(struct idl_parser *parser)
{
    const char *word = token_text(parser);
    for (size_t i = 0; i < COUNT_OF(misplaced); i++) {
        if (text_equal(word, misplaced[i][0])) {
            give_up_at(parser, parser->token.span, "`%s` cannot stand here", word)->help =
                misplaced[i][1];
            return false;
        }
    }
    const char *meant = suggest_among(word, declaration_words);
    if (!meant || text_equal(meant, word))
        return unexpected(parser, "`record`, `enum`, `fixed` or `import`");
    give_up_at(parser, parser->token.span, "`%s` does not start a declaration",
               text_clip(parser->arena, word))
        ->help = arena_printf(parser->arena, "did you mean `%s`?", meant);
    return false;
}

/* A type's name may be a keyword, so only the parenthesis after the message's name tells. */
static bool starts_message(const struct idl_parser *parser)
{
    if (parser->token.kind != TOKEN_WORD || starts_definition(parser))
        return false;
    if (is_ahead(parser, 2, "(") || is_ahead(parser, 1, "?"))
        return true;
    for (size_t i = 0; i < COUNT_OF(misplaced); i++)
        if (is_at(parser, misplaced[i][0]))
            return false;
    for (size_t i = 0; declaration_words[i]; i++)
        if (is_at(parser, declaration_words[i]))
            return false;
    return !is_ahead(parser, 2, "{") && peek_token(parser, 2).kind != TOKEN_STRING;
}

/* `first` is the token that the annotations start at. */
static bool parse_declaration(struct idl_parser *parser, struct token first,
                              struct node *annotations, bool in_protocol)
{
    if (!annotations)
        return false;
    if (in_protocol && starts_message(parser))
        return parse_message(parser, first, annotations);
    if (is_at(parser, "record") || is_at(parser, "error") || is_at(parser, "enum") ||
        is_at(parser, "fixed"))
        return parse_definition(parser, first, annotations);
    if (is_at(parser, "import") && !annotations->first)
        return parse_import(parser);
    return reject_declaration(parser);
}

static void parse_declarations(struct idl_parser *parser, bool in_protocol)
{
    while (parser->token.kind != TOKEN_END && !(in_protocol && is_at(parser, "}"))) {
        struct token first = parser->token;
        if (take(parser, ";"))
            mend(parser, first.span, "no semicolon follows a record, or an enum without a default",
                 "");
        else if (!parse_declaration(parser, first, parse_annotations(parser), in_protocol))
            recover(parser, in_protocol, false);
    }
}

/* Only the namespace of a protocol reaches its types, so its other annotations are just checked. */
static void parse_protocol(struct idl_parser *parser, struct builder *file,
                           struct node *annotations)
{
    advance_token(parser);
    struct node *name = expect_name(parser, "the protocol's name");
    if (add_member(parser, file, "protocol", name)) {
        parser->types.node->span = name->span;
        parser->space = space_within(parser, name, annotations);
    }
    struct builder attributes = new_container(parser, NODE_OBJECT, annotations->span);
    annotate(parser, &attributes, ON_PROTOCOL, annotations);
    const struct node *space = node_get(attributes.node, "namespace");
    if (space)
        add_member(parser, file, "namespace", new_copy(parser, space));

    struct span opening = parser->token.span;
    if (!name || !expect(parser, "{", "after the protocol's name"))
        recover(parser, 1, false);
    parse_declarations(parser, true);
    if (!take(parser, "}") && !parser->lacks_brace)
        give_up_at(parser, opening, "this protocol is never closed")->help =
            "add the missing `}`, at the end of the file or of one of its records";
    finish(parser, file);

    struct span after = parser->token.span;
    if (take(parser, ";"))
        mend(parser, after, "no semicolon follows a protocol", "");
    if (parser->token.kind != TOKEN_END && parser->mistakes == 0)
        give_up_at(parser, parser->token.span, "nothing may follow the protocol")->help =
            "move this into the protocol, or look for a `}` that closes it too early";
}

static void parse_header(struct idl_parser *parser, struct builder *file)
{
    if (take(parser, "namespace")) {
        struct node *space = expect_name(parser, "a namespace");
        if (add_member(parser, file, "namespace", space) &&
            expect_semicolon(parser, "after the namespace"))
            parser->space = space->text;
        else
            recover(parser, 0, false);
    }
    if (take(parser, "schema") && !(add_member(parser, file, "schema", parse_idl_type(parser)) &&
                                    expect_semicolon(parser, "after the main schema")))
        recover(parser, 0, false);
}

static void parse_file(struct idl_parser *parser, struct builder *file)
{
    parse_header(parser, file);
    struct token first = parser->token;
    if (first.kind == TOKEN_END)
        return;
    struct node *annotations = parse_annotations(parser);
    if (!annotations) {
        /* Whether this is a protocol decides how all the rest is read. */
        while (parser->token.kind != TOKEN_END && !is_at(parser, "protocol") &&
               !starts_definition(parser))
            advance_token(parser);
        parser->is_lost = parser->token.kind == TOKEN_END;
        annotations = new_container(parser, NODE_OBJECT, first.span).node;
    }
    if (is_at(parser, "protocol")) {
        if (file->last)
            guess_past(parser, parser->token.span, "`protocol` cannot stand here", misplaced[2][1]);
        parse_protocol(parser, file, annotations);
        return;
    }
    if (!parse_declaration(parser, first, annotations, false))
        recover(parser, 0, false);
    parse_declarations(parser, false);
}

bool parse_idl(struct source *source, struct error *error)
{
    struct idl_parser parser = {.source = source, .arena = source->arena, .space = ""};
    advance_token(&parser);
    struct builder file = new_container(&parser, NODE_OBJECT, parser.token.span);
    parser.imports = new_container(&parser, NODE_ARRAY, parser.token.span);
    parser.types = new_container(&parser, NODE_ARRAY, parser.token.span);
    parser.messages = new_container(&parser, NODE_OBJECT, parser.token.span);
    parse_file(&parser, &file);
    mark_duplicate_keys(source, parser.messages.node);
    add_member(&parser, &file, "imports", parser.imports.node);
    add_member(&parser, &file, "types", parser.types.node);
    add_member(&parser, &file, "messages", parser.messages.node);
    if (parser.passed_limit)
        return FAIL_AT(source, ((struct span){parser.passed_at, parser.passed_at}), error, "%s",
                       parser.passed_limit);
    source->root = finish(&parser, &file);

    /* A repair is sure only if the rest of the file was understood. */
    if (parser.mistakes > 0)
        source_withdraw_repairs(source);
    return true;
}
