/* What each rule of IDL's grammar works with. */
#include "syntax/idl/parse.h"

enum {
    MOST_MISTAKES = 50
};

/* ---- Works out what the author of broken IDL did, says so, and finds a place to go on from. */

static const struct stray {
    const char *start;
    const char *message;
    const char *help;
    bool is_skippable; /* what is around it still makes sense without it */
} strays[] = {
    {"/**/", "Avro Java takes `/**/` for the start of a doc comment, and loses the code after it",
     "delete it, or write /* */ with a space", true},
    {"/*", "this comment never ends", "close it with */", false},
    {"#", "`#` does not start a comment in IDL", "write // or /* */", true},
    {"\"", "this string does not end on its line",
     "add the closing \", or join the lines: a line break in a string is written \\n", false},
    {"'", "IDL strings take double quotes", "replace each ' around a string with \"", false},
    {"`", "back-ticks go round one part of a name", "write it like a.`error`.b", false},
    {"\x1A", "Avro Java ignores all that follows this Ctrl-Z (U+001A)", "delete the character",
     true},
    {"\xC2\xA0", "a no-break space (U+00A0) is not white space in IDL",
     "replace each with an ordinary space; web pages put them in", true},
    {"“", "typographic quotes are not IDL",
     "replace each of “ ” with a straight \"; word processors and chats put them in", false},
};

/* What was probably meant by a mark that cannot stand where it does. */
static const char *const hints[][2] = {
    {"?", "only a primitive or a name takes `?`; for another type, write `union { null, TYPE }`"},
    {":", "the type comes first, as in `string name;`"},
    {"[", "an array is written `array<string>`"},
    {"@", "an annotation stands before a type, or before a field's name"},
};

/* From now on the parser sees the end of the file, and so every loop ends. */
static void stop(struct idl_parser *parser)
{
    uint32_t end = (uint32_t)parser->source->text.length;
    parser->token = (struct token){.kind = TOKEN_END, .span = {end, end}};
    parser->is_lost = true;
}

static struct span after_previous(const struct idl_parser *parser)
{
    return (struct span){parser->previous_end, parser->previous_end};
}

struct problem *note(struct idl_parser *parser, enum problem_kind kind, struct span span,
                     const char *message, const char *help)
{
    if (kind == PROBLEM_JSON ? parser->is_lost : parser->is_stuck)
        return NEW(parser->arena, struct problem);
    parser->mistakes += kind == PROBLEM_JSON;
    struct problem *problem = source_add_problem(parser->source, kind, span, "%s", message);
    problem->help = help;
    return problem;
}

void mend(struct idl_parser *parser, struct span span, const char *message, const char *replacement)
{
    if (parser->is_lost)
        return;
    struct problem *problem = source_add_problem(parser->source, PROBLEM_JSON, span, "%s", message);
    problem->replacement = replacement;
    problem->help = *replacement ? arena_printf(parser->arena, "type `%s` here", replacement)
                                 : arena_printf(parser->arena, "remove this `%c`",
                                                parser->source->text.data[span.start]);
}

void give_up(struct idl_parser *parser, struct span span, const char *message, const char *help)
{
    note(parser, PROBLEM_JSON, span, message, help);
    if (!parser->is_stuck)
        parser->stuck_at = parser->token;
    parser->is_stuck = true;
    stop(parser);
}

static const char *likely_meaning(const struct idl_parser *parser, const char *expected)
{
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        if (is_at(parser, hints[i][0]))
            return hints[i][1];
    if (is_at(parser, "NaN") || is_at(parser, "Infinity"))
        return "that is a number in IDL; as a name, it needs back-ticks around it";
    if (parser->token.kind == TOKEN_STRING && !text_starts_with(expected, "`"))
        return "write it without quotes";
    if (parser->token.kind == TOKEN_NUMBER && !text_starts_with(expected, "`"))
        return "a name cannot start with a digit";
    return "add what is missing, or remove what is left over";
}

void unexpected(struct idl_parser *parser, const char *expected)
{
    struct arena *arena = parser->arena;
    if (parser->token.kind == TOKEN_END)
        give_up(parser, after_previous(parser),
                arena_printf(arena, "expected %s, but the file ends", expected),
                "add what is missing; was the file cut short?");
    else
        give_up(parser, parser->token.span,
                arena_printf(arena, "expected %s, found `%s`", expected,
                             text_clip(arena, token_text(parser))),
                likely_meaning(parser, expected));
}

static struct stray explain_stray(struct arena *arena, const char *at)
{
    for (size_t i = 0; i < COUNT_OF(strays); i++)
        if (text_starts_with(at, strays[i].start))
            return strays[i];
    if (*at > ' ' && *at < 0x7F)
        return (struct stray){.message = arena_printf(arena, "`%c` cannot stand here in IDL", *at),
                              .help = "delete it; a name holds only letters, digits and `_`"};
    unsigned character = utf8_next(&at);
    return (struct stray){.message =
                              arena_printf(arena, "U+%04X cannot stand here in IDL", character),
                          .help = "delete it"};
}

/* No keyword is reserved, so `record read();` is a message that returns a type named `record`. */
bool starts_definition(const struct idl_parser *parser)
{
    bool has_body = is_at(parser, "record") || is_at(parser, "error") || is_at(parser, "enum");
    if ((!has_body && !is_at(parser, "fixed")) || peek_token(parser, 1).kind != TOKEN_WORD)
        return false;
    return has_body ? is_ahead(parser, 2, "{")
                    : is_ahead(parser, 2, "(") && peek_token(parser, 3).kind == TOKEN_NUMBER;
}

bool resume(struct idl_parser *parser)
{
    if (!parser->is_stuck)
        return false;
    parser->token = parser->stuck_at;
    parser->is_stuck = false;
    return true;
}

void recover(struct idl_parser *parser, unsigned open_braces, bool in_record)
{
    if (!resume(parser))
        return;
    for (bool is_done = false; !is_done; advance_token(parser)) {
        bool is_level = parser->open_braces == open_braces;
        if (parser->token.kind == TOKEN_END || starts_definition(parser) ||
            (is_at(parser, "}") && is_level && open_braces > 0))
            break;
        bool ends_definition = !in_record && parser->open_braces == open_braces + 1 &&
                               is_at(parser, "}") && !is_ahead(parser, 1, "=");
        is_done = ends_definition || (is_at(parser, ";") && (in_record || is_level));
    }
    parser->open_braces = open_braces;
    parser->is_lost = parser->token.kind == TOKEN_END;
}

/* ---- Stepping through the tokens. */

void advance_token(struct idl_parser *parser)
{
    if (parser->is_stuck)
        return;
    parser->open_braces += is_at(parser, "{");
    parser->open_braces -= is_at(parser, "}") && parser->open_braces > 0;
    parser->previous_end = parser->token.span.end;
    for (struct bytes text = parser->source->text;;) {
        parser->token = token_after(text, parser->token.span.end);
        if (parser->mistakes >= MOST_MISTAKES)
            stop(parser);
        if (parser->token.kind != TOKEN_STRAY)
            return;
        struct stray stray = explain_stray(parser->arena, text.data + parser->token.span.start);
        note(parser, PROBLEM_JSON, parser->token.span, stray.message, stray.help);
        parser->is_lost |= !stray.is_skippable;
    }
}

struct token peek_token(const struct idl_parser *parser, unsigned distance)
{
    struct token token = parser->token;
    while (distance-- > 0)
        token = token_after(parser->source->text, token.span.end);
    return token;
}

static bool is_spelled(const struct idl_parser *parser, struct span span, const char *spelling)
{
    struct bytes text = source_bytes(parser->source, span);
    return *text.data == *spelling && bytes_equal(text, bytes_of(spelling));
}

bool is_ahead(const struct idl_parser *parser, unsigned distance, const char *spelling)
{
    return is_spelled(parser, peek_token(parser, distance).span, spelling);
}

bool is_at(const struct idl_parser *parser, const char *spelling)
{
    return is_spelled(parser, parser->token.span, spelling);
}

bool take(struct idl_parser *parser, const char *spelling)
{
    if (!is_at(parser, spelling))
        return false;
    advance_token(parser);
    return true;
}

const char *token_text(const struct idl_parser *parser)
{
    struct bytes text = source_bytes(parser->source, parser->token.span);
    return arena_copy(parser->arena, text.data, text.length);
}

void expect(struct idl_parser *parser, const char *mark, const char *where)
{
    if (!take(parser, mark))
        unexpected(parser, arena_printf(parser->arena, "`%s` %s", mark, where));
}

void expect_semicolon(struct idl_parser *parser, const char *where)
{
    struct token token = parser->token;
    bool starts_next = token.starts_line && (token.kind == TOKEN_WORD || is_at(parser, "@"));
    if (is_at(parser, ",") && (peek_token(parser, 1).starts_line || is_ahead(parser, 1, "}"))) {
        mend(parser, token.span, "a declaration ends with a semicolon, not a comma", ";");
        advance_token(parser);
    } else if (starts_next || token.kind == TOKEN_END || is_at(parser, "}")) {
        mend(parser, after_previous(parser), "a semicolon is missing", ";");
    } else {
        expect(parser, ";", where);
    }
}

struct node *expect_name(struct idl_parser *parser, const char *what)
{
    if (parser->token.kind != TOKEN_WORD)
        unexpected(parser, what);
    const char *name = token_text(parser);
    if (strchr(name, '`'))
        name = text_replace(parser->arena, name, "`", "");
    return take_scalar(parser, NODE_STRING, bytes_of(name));
}

/* On one line, two words may as well be one name with a space in it. */
static void report_missing_comma(struct idl_parser *parser, const char *closer)
{
    struct token token = parser->token;
    bool starts_item = token.kind != TOKEN_MARK && token.kind != TOKEN_END;
    bool ends_soon =
        is_ahead(parser, 1, ",") || is_ahead(parser, 1, closer) || is_ahead(parser, 1, ":");
    if (!starts_item || !ends_soon)
        unexpected(parser, arena_printf(parser->arena, "`,` or `%s`", closer));
    else if (token.starts_line || token.kind != TOKEN_WORD)
        mend(parser, after_previous(parser), "a comma is missing", ",");
    else
        note(parser, PROBLEM_JSON, after_previous(parser), "a comma is missing",
             "type `,` here, or join the two words with `_`");
}

struct node *parse_items(struct idl_parser *parser, struct builder list, item_parser *parse_item,
                         const char *closer)
{
    while (!parser->is_stuck && !take(parser, closer)) {
        add_child(&list, parse_item(parser));
        struct span comma = parser->token.span;
        bool has_comma = take(parser, ",");
        if (has_comma && is_at(parser, closer))
            mend(parser, comma, "IDL allows no trailing comma after the last item", "");
        else if (!has_comma && !is_at(parser, closer))
            report_missing_comma(parser, closer);
    }
    return finish(parser, &list);
}

static void pass_limit(struct idl_parser *parser, const char *limit)
{
    if (!parser->is_past_limit)
        source_error(parser->source, parser->token.span, parser->error, "%s", limit);
    parser->is_past_limit = true;
    stop(parser);
}

void descend(struct idl_parser *parser)
{
    if (++parser->depth > MAX_JSON_DEPTH)
        pass_limit(parser, "the IDL is nested deeper than the limit of 1,000 levels");
}

void count_size(struct idl_parser *parser, size_t size)
{
    parser->size += size;
    if (parser->size > MAX_SOURCE_SIZE)
        pass_limit(parser, "written as JSON, the IDL is larger than the limit of 16 MiB");
}

/* ---- Making the nodes that IDL stands for. */

struct node *new_copy(struct idl_parser *parser, const struct node *node)
{
    struct node *copy = NEW(parser->arena, struct node);
    *copy = *node;
    copy->key = copy->next = NULL;
    return copy;
}

struct node *new_scalar(struct idl_parser *parser, enum node_kind kind, struct span span,
                        struct bytes text)
{
    count_size(parser, text.length + strlen(", "));
    return new_copy(
        parser,
        &(struct node){.kind = kind, .span = span, .text = text.data, .length = text.length});
}

struct node *new_word(struct idl_parser *parser, struct span span, const char *word)
{
    return new_scalar(parser, NODE_STRING, span, bytes_of(word));
}

struct node *take_scalar(struct idl_parser *parser, enum node_kind kind, struct bytes text)
{
    struct span span = parser->token.span;
    advance_token(parser);
    return new_scalar(parser, kind, span, text);
}

struct builder new_container(struct idl_parser *parser, enum node_kind kind, struct span span)
{
    return (struct builder){.node = new_copy(parser, &(struct node){.kind = kind, .span = span})};
}

struct node *finish(const struct idl_parser *parser, const struct builder *builder)
{
    if (parser->previous_end > builder->node->span.start)
        builder->node->span.end = parser->previous_end;
    return builder->node;
}

void add_child(struct builder *builder, struct node *value)
{
    if (!value)
        return;
    *(builder->last ? &builder->last->next : &builder->node->first) = value;
    builder->last = value;
    builder->node->length++;
}

void add_member(struct idl_parser *parser, struct builder *object, const char *key,
                struct node *value)
{
    if (!value || parser->is_stuck)
        return;
    value->key = new_word(parser, (struct span){value->span.start, value->span.start}, key);
    add_child(object, value);
}
