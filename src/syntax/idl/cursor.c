/* What each rule of IDL's grammar works with. */
#include "syntax/idl/parse.h"

/* ---- Stepping through the tokens. */

enum {
    MOST_MISTAKES = 50
};

/* From now on the parser sees the end of the file, and so every loop ends. */
static void stop(struct idl_parser *parser)
{
    uint32_t end = (uint32_t)parser->source->text.length;
    parser->token = (struct token){.kind = TOKEN_END, .span = {end, end}};
    parser->is_lost = true;
}

void advance_token(struct idl_parser *parser)
{
    parser->open_braces += is_at(parser, "{");
    parser->open_braces -= is_at(parser, "}") && parser->open_braces > 0;
    parser->previous_end = parser->token.span.end;
    for (;;) {
        parser->token = token_after(parser->source->text, parser->token.span.end);
        if (parser->mistakes >= MOST_MISTAKES)
            stop(parser);
        if (parser->token.kind != TOKEN_STRAY)
            return;
        report_stray_token(parser, parser->token);
    }
}

struct token peek_token(const struct idl_parser *parser, unsigned distance)
{
    struct token token = parser->token;
    while (distance-- > 0)
        token = token_after(parser->source->text, token.span.end);
    return token;
}

bool is_ahead(const struct idl_parser *parser, unsigned distance, const char *spelling)
{
    return token_is(parser->source->text, peek_token(parser, distance), spelling);
}

bool is_at(const struct idl_parser *parser, const char *spelling)
{
    return token_is(parser->source->text, parser->token, spelling);
}

bool take(struct idl_parser *parser, const char *spelling)
{
    if (!is_at(parser, spelling))
        return false;
    advance_token(parser);
    return true;
}

struct bytes spanned_text(const struct idl_parser *parser, struct span span)
{
    return (struct bytes){parser->source->text.data + span.start, span.end - span.start};
}

const char *token_text(const struct idl_parser *parser)
{
    struct bytes text = spanned_text(parser, parser->token.span);
    return arena_copy(parser->arena, text.data, text.length);
}

bool expect(struct idl_parser *parser, const char *mark, const char *where)
{
    return take(parser, mark) ||
           unexpected(parser, arena_printf(parser->arena, "`%s` %s", mark, where));
}

static struct span after_previous(const struct idl_parser *parser)
{
    return (struct span){parser->previous_end, parser->previous_end};
}

bool expect_semicolon(struct idl_parser *parser, const char *where)
{
    struct token token = parser->token;
    bool starts_next = token.starts_line && (token.kind == TOKEN_WORD || is_at(parser, "@"));
    if (is_at(parser, ",") && (peek_token(parser, 1).starts_line || is_ahead(parser, 1, "}"))) {
        mend(parser, token.span, "a declaration ends with a semicolon, not a comma", ";");
        advance_token(parser);
    } else if (starts_next || token.kind == TOKEN_END || is_at(parser, "}")) {
        mend(parser, after_previous(parser), "a semicolon is missing", ";");
    } else {
        return expect(parser, ";", where);
    }
    return true;
}

struct node *expect_name(struct idl_parser *parser, const char *what)
{
    struct span span = parser->token.span;
    if (parser->token.kind != TOKEN_WORD) {
        unexpected(parser, what);
        return NULL;
    }
    const char *name = token_text(parser);
    advance_token(parser);
    return new_word(parser, span,
                    strchr(name, '`') ? text_replace(parser->arena, name, "`", "") : name);
}

/* Leaves the parser at the next item or at the closer. */
static bool parse_comma(struct idl_parser *parser, const char *closer)
{
    struct token token = parser->token;
    if (is_at(parser, closer))
        return true;
    if (take(parser, ",")) {
        if (is_at(parser, closer))
            mend(parser, token.span, "IDL allows no trailing comma after the last item", "");
        return true;
    }
    bool starts_item = token.kind != TOKEN_MARK && token.kind != TOKEN_END;
    bool ends_soon =
        is_ahead(parser, 1, ",") || is_ahead(parser, 1, closer) || is_ahead(parser, 1, ":");
    if (!starts_item || !ends_soon)
        return unexpected(parser, arena_printf(parser->arena, "`,` or `%s`", closer));

    /* On one line, two words may as well be one name with a space in it. */
    if (token.starts_line || token.kind != TOKEN_WORD)
        mend(parser, after_previous(parser), "a comma is missing", ",");
    else
        guess_past(parser, after_previous(parser), "a comma is missing",
                   "type `,` here, or join the two words with `_`");
    return true;
}

bool parse_items(struct idl_parser *parser, struct builder *list, item_parser *parse_item,
                 const char *closer)
{
    while (!take(parser, closer))
        if (!parse_item(parser, list) || !parse_comma(parser, closer))
            return false;
    finish(parser, list);
    return true;
}

static void pass_limit(struct idl_parser *parser, const char *limit)
{
    if (!parser->passed_limit) {
        parser->passed_limit = limit;
        parser->passed_at = parser->token.span.start;
    }
    stop(parser);
}

bool descend(struct idl_parser *parser)
{
    if (parser->depth == MAX_JSON_DEPTH) {
        pass_limit(parser, "the IDL is nested deeper than the limit of 1,000 levels");
        return false;
    }
    parser->depth++;
    return true;
}

void count_size(struct idl_parser *parser, size_t size)
{
    parser->size += size;
    if (parser->size > MAX_SOURCE_SIZE)
        pass_limit(parser, "written as JSON, the IDL is larger than the limit of 16 MiB");
}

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

static struct problem *add_mistake(struct idl_parser *parser, struct span span, const char *message)
{
    if (parser->is_lost)
        return NEW(parser->arena, struct problem);
    parser->source->is_guessed = true;
    return source_add_problem(parser->source, PROBLEM_JSON, span, "%s", message);
}

struct problem *guess_past(struct idl_parser *parser, struct span span, const char *message,
                           const char *help)
{
    parser->mistakes += !parser->is_lost;
    struct problem *problem = add_mistake(parser, span, message);
    problem->help = help;
    return problem;
}

struct problem *give_up_at(struct idl_parser *parser, struct span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct problem *problem =
        guess_past(parser, span, arena_vprintf(parser->arena, format, arguments), NULL);
    va_end(arguments);
    parser->is_lost = true;
    return problem;
}

void mend(struct idl_parser *parser, struct span span, const char *message, const char *replacement)
{
    struct problem *problem = add_mistake(parser, span, message);
    problem->replacement = replacement;
    problem->help = *replacement ? arena_printf(parser->arena, "type `%s` here", replacement)
                                 : arena_printf(parser->arena, "remove this `%c`",
                                                *spanned_text(parser, span).data);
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

bool unexpected(struct idl_parser *parser, const char *expected)
{
    if (parser->token.kind == TOKEN_END)
        give_up_at(parser, (struct span){parser->previous_end, parser->previous_end},
                   "expected %s, but the file ends", expected)
            ->help = "add what is missing; was the file cut short?";
    else
        give_up_at(parser, parser->token.span, "expected %s, found `%s`", expected,
                   text_clip(parser->arena, token_text(parser)))
            ->help = likely_meaning(parser, expected);
    return false;
}

void report_stray_token(struct idl_parser *parser, struct token stray)
{
    const char *at = spanned_text(parser, stray.span).data;
    for (size_t i = 0; i < COUNT_OF(strays); i++) {
        if (text_starts_with(at, strays[i].start)) {
            guess_past(parser, stray.span, strays[i].message, strays[i].help);
            parser->is_lost |= !strays[i].is_skippable;
            return;
        }
    }
    uint32_t character = utf8_next(&at);
    if (character > ' ' && character < 0x7F)
        give_up_at(parser, stray.span, "`%c` cannot stand here in IDL", (char)character)->help =
            "delete it; a name holds only letters, digits and `_`";
    else
        give_up_at(parser, stray.span, "U+%04X cannot stand here in IDL", (unsigned)character)
            ->help = "delete it";
}

void recover(struct idl_parser *parser, unsigned open_braces, bool in_record)
{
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

bool add_child(struct builder *builder, struct node *value)
{
    if (!value)
        return false;
    *(builder->last ? &builder->last->next : &builder->node->first) = value;
    builder->last = value;
    builder->node->length++;
    return true;
}

bool add_member(struct idl_parser *parser, struct builder *object, const char *key,
                struct node *value)
{
    if (value)
        value->key = new_word(parser, (struct span){value->span.start, value->span.start}, key);
    return add_child(object, value);
}

void add_doc(struct idl_parser *parser, struct builder *object, struct span comment)
{
    if (comment.end > 0)
        add_member(parser, object, "doc",
                   new_scalar(parser, NODE_STRING, comment,
                              literal_doc(parser->arena, spanned_text(parser, comment))));
}
