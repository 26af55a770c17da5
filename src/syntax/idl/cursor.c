/* Stepping through the tokens. */
#include "syntax/idl/parse.h"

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
