#include "syntax/json/json.h"

/* Up to here, comparing each key with each other is cheaper than a table. */
enum {
    FEW_KEYS = 12
};

struct parser {
    struct source *source;
    const char *at;
    unsigned depth;
};

static struct node *parse_value(struct parser *parser);

static uint32_t offset_of(const struct parser *parser, const char *at)
{
    return (uint32_t)(at - parser->source->text.data);
}

static struct node *give_up(struct parser *parser, enum expectation expected,
                            const struct node *open)
{
    report_syntax_error(parser->source, parser->at, expected, open);
    return NULL;
}

static struct node *take_scalar(struct parser *parser, enum node_kind kind, const char *end,
                                struct bytes value)
{
    struct node *node = arena_reserve(parser->source->arena, sizeof *node);
    *node = (struct node){.kind = kind,
                          .span = {offset_of(parser, parser->at), offset_of(parser, end)},
                          .text = value.data,
                          .length = value.length};
    parser->at = end;
    return node;
}

static struct bytes copy_between(const struct parser *parser, const char *start, const char *end)
{
    size_t length = (size_t)(end - start);
    return (struct bytes){arena_copy(parser->source->arena, start, length), length};
}

static struct node *parse_string(struct parser *parser)
{
    bool has_escapes;
    const char *quote = scan_string(parser->at, &has_escapes);
    if (*quote != '"') {
        report_bad_string(parser->source, parser->at, quote);
        return NULL;
    }
    struct bytes token = {parser->at, (size_t)(quote + 1 - parser->at)};
    return take_scalar(parser, NODE_STRING, quote + 1,
                       has_escapes ? decode_string(parser->source->arena, token)
                                   : copy_between(parser, parser->at + 1, quote));
}

static struct node *parse_word(struct parser *parser)
{
    const char *end = scan_word(parser->at);
    struct bytes word = copy_between(parser, parser->at, end);
    if (text_equal(word.data, "null"))
        return take_scalar(parser, NODE_NULL, end, word);
    if (text_equal(word.data, "true") || text_equal(word.data, "false"))
        return take_scalar(parser, NODE_BOOLEAN, end, word);

    bool is_integer = false;
    if (word.length == 0 || scan_number(parser->at, &is_integer) != end)
        return give_up(parser, EXPECT_VALUE, NULL);
    return take_scalar(parser, is_integer ? NODE_INTEGER : NODE_REAL, end, word);
}

static struct node *parse_member(struct parser *parser, const struct node *object)
{
    if (*parser->at != '"')
        return give_up(parser, EXPECT_KEY, object);
    struct node *key = parse_string(parser);
    if (!key)
        return NULL;
    parser->at = skip_blanks(parser->at);
    if (*parser->at != ':')
        return give_up(parser, EXPECT_COLON, object);

    parser->at = skip_blanks(parser->at + 1);
    struct node *value = parse_value(parser);
    if (value)
        value->key = key;
    return value;
}

static void shadow(struct source *source, struct node *earlier, const struct node *later)
{
    if (earlier->key->length != later->key->length ||
        memcmp(earlier->key->text, later->key->text, later->key->length) != 0)
        return;
    earlier->is_shadowed = true;
    const char *key = node_preview(source->arena, later->key);
    struct problem *problem = source_add_problem(source, PROBLEM_DUPLICATE_KEY, later->key->span,
                                                 "the key %s is repeated", key);
    problem->earlier = earlier->key->span;
}

void mark_duplicate_keys(struct source *source, struct node *object)
{
    struct table latest = {0};
    for (struct node *member = object->first; member; member = member->next) {
        if (object->length <= FEW_KEYS) {
            for (struct node *earlier = object->first; earlier != member; earlier = earlier->next)
                if (!earlier->is_shadowed)
                    shadow(source, earlier, member);
            continue;
        }
        /* A key may hold U+0000, at which the table would stop. Its JSON spelling cannot. */
        struct buffer spelling = {.arena = source->arena};
        node_write(&spelling, member->key);
        void **slot = table_slot(source->arena, &latest, buffer_text(&spelling));
        if (*slot)
            shadow(source, *slot, member);
        *slot = member;
    }
}

static bool starts_member(const char *at)
{
    bool has_escapes;
    const char *quote = *at == '"' ? scan_string(at, &has_escapes) : at;
    return *quote == '"' && *skip_blanks(quote + 1) == ':';
}

static bool starts_child(const struct node *container, const char *at)
{
    if (container->kind == NODE_OBJECT)
        return starts_member(at);
    return (is_one_of(*at, "\"[{-") || is_digit(*at)) && !starts_member(at);
}

static void mend_comma(struct parser *parser, struct span span, const char *message,
                       const char *help, const char *replacement)
{
    struct problem *problem = source_add_problem(parser->source, PROBLEM_JSON, span, "%s", message);
    problem->help = help;
    problem->replacement = replacement;
    parser->source->is_guessed = true;
}

/* Leaves the parser at the next child or at the closing bracket. */
static bool parse_separator(struct parser *parser, const struct node *container, char closer)
{
    uint32_t child_end = offset_of(parser, parser->at);
    parser->at = skip_blanks(parser->at);
    if (*parser->at == ',') {
        uint32_t comma = offset_of(parser, parser->at);
        parser->at = skip_blanks(parser->at + 1);
        if (*parser->at == closer)
            mend_comma(parser, (struct span){comma, comma + 1},
                       "JSON allows no trailing comma after the last item", "remove this `,`", "");
    } else if (*parser->at != closer) {
        if (!starts_child(container, parser->at)) {
            report_syntax_error(parser->source, parser->at, EXPECT_SEPARATOR, container);
            return false;
        }
        mend_comma(parser, (struct span){child_end, child_end}, "a comma is missing",
                   "type `,` here", ",");
    }
    return true;
}

static struct node *parse_container(struct parser *parser, enum node_kind kind, char closer)
{
    if (++parser->depth > MAX_JSON_DEPTH)
        return NULL;
    struct node *container = take_scalar(parser, kind, parser->at + 1, (struct bytes){0});
    parser->at = skip_blanks(parser->at);
    for (struct node **link = &container->first; *parser->at != closer; link = &(*link)->next) {
        *link = kind == NODE_OBJECT ? parse_member(parser, container) : parse_value(parser);
        if (!*link || !parse_separator(parser, container, closer))
            return NULL;
        container->length++;
    }
    container->span.end = offset_of(parser, ++parser->at);
    parser->depth--;
    if (kind == NODE_OBJECT)
        mark_duplicate_keys(parser->source, container);
    return container;
}

static struct node *parse_value(struct parser *parser)
{
    switch (*parser->at) {
    case '{':
        return parse_container(parser, NODE_OBJECT, '}');
    case '[':
        return parse_container(parser, NODE_ARRAY, ']');
    case '"':
        return parse_string(parser);
    default:
        return parse_word(parser);
    }
}

/* Java trims control characters after the schema, and rejects anything else, comments too. */
static void parse_end(struct parser *parser)
{
    struct source *source = parser->source;
    const char *end = source->text.data + source->text.length;
    while (parser->at < end && (unsigned char)*parser->at <= ' ')
        parser->at++;
    if (parser->at == end)
        return;

    uint32_t offset = offset_of(parser, parser->at);
    if (*parser->at == ',' && skip_blanks(parser->at + 1) == end) {
        mend_comma(parser, (struct span){offset, offset + 1},
                   "JSON allows no trailing comma after the schema", "remove this `,`", "");
    } else if (skip_blanks(parser->at) == end) {
        source_add_problem(source, PROBLEM_JSON, (struct span){offset, offset + 2},
                           "Avro rejects a comment after the end of the schema")
            ->help = "move the comment above the schema, or into it";
    } else {
        source->root = give_up(parser, EXPECT_END, NULL);
    }
}

bool parse_json(struct source *source, struct error *error)
{
    struct parser parser = {source, skip_blanks(source->text.data), 0};
    source->root = parse_value(&parser);
    if (parser.depth > MAX_JSON_DEPTH) {
        uint32_t offset = offset_of(&parser, parser.at);
        return FAIL_AT(source, ((struct span){offset, offset}), error,
                       "the JSON is nested deeper than the limit of 1,000 levels");
    }
    if (source->root)
        parse_end(&parser);
    return true;
}
