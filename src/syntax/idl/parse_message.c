/* A protocol's messages. They define no type, but a mistake in one makes the file unusable. */
#include "syntax/idl/parse.h"

#include "syntax/idl/idl.h"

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

bool parse_message(struct idl_parser *parser, struct token first, struct node *annotations)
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
