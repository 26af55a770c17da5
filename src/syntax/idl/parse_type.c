/* A type where it is used. */
#include "syntax/idl/parse.h"

#include "syntax/idl/idl.h"

bool is_optional(const struct idl_parser *parser, const struct node *type)
{
    return type->kind == NODE_ARRAY && parser->source->text.data[type->span.end - 1] == '?';
}

/* Takes the keyword, and starts the object {"type": kind}. */
static struct builder open_type(struct idl_parser *parser, const char *kind)
{
    struct builder type = new_container(parser, NODE_OBJECT, parser->token.span);
    add_member(parser, &type, "type", new_word(parser, parser->token.span, kind));
    advance_token(parser);
    return type;
}

static bool parse_array_or_map(struct idl_parser *parser, struct builder *type)
{
    bool is_array = is_at(parser, "array");
    *type = open_type(parser, is_array ? "array" : "map");
    advance_token(parser);
    if (!add_member(parser, type, is_array ? "items" : "values", parse_idl_type(parser)))
        return false;
    if (!is_array && is_at(parser, ",")) {
        give_up_at(parser, parser->token.span, "a map takes only the type of its values")->help =
            "its keys are always strings: write it like `map<long>`";
        return false;
    }
    return expect(parser, ">", "after the type");
}

static void check_decimal(struct idl_parser *parser, const struct node *decimal)
{
    int32_t precision;
    int32_t scale;
    if (node_int(node_get(decimal, "precision"), &precision) &&
        node_int(node_get(decimal, "scale"), &scale) &&
        (precision < 1 || scale < 0 || scale > precision))
        source_add_problem(parser->source, PROBLEM_SCHEMA, decimal->span,
                           "a decimal cannot have the precision %d and the scale %d",
                           (int)precision, (int)scale)
            ->help = "write all its digits, then those after the point, as in `decimal(9, 2)`";
}

static bool parse_decimal_type(struct idl_parser *parser, struct builder *type)
{
    *type = open_type(parser, "bytes");
    struct span keyword = type->node->span;
    add_member(parser, type, "logicalType", new_word(parser, keyword, "decimal"));
    advance_token(parser);
    if (!add_member(parser, type, "precision", parse_size(parser, "a decimal's precision")))
        return false;
    struct node *scale = take(parser, ",")
                             ? parse_size(parser, "a decimal's scale")
                             : new_scalar(parser, NODE_INTEGER, type->last->span, bytes_of("0"));
    if (!add_member(parser, type, "scale", scale) || !expect(parser, ")", "after the scale"))
        return false;
    check_decimal(parser, finish(parser, type));
    return true;
}

static bool parse_branch(struct idl_parser *parser, struct builder *branches)
{
    struct node *branch = parse_idl_type(parser);
    if (!node_is(branch, NODE_ARRAY))
        return add_child(branches, branch);
    guess_past(parser, branch->span,
               is_optional(parser, branch)
                   ? "a union cannot hold a type with `?`: Avro Java drops it, with the branches "
                     "before it"
                   : "a union cannot hold another union: Avro Java drops it, with the branches "
                     "before it",
               "list all the branches in one union, as in `union { null, int, string }`");
    return true;
}

static struct node *parse_idl_union(struct idl_parser *parser, struct node *annotations)
{
    struct builder branches = new_container(parser, NODE_ARRAY, parser->token.span);
    advance_token(parser);
    advance_token(parser);
    bool is_empty = is_at(parser, "}");
    if (!parse_items(parser, &branches, parse_branch, "}"))
        return NULL;
    if (is_empty)
        guess_past(parser, branches.node->span, "a union needs at least one branch",
                   "write it like `union { null, string }`");

    struct builder dropped = new_container(parser, NODE_OBJECT, annotations->span);
    annotate(parser, &dropped, ON_TYPE, annotations);
    drop_annotations(parser, dropped.node, "a union",
                     "put it before the branch that it is meant for, or before the field's name");
    return branches.node;
}

static struct node *parse_name_as_type(struct idl_parser *parser, const struct node *annotations)
{
    struct node *name = expect_name(parser, "a type");
    if (name && annotations->first)
        source_add_problem(parser->source, PROBLEM_SCHEMA, annotations->first->key->span,
                           "a reference to `%s` cannot be annotated",
                           text_clip(parser->arena, name->text))
            ->help = "put the annotation before the field's name, or before the type's definition";

    /* In back-ticks, `string` is the name of a type in this namespace. */
    if (name && *parser->space && type_keyword_for(name->text, NULL))
        return new_word(parser, name->span,
                        arena_printf(parser->arena, "%s.%s", parser->space, name->text));
    return name;
}

static const struct type_keyword *keyword_here(const struct idl_parser *parser)
{
    char word[sizeof "local_timestamp_ms"] = {0};
    struct bytes text = spanned_text(parser, parser->token.span);
    return text.length < sizeof word ? type_keyword_named(memcpy(word, text.data, text.length))
                                     : NULL;
}

static struct node *parse_plain_type(struct idl_parser *parser, struct node *annotations)
{
    const struct type_keyword *keyword = keyword_here(parser);
    struct builder type;
    if (keyword) {
        type = open_type(parser, keyword->primitive);
        if (keyword->logical)
            add_member(parser, &type, "logicalType",
                       new_word(parser, type.node->span, keyword->logical));
    } else if (is_at(parser, "decimal") && is_ahead(parser, 1, "(")) {
        if (!parse_decimal_type(parser, &type))
            return NULL;
    } else if ((is_at(parser, "array") || is_at(parser, "map")) && is_ahead(parser, 1, "<")) {
        if (!parse_array_or_map(parser, &type))
            return NULL;
    } else if (is_at(parser, "union") && is_ahead(parser, 1, "{")) {
        return parse_idl_union(parser, annotations);
    } else {
        return parse_name_as_type(parser, annotations);
    }
    annotate(parser, &type, ON_TYPE, annotations);
    if (annotations->first)
        type.node->span.start = annotations->span.start;
    return type.node->length == 1 ? new_copy(parser, type.node->first) : finish(parser, &type);
}

struct node *parse_idl_type(struct idl_parser *parser)
{
    if (!descend(parser))
        return NULL;
    struct node *annotations = parse_annotations(parser);
    struct node *type = annotations ? parse_plain_type(parser, annotations) : NULL;
    parser->depth--;
    if (!type || !is_at(parser, "?"))
        return type;
    if (is_one_of(parser->source->text.data[parser->previous_end - 1], ">}")) {
        unexpected(parser, "a name after the type");
        return NULL;
    }
    struct builder optional = new_container(parser, NODE_ARRAY, type->span);
    add_child(&optional, new_word(parser, parser->token.span, "null"));
    add_child(&optional, type);
    advance_token(parser);
    return finish(parser, &optional);
}
