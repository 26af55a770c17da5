/* Defaults and the values of annotations. */
#include "syntax/idl/parse.h"

#include "syntax/json/json.h"

static struct node *take_scalar_token(struct idl_parser *parser, enum node_kind kind,
                                      struct bytes value)
{
    struct node *node = new_scalar(parser, kind, parser->token.span, value);
    advance_token(parser);
    return node;
}

struct node *parse_idl_string(struct idl_parser *parser, const char *what)
{
    if (parser->token.kind != TOKEN_STRING) {
        unexpected(parser, what);
        return NULL;
    }
    const char *flaw;
    struct bytes value =
        literal_string(parser->arena, spanned_text(parser, parser->token.span), &flaw);
    if (flaw) {
        uint32_t offset = (uint32_t)(flaw - parser->source->text.data);
        struct span span = {offset, offset + 1};
        if (*flaw != '\\')
            guess_past(parser, span, "an IDL string cannot hold a tab or a control character",
                       "write a tab as \\t, or use spaces");
        else if (flaw[1] == '/')
            mend(parser, span, "IDL has no escape for a slash", "");
        else
            guess_past(parser, span, "IDL has no such escape", "write a backslash as \\\\");
    }
    return take_scalar_token(parser, NODE_STRING, value);
}

static struct node *parse_number(struct idl_parser *parser)
{
    enum node_kind kind;
    const char *written = token_text(parser);
    const char *spelling = literal_number(parser->arena, written, &kind);
    if (spelling)
        return take_scalar_token(parser, kind, bytes_of(spelling));
    give_up_at(parser, parser->token.span, "`%s` is not a number in IDL",
               text_clip(parser->arena, written))
        ->help =
        "write numbers like 7, -0.5 or 1e3; a whole number has no plus sign and at most 64 "
        "bits, and a leading zero makes it octal";
    return NULL;
}

struct node *parse_size(struct idl_parser *parser, const char *what)
{
    if (parser->token.kind != TOKEN_NUMBER) {
        unexpected(parser, what);
        return NULL;
    }
    int32_t value;
    bool is_long = strpbrk(token_text(parser), "lL") != NULL;
    struct node *size = parse_number(parser);
    if (size && (is_long || !node_int(size, &value)))
        guess_past(parser, size->span, arena_printf(parser->arena, "%s must be an int", what),
                   "write a whole number without a suffix, such as 16");
    return size;
}

static struct node *parse_constant(struct idl_parser *parser)
{
    static const char *const constants[] = {"null", "true", "false"};
    const char *word = token_text(parser);
    const char *meant = arena_printf(parser->arena, "\"%s\"", text_clip(parser->arena, word));
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        if (text_equal(word, constants[i]))
            return take_scalar_token(parser, i == 0 ? NODE_NULL : NODE_BOOLEAN, bytes_of(word));
        if (text_equal_caseless(word, constants[i]))
            meant = constants[i];
    }
    give_up_at(parser, parser->token.span, "`%s` is not a value", text_clip(parser->arena, word))
        ->help = arena_printf(parser->arena, "write %s", meant);
    return NULL;
}

static bool parse_element(struct idl_parser *parser, struct builder *array)
{
    return add_child(array, parse_idl_value(parser));
}

static bool parse_pair(struct idl_parser *parser, struct builder *object)
{
    struct node *key = parse_idl_string(parser, "a key in quotes");
    struct node *value =
        key && expect(parser, ":", "after the key") ? parse_idl_value(parser) : NULL;
    if (value)
        value->key = key;
    return add_child(object, value);
}

static struct node *parse_collection(struct idl_parser *parser, bool is_object)
{
    struct builder list =
        new_container(parser, is_object ? NODE_OBJECT : NODE_ARRAY, parser->token.span);
    if (!descend(parser))
        return NULL;
    count_size(parser, strlen("[]"));
    advance_token(parser);
    bool done =
        parse_items(parser, &list, is_object ? parse_pair : parse_element, is_object ? "}" : "]");
    parser->depth--;
    if (done && is_object)
        mark_duplicate_keys(parser->source, list.node);
    return done ? list.node : NULL;
}

struct node *parse_idl_value(struct idl_parser *parser)
{
    if (is_at(parser, "{") || is_at(parser, "["))
        return parse_collection(parser, is_at(parser, "{"));
    if (parser->token.kind == TOKEN_NUMBER)
        return parse_number(parser);
    if (parser->token.kind == TOKEN_WORD)
        return parse_constant(parser);
    return parse_idl_string(parser, "a value");
}
