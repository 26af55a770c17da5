/* A whole file: one protocol, or a namespace, a main schema and declarations. */
#include "syntax/idl/idl.h"

#include "syntax/idl/parse.h"
#include "syntax/json/json.h"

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
        return parse_idl_definition(parser, first, annotations);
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
